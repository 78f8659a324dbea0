"""Whole processes: start-up, memory, the pipe, and ten times the input. Needs Linux and `fasttext`."""

from __future__ import annotations

import pickle
import subprocess
import sys
import venv
from collections.abc import Iterator, Sequence
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

import tinyspam
from data import corpora

from . import peers
from .common import race, ready, spliced, table, texts, unseen

MESSAGE = "claim your prize"
# The peak that the kernel reports for a child includes its parent's, so each process reports its own.
_PEAK = "print(*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line], file=sys.stderr)"
_COMMAND = "from tinyspam.cli import main; main(sys.argv[1:])"


def clean_python(folder: Path) -> str:
    """A Python with nothing installed but tinyspam, so that no other package slows its start."""
    venv.create(folder / "venv", symlinks=True)
    packages = next(folder.glob("venv/lib/*/site-packages"))
    copytree(Path(tinyspam.__file__).parent, packages / "tinyspam")
    python = str(folder / "venv/bin/python")
    run(folder, python, "-m", "compileall", "-f", str(packages))
    return python


def run(folder: Path, *command: str, source: str | None = None) -> bytes:
    """Standard error of a command, whose input comes through a pipe."""
    data = (folder / source).read_bytes() if source else b""
    done = subprocess.run(command, cwd=folder, input=data, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stderr


def _megabytes(folder: Path, python: str, code: str, *arguments: str, source: str | None = None) -> float:
    errors = run(folder, python, "-c", f"import sys\n{code}\n{_PEAK}", *arguments, source=source)
    return int(errors.split()[-1]) / 1024


def _start_up(folder: Path, python: str) -> Iterator[Sequence[object]]:
    programs = {
        "A bare interpreter": (python, "pass"),
        "tinyspam, built-in model": (python, f"import tinyspam; tinyspam.classify({MESSAGE!r})"),
        "tinyspam, uci model": (python, f"import tinyspam; tinyspam.load('uci.model').classify({MESSAGE!r})"),
        "fastText": (
            sys.executable,
            f"import fasttext; fasttext.load_model('uci.bin').predict([{MESSAGE!r}])",
        ),
        "sklearn NB": (
            sys.executable,
            f"import pickle; pickle.load(open('uci.pickle', 'rb')).predict([{MESSAGE!r}])",
        ),
    }
    jobs = [ready(run, folder, its_python, "-c", code) for its_python, code in programs.values()]
    jobs.append(ready(run, folder, python, "-m", "tinyspam", "classify", MESSAGE))
    times = race(*jobs, rounds=20)
    memory = [_megabytes(folder, *program) for program in programs.values()]
    memory.append(_megabytes(folder, python, _COMMAND, "classify", MESSAGE))
    for name, seconds, peak in zip([*programs, "`tinyspam classify`"], times, memory):
        yield (
            name,
            f"{seconds * 1e3:.1f}",
            f"{seconds / times[0]:.2f}",
            f"{peak:.1f}",
            f"{peak - memory[0]:.1f}",
        )


def _pipe(folder: Path, python: str) -> Iterator[Sequence[object]]:
    messages = [text.replace("\n", " ") for text in texts(spliced(unseen(), 200_000))]
    (folder / "lines").write_text("\n".join(messages) + "\n", encoding="utf-8")
    (folder / "prepared").write_text("\n".join(peers.prepared(messages)) + "\n", encoding="utf-8")
    classify = python, "-m", "tinyspam", "classify"
    jobs = {
        "`fasttext predict-prob`, on prepared text": ready(
            run, folder, "fasttext", "predict-prob", "uci.bin", "-", source="prepared"
        ),
        "`tinyspam classify -m uci.model`": ready(run, folder, *classify, "-m", "uci.model", source="lines"),
        "`tinyspam classify`, built-in model": ready(run, folder, *classify, source="lines"),
    }
    times = race(*jobs.values(), rounds=5)
    for name, seconds in zip(jobs, times):
        yield name, f"{seconds / len(messages) * 1e6:.1f}", f"{times[0] / seconds:.2f}"


def _ten_times(folder: Path, python: str) -> Iterator[Sequence[object]]:
    # Each has an id of its own, as real traffic does, so the vocabulary never stops growing.
    rows = [
        (
            label,
            f"{' '.join(text.split())} x{str(number).translate(str.maketrans('0123456789', 'bcdfghjklm'))}",
        )
        for number, (label, text) in enumerate(spliced(unseen(), 1_000_000))
    ]
    for size in 100_000, 1_000_000:
        (folder / f"{size}.ft").write_text("".join(f"__label__{a} {b}\n" for a, b in rows[:size]), "utf-8")
        (folder / f"{size}.txt").write_text("\n".join(texts(rows[:size])), "utf-8")
    for name, arguments in {
        "classify": ["classify", "-m", "uci.model", "-i", "{}.txt"],
        "train": ["train", "{}.ft", "-o", "large.model"],
    }.items():
        small, large = ([part.format(size) for part in arguments] for size in (100_000, 1_000_000))
        times = race(
            *(ready(run, folder, python, "-m", "tinyspam", *each) for each in (small, large)), rounds=2
        )
        peaks = [f"{_megabytes(folder, python, _COMMAND, *each):.0f}" for each in (small, large)]
        yield f"`{name}`", f"{times[0]:.2f}", f"{times[1]:.2f}", f"{times[1] / times[0]:.1f}", *peaks


def main() -> None:
    uci = corpora.examples("uci")
    with TemporaryDirectory() as name:
        folder = Path(name)
        python = clean_python(folder)
        tinyspam.train(uci).save(folder / "uci.model")
        peers.fast_text(uci, subwords=False).save_model(str(folder / "uci.bin"))
        (folder / "uci.pickle").write_bytes(pickle.dumps(peers.sklearn_nb(uci)))
        table(
            "To the first verdict",
            ["Process", "ms", "× bare", "MB", "MB over bare"],
            _start_up(folder, python),
        )
        table(
            "200,000 lines through a pipe", ["Command", "µs a line", "Times as fast"], _pipe(folder, python)
        )
        header = [
            "Command",
            "s for 100,000",
            "s for a million",
            "Ratio",
            "MB for 100,000",
            "MB for a million",
        ]
        table("Ten times the input", header, _ten_times(folder, python))
