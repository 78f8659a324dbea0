import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import tinyspam
from tinyspam.cli import main

ROOT = Path(tinyspam.__file__).parent.parent
SAMPLE = Path(__file__).parents[2] / "data/sample.csv"


@pytest.fixture(scope="session")
def model_bytes():
    return tinyspam.train(tinyspam.read(SAMPLE)).to_bytes()


@pytest.fixture
def folder(tmp_path, monkeypatch, model_bytes):
    """The working folder, with messages.csv and my.model, which is trained on it."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "messages.csv")
    (tmp_path / "my.model").write_bytes(model_bytes)
    return tmp_path


@pytest.fixture
def model(model_bytes):
    return tinyspam.Model.from_bytes(model_bytes)


@pytest.fixture
def cli(folder, capsys, monkeypatch):
    """Runs a command line in this process, and checks its exit status."""

    def run(line, *more, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        found = main([*shlex.split(line), *more])
        out, err = capsys.readouterr()
        assert found == status, err
        return SimpleNamespace(out=out, err=err, lines=out.splitlines())

    return run


@pytest.fixture
def start(folder):
    """Starts a command line as a process, with buffered pipes unless told otherwise."""
    started = []

    def run(line, env=(), python=("-m", "tinyspam"), **streams):
        usual = {
            name: value for name, value in os.environ.items() if name not in ("PYTHONUNBUFFERED", "NO_COLOR")
        }
        streams = {**dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE), **streams}
        environment = {**usual, "PYTHONPATH": str(ROOT), **dict(env)}
        started.append(
            subprocess.Popen([sys.executable, *python, *shlex.split(line)], env=environment, **streams)
        )
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()
