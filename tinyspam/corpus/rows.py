"""From lines to rows of cells."""

from __future__ import annotations

import csv
import re
from _thread import allocate_lock
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, tee
from typing import Any, Optional

from .. import limits
from ..errors import CorpusError
from .columns import is_prose
from .labels import plain
from .source import Source

Line = tuple[int, str]
Row = tuple[int, list[str], Optional[str]]  # Its first line, its cells, and what is wrong with it.

_ADVICE = "If quotes are just text in this file, pass --quoting no."
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_TRIAL_LINES = 1000
_field_limit_lock = allocate_lock()


class _QuoteError(CorpusError):
    """A quote ran on past its line, so nobody can tell where the next row starts."""


def rows(
    source: Source, lines: Iterator[Line], separator: str, spaced: bool, quoted: bool | None
) -> Iterator[Row]:
    """Where `quoted` is None, the rows from the first opening quote on decide. `spaced` is as in `a, "b"`."""
    opening = '"' if spaced else separator + '"'
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=spaced, strict=True)
    waiting: list[str] = []  # One line at a time; asking for a second raises IndexError.
    parser = parse(iter(waiting.pop, None))
    for number, line in lines:
        if quoted is False or '"' not in line or not (opening in line or line[0] == '"'):
            if line:
                yield number, line.split(separator), None
        elif quoted is None:
            trial, rest = tee(chain([(number, line)], lines))
            quoted = _quotes_close(rows(source, trial, separator, spaced, True), number + _TRIAL_LINES)
            del trial
            yield from rows(source, rest, separator, spaced, quoted)
        else:
            waiting.append(line)
            try:
                row: Row = number, next(parser), None
            except (IndexError, csv.Error):
                row = _hard_row(source, number, line, lines, parse, separator)
                parser = parse(iter(waiting.pop, None))  # On PyPy, an error ends the old one.
                if source.quoting is None and _holds_rows(source, row[1], separator, spaced):
                    raise _QuoteError(
                        f"{source.name}, line {number}: a quote takes in the rows below it. "
                        f"{_ADVICE} If not, --quoting yes."
                    ) from None
            yield row


def _hard_row(
    source: Source, number: int, first: str, lines: Iterator[Line], parse: Callable[..., Any], separator: str
) -> Row:
    """A row that is faulty, spans lines, or has a cell past the csv module's limit."""
    size, spans = len(first), False

    def feed() -> Iterator[str]:
        nonlocal size, spans
        yield first + "\n"
        spans = True
        for _, line in lines:
            size += len(line) + 1
            if size > limits.ROW_CHARACTERS:
                return
            yield line + "\n"

    place = f"{source.name}, line {number}"
    # That limit belongs to the whole process, so it is raised for this row alone.
    with _field_limit_lock:
        usual = csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.ROW_CHARACTERS))
        try:
            cells = next(parse(feed()))
        except csv.Error as error:
            if not spans:
                cause = str(error).replace(separator, repr(separator)[1:-1])
                return number, first.split(separator), f"cannot split the row ({cause}). {_ADVICE}"
            within = f" within {limits.ROW_CHARACTERS:,} characters" * (size > limits.ROW_CHARACTERS)
            raise _QuoteError(f"{place}: a quote does not close at a cell's end{within}. {_ADVICE}") from None
        finally:
            csv.field_size_limit(usual)
    return number, cells, None


def _holds_rows(source: Source, cells: list[str], separator: str, spaced: bool) -> bool:
    """Whether a cell's lines start or end as its own row does: a stray quote can close by chance."""

    def kind(cell: str) -> str | None:
        word = plain(cell)
        if word.replace(".", "").isdigit():
            return "number"
        if word in source.labels:
            return "label"
        if re.search(r"\d", word) and not is_prose(word):
            return "id"
        return "name" if separator == "\t" and word else None

    kinds = list(map(kind, cells))
    for at, cell in enumerate(cells):
        if '"' in cell:  # It was doubled, so a program wrote this cell.
            continue
        # Punctuation, and the comma of 1,000, part no cells.
        text = cell if spaced else re.sub(r"[,;](?=\s|$)", "", cell)
        text = THOUSANDS.sub("", text) if len(cells) == 2 else text
        inner = [line.split(separator) for line in text.split("\n") if line]
        for above, below in zip(inner, inner[1:]):
            starts = zip(kinds, below[:at] if len(below) > at else ())
            after = len(cells) - 1 - at
            ends = zip(reversed(kinds), above[::-1][:after] if len(above) > after else ())
            if any(own and own == kind(other) for own, other in chain(starts, ends)):
                return True
    return False


def _quotes_close(trial: Iterator[Row], last_line: int) -> bool:
    try:
        for number, _, problem in trial:
            if problem or number > last_line:
                return not problem
    except _QuoteError:
        return False
    return True
