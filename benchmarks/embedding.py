"""The figures of docs/embedding.md. Needs Linux, and `micropython` and `mpy-cross` on PATH."""

from __future__ import annotations

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tinyspam
from data import corpora
from tinyspam.export import cost, kept, to_module, to_pyz

from .common import folds, race, ready, table, texts, unseen

BUDGET = 20_000
HEAP_KB = 64
_PEAK = "print(*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line])"
_DRIVER = """
import gc, json, time, spam_filter
def used():
    gc.collect()
    return gc.mem_alloc()
def main():
    loaded, spent, count = used(), 0, 0
    for line in open("texts.jsonl"):
        text = json.loads(line)
        start = time.ticks_us()
        spam_filter.classify(text)
        spent += time.ticks_diff(time.ticks_us(), start)
        count += 1
    line = text = None
    print(loaded, used(), spent // count)
main()
"""


def _output(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def _pyz(folder: Path, messages: list[str]) -> Iterator[Sequence[object]]:
    content = to_pyz(tinyspam.load())
    (folder / "spam.pyz").write_bytes(content)
    python = sys.executable, "-I", "-S"
    verdict = "import sys; sys.path.insert(0, 'spam.pyz'); import tinyspam; tinyspam.classify('hi')"
    (folder / "texts.txt").write_text("".join(" ".join(t.split()) + "\n" for t in messages), "utf-8")
    commands = [("-c", "pass"), ("-c", verdict), ("spam.pyz", "classify", "hi")]
    commands.append(("spam.pyz", "classify", "-i", "texts.txt"))
    bare, library, one, many = race(*(ready(_output, folder, *python, *command) for command in commands))
    peaks = [int(_output(folder, *python, "-c", f"{code}\n{_PEAK}")) / 1024 for code in ("", verdict)]
    yield "Size", f"{len(content):,} bytes"
    yield "Start to first verdict", f"{one * 1e3:.0f} ms as a command, {library * 1e3:.0f} ms imported"
    yield "A bare interpreter", f"{bare * 1e3:.0f} ms, {peaks[0]:.1f} MB"
    yield "Peak memory, imported", f"{peaks[1]:.1f} MB"
    yield "Each further message", f"{(many - one) / len(messages) * 1e6:.0f} µs"


def _micropython(folder: Path, messages: list[str], heap: int = HEAP_KB) -> list[int]:
    """Bytes in use before and after, and µs a message; nothing if the heap is too small."""
    lines = "".join(json.dumps(text, ensure_ascii=False) + "\n" for text in messages)
    (folder / "texts.jsonl").write_text(lines, "utf-8")
    try:
        return list(
            map(int, _output(folder, "micropython", "-X", f"heapsize={heap}k", "-c", _DRIVER).split())
        )
    except subprocess.CalledProcessError as error:
        if "MemoryError" not in error.stdout + error.stderr:
            raise
        return []


def _forms(folder: Path, messages: list[str]) -> Iterator[Sequence[object]]:
    prose = " ".join(filter(str.isascii, messages))
    for plain, suffix in (False, ".py"), (False, ".mpy"), (True, ".py"), (True, ".mpy"):
        (folder / "spam_filter.py").write_bytes(to_module(tinyspam.load(), BUDGET, plain=plain))
        if suffix == ".mpy":
            _output(folder, "mpy-cross", "spam_filter.py")
            (folder / "spam_filter.py").unlink()
        size = (folder / f"spam_filter{suffix}").stat().st_size
        least = next(heap for heap in range(24, 256, 2) if _micropython(folder, messages[:1], heap))
        row = [f"`{suffix}`" + ", `--plain`" * plain, f"{size:,}", f"{least} KB"]
        if figures := _micropython(folder, messages):
            before, after, each = figures
            failing = (n for n in range(100, 9000, 100) if not _micropython(folder, _cuts(prose, n)))
            yield *row, f"{before:,}", f"{after:,}", f"{each} µs", f"{next(failing) - 100:,}"
        else:
            yield *row, "does not load", "", "", ""


def _cuts(prose: str, length: int) -> list[str]:
    return [prose[at * length : (at + 1) * length] for at in range(10)]


def _errors() -> Iterator[Sequence[object]]:
    for corpus in "uci", "smishx", "indonesian", "thai":
        for preset in "default", "accurate":
            errors: Counter[str] = Counter()
            for training, test in folds(corpus):
                model = tinyspam.train(training, preset)
                result = cost(model, to_module(model, BUDGET), test)
                errors.update({name: result[name]["errors"] for name in ("model", "module")})
            ratio = errors["module"] / errors["model"]
            yield corpus, f"`{preset}`", errors["model"], errors["module"], f"{ratio:.2f}"


def _built_in(messages: list[str]) -> Iterator[Sequence[object]]:
    model = tinyspam.load()
    for budget in BUDGET, 60_000, None:
        source = to_module(model, budget)
        names: dict[str, Any] = {}
        exec(source, names)
        (seconds,) = race(ready(_classify_all, names["classify"], messages[:2000]), rounds=3)
        shares = []
        for corpus, key in ("smishtank", "caught"), ("nus", "false_alarms"):
            result = cost(model, source, corpora.examples(corpus))
            shares.append(f"{result['module'][key] / result['messages']:.2%}")
        yield f"{len(source):,}", kept(source)[6:].split(";")[0], *shares, f"{seconds / 2000 * 1e6:.0f} µs"


def _classify_all(classify: Any, messages: list[str]) -> None:
    for text in messages:
        classify(text)


def main() -> None:
    messages = [text for text in texts(unseen()) if len(text) <= 480][:10_000]
    with TemporaryDirectory() as name:
        table("The pyz, with the built-in model", ("What", "Figure"), _pyz(Path(name), messages))
        header = (
            "Form",
            "Bytes",
            "Least heap",
            "In use, loaded",
            "After 10,000",
            "A message",
            "Longest English text",
        )
        table(f"The built-in model in {HEAP_KB} KB of MicroPython", header, _forms(Path(name), messages))
    titles = "Corpus", "Preset", "Model", "Module", "Ratio"
    table(f"Errors in five folds, at {BUDGET:,} bytes", titles, _errors())
    columns = "Bytes", "Kept", "Scams called spam", "Personal texts called spam", "A message, CPython"
    table("The built-in model as a module", columns, _built_in(messages))
