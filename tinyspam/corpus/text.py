"""Files with one message on each line."""

from __future__ import annotations

from collections.abc import Iterator

from .record import Layout, Record
from .source import Source


def read_lines(source: Source, lines: Iterator[tuple[int, str]] | None = None) -> Iterator[Record]:
    layout = Layout(source.name)
    for number, line in lines or source.lines():
        yield Record(line, None, layout, number)


def read_fasttext(source: Source, lines: Iterator[tuple[int, str]] | None = None) -> Iterator[Record]:
    layout = Layout(source.name, None, 1)
    for number, line in lines or source.lines():
        if row := line.split(None, 1):
            label, text = row = [*row, ""][:2] if row[0].startswith("__label__") else ["", line]
            problem = "more than one label." if text.startswith("__label__") else None
            yield Record(text, label, layout, number, row, problem)
