"""Input at and past the limits, in a process with a cap on its memory and its time."""

import subprocess
import sys

import pytest

from tinyspam import limits

pytestmark = pytest.mark.skipif(
    (sys.platform, sys.implementation.name) != ("linux", "cpython"), reason="the caps suit CPython on Linux"
)
CAPS = (
    "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (700_000_000,) * 2); "
    "resource.setrlimit(resource.RLIMIT_CPU, (40, 40))\n"
)


def capped(code, *arguments):
    command = [sys.executable, "-c", CAPS + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def sparse(path, start, size):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


def bomb(path):
    import gzip

    path.write_bytes(gzip.compress(b"label,text\n") + gzip.compress(b"ham,a\n" * 2_000_000) * 500)


@pytest.mark.parametrize(
    ("make", "arguments", "cause"),
    [
        (
            lambda path: sparse(path, b"tinyspam-model 1 ", 4 * 10**9),
            "classify hi -m",
            "larger than the limit",
        ),
        (lambda path: sparse(path, b"label,text\n", 4 * 10**9), "classify hi -m", "not a tinyspam model"),
        (
            lambda path: path.write_text("label,text\nham," + "a" * 30_000_000),
            "info",
            "longer than the limit",
        ),
        (lambda path: path.write_text("a " * limits.MESSAGE_CHARACTERS), "classify -i", "limit of 1,000,000"),
        (lambda path: path.write_text('{"text": ' + "[" * 500_000), "info", "nested deeper"),
        (bomb, "info", "unpacks to more"),
    ],
    ids=["model", "not a model", "row", "message", "nesting", "gzip"],
)
def test_refusals(tmp_path, make, arguments, cause):
    make(tmp_path / "input")
    done = capped("from tinyspam.cli import run; run()", *arguments.split(), tmp_path / "input")
    assert done.returncode == 3
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "unit", ["a b c d ", "a3a ", "&#1", "a.aa/", "中a", "e\u0301", "aе ", "😀", "x", "a b"]
)
def test_no_rule_is_quadratic(unit):
    times = limits.MESSAGE_CHARACTERS // len(unit)
    done = capped(f"import tinyspam; print(tinyspam.classify({unit!a} * {times}).label)")
    assert done.stdout.strip() in ("ham", "unsure", "spam"), done.stderr
