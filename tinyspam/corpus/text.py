"""Files with one message on each line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TypeVar

from .. import limits
from .record import Layout, Record
from .source import Source

T = TypeVar("T")


def read_lines(source: Source, lines: Iterator[tuple[int, str]] | None = None) -> Iterator[Record]:
    layout = Layout(source.name)
    for number, line in lines or source.lines():
        yield Record(line, None, layout, number)


def read_fasttext(source: Source, lines: Iterator[tuple[int, str]] | None = None) -> Iterator[Record]:
    layout = Layout(source.name, None, 1, 0)
    for number, line in lines or source.lines():
        if row := line.split(None, 1):
            label, text = row = [*row, ""][:2] if row[0].startswith("__label__") else ["", line]
            problem = "more than one label." if text.startswith("__label__") else None
            yield Record(text, label, layout, number, row, problem)


def sample(items: Iterator[T], size: Callable[[T], int], count: int = 200) -> tuple[list[T], Iterator[T]]:
    """The first items whose size is not 0, to judge a file by, and all the items again."""
    seen, kept, total = [], [], 0
    for item in items:
        seen.append(item)
        if characters := size(item):
            kept.append(item)
        total += characters + 10
        if len(kept) == count or total > limits.MESSAGE_CHARACTERS:
            break
    return kept, chain(seen, items)
