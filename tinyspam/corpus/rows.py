"""From lines to rows of cells."""

from __future__ import annotations

import csv
import re
from _thread import allocate_lock
from collections.abc import Iterator
from itertools import chain, tee
from typing import Optional

from .. import limits
from ..errors import CorpusError
from .source import Source

Line = tuple[int, str]
Row = tuple[int, list[str], Optional[str]]  # Its first line, its cells, and what is wrong with it.

_ADVICE = "If quotes are just text in this file, pass --quoting no."
_TRIAL_LINES = 1000
_field_limit_lock = allocate_lock()


class _QuoteError(CorpusError):
    """A quote ran on past its line, so nobody can tell where the next row starts."""


def rows(
    source: Source, lines: Iterator[Line], separator: str, spaced: bool, quoted: bool | None
) -> Iterator[Row]:
    """Where `quoted` is None, the rows from the first opening quote on decide. `spaced` is as in `a, b`."""
    gap = separator + " " * spaced
    opening = re.compile(f'(?:^|{re.escape(separator)}{" *" * spaced})"').search
    # A quote that swallows rows can close by chance, at the end of a later message.
    swallowed = re.compile(
        r"\n(?:\d+{0})?(?:ham|spam){0}\S|\S{0}(?:ham|spam)\n".format(re.escape(separator)), re.I
    )
    feed = _Feed(lines)
    parser = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
    for number, line in lines:
        if quoted is False or '"' not in line or (quoted is None and not opening(line)):
            yield number, line.split(gap if gap in line else separator), None
            continue
        if quoted is None:
            trial, rest = tee(chain([(number, line)], lines))
            quoted = _quotes_close(rows(source, trial, separator, spaced, True), number + _TRIAL_LINES)
            del trial
            yield from rows(source, rest, separator, spaced, quoted)
            return
        try:
            cells = feed.parse(parser, line)
        except csv.Error as error:
            if len(feed.held) == 1 and not feed.ran_out:
                yield number, line.split(gap), f"bad quoting ({error}). {_ADVICE}"
                continue
            problem = f"a quote does not close at a cell's end within {limits.ROW_CHARACTERS:,} characters"
            problem = problem if feed.size > limits.ROW_CHARACTERS else "a quote never closes at a cell's end"
            raise _QuoteError(f"{source.name}, line {number}: {problem}. {_ADVICE}") from None
        if len(feed.held) > 1 and source.quoting is None and any(map(swallowed.search, cells)):
            raise _QuoteError(
                f"{source.name}, line {number}: a quote takes in the rows below it. {_ADVICE} "
                "If they are one message, pass --quoting yes."
            )
        yield number, cells, None


def _quotes_close(trial: Iterator[Row], last_line: int) -> bool:
    try:
        for number, _, problem in trial:
            if problem or number > last_line:
                return not problem
    except _QuoteError:
        return False
    return True


class _Feed:
    """Gives the csv module one row's first line, and as many more as it asks for, up to the limit."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._given = self.size = 0
        self.held: list[str] = []
        self.ran_out = False

    def __iter__(self) -> _Feed:
        return self

    def __next__(self) -> str:
        if self._given == len(self.held):
            self.ran_out = True
            if self.size > limits.ROW_CHARACTERS:
                raise StopIteration
            self.held.append(next(self._lines)[1])
            self.size += len(self.held[-1]) + 1
        self._given += 1
        return self.held[self._given - 1] + "\n"

    def parse(self, parser: Iterator[list[str]], line: str) -> list[str]:
        self.held, self.size, self._given, self.ran_out = [line], len(line), 0, False
        try:
            return next(parser)
        except csv.Error as error:
            if "field limit" not in str(error):
                raise
        # The csv module's limit belongs to the whole process, so it is raised for this row alone.
        with _field_limit_lock:
            self._given = 0
            usual = csv.field_size_limit(max(csv.field_size_limit(), 3 * limits.ROW_CHARACTERS))
            try:
                return next(parser)
            finally:
                csv.field_size_limit(usual)
