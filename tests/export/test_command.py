import json
import os
import runpy
from pathlib import Path

import pytest

import tinyspam
from tinyspam.cli import main

SAMPLE = str(Path(__file__).parents[2] / "data" / "sample.csv")
MODULE = ["export", "--to", "module", "--max-bytes", "20000", "-o", "out.py"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, sample):
    monkeypatch.chdir(tmp_path)
    tinyspam.train(sample).save("my.model")
    Path("notes.py").write_text("mine")
    Path("empty.csv").write_text("label,text\n")


def test_it_reports_what_the_written_module_does(capsys, sample):
    assert main([*MODULE, "--json", SAMPLE]) == 0
    report = json.loads(capsys.readouterr().out)
    classify = runpy.run_path("out.py")["classify"]
    assert report["bytes"] == os.path.getsize("out.py") <= 20_000
    assert report["cost"]["messages"] == len(sample)
    assert report["cost"]["module"]["caught"] == sum(classify(t)[0] == label == "spam" for label, t in sample)
    assert main([*MODULE, "-m", "my.model", SAMPLE]) == 0
    assert "of 60 messages" in capsys.readouterr().out


def test_a_pyz_is_executable_and_replaces_an_earlier_one(capsys):
    for _ in range(2):
        assert main(["export", "--to", "pyz", "-m", "my.model", "-o", "out.pyz"]) == 0
    assert os.access("out.pyz", os.X_OK)
    assert f"{os.path.getsize('out.pyz'):,} bytes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--to module -o notes.py", "did not write it"),
        ("--to module -o my.model", "did not write it"),
        ("--to pyz -m my.model -o my.model", "also an input"),
        ("--to pyz --max-bytes 5 -o out", "never pruned"),
        ("--to module --max-bytes 5000 -o out", "needs at least"),
        ("--to module --max-bytes 20k -o out", "whole number"),
        ("--to module -m my.model -o out missing.csv", "missing.csv"),
        ("--to module -m my.model -o out empty.csv", "no "),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(capsys, arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["export", *arguments.split()]) == 3
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_force_replaces_any_file():
    assert main(["export", "--to", "module", "-m", "my.model", "-o", "notes.py", "--force"]) == 0
    assert runpy.run_path("notes.py")["classify"]("")[0] == "ham"
