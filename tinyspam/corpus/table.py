"""CSV and its kin: the separator, the header, and a record for each row."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import CorpusError
from .columns import choose, is_name, is_prose
from .labels import plain
from .record import Layout, Record
from .rows import THOUSANDS, Line, Row, rows
from .source import Source

_TITLE_ROWS = 10
_MOST_COLUMNS = 1000


def read_table(source: Source, lines: Iterator[Line] | None = None) -> Iterator[Record]:
    head, lines = source.sample(lines or source.lines(), lambda line: line[1])
    separator, spaced = _separator(source, [line for _, line in head])
    quoted = source.quoting if source.quoting is not None or separator not in ",;" else True
    first, body = source.sample(rows(source, lines, separator, spaced, quoted), lambda row: " ".join(row[1]))
    if not first:
        return
    header = None
    if (at := _header(source, first)) is not None:
        (start, header, _), first = first[at], first[at + 1 :]
        if at:
            source.note(f"{source.name}: skipped what stands above the header on line {start}.")
        next(row for row in body if row[0] == start)
    cells = [row[1] for row in first]
    width = _filled(header) if header else _width(source, cells, spaced)
    if width > _MOST_COLUMNS:
        raise CorpusError(f"{source.name}: more than {_MOST_COLUMNS:,} columns. Name its --separator.")
    if not header and width > 1 and _only_punctuation(source, cells, separator):
        source.note(f"{source.name}: took each line as one message; if it has columns, pass --separator.")
        width = 1
    names = tuple(name.strip() for name in header[:width]) if header else None
    repeat = list(map(plain, names or ()))
    messages = [[cell.removeprefix(" " * spaced) for cell in row[:width]] for row in cells]
    messages = [row for row in messages if list(map(plain, row)) != repeat]
    label_at, text_at = choose(source, names or [""] * width, messages)
    layout = Layout(source.name, names, text_at)
    usual = _commonest(width if row[-1].strip() else len(row) for row in cells)
    short = len(names[text_at]) + 5 if names and width > 1 else 0  # Only so short a text can be the name.
    for number, row, problem in body:
        if len(row) != width:
            if not "".join(row).strip():
                continue
            row, misfit = _fit(row, width, usual, text_at, separator)
            problem = problem or misfit
        if spaced:
            row = [cell.removeprefix(" ") for cell in row]
        text = row[text_at]
        if (not text or text.isspace()) and width > 1 and not "".join(row).strip():
            continue
        if len(text) < short and plain(text) == repeat[text_at] and list(map(plain, row)) == repeat:
            source.note(f"{source.name}, line {number}: skipped a repeat of the header.")
            continue
        yield Record(text, None if label_at is None else row[label_at], layout, number, row, problem)


def is_table(source: Source, lines: list[str]) -> bool:
    """Whether lines are beyond doubt a table, and not messages that happen to hold commas or tabs."""
    separator, _ = _separator(source, lines)
    table = [_split(line, separator) for line in lines]
    split = [len(row) > 1 and not (separator in ",;" and row[1].startswith(" ")) for row in table]
    for at, row in enumerate(table[:_TITLE_ROWS]):
        if (
            split[at]
            and _is_header(source, row)
            and (not at or sum(split[at + 1 :]) > 0.8 * len(split[at + 1 :]))
        ):
            return True
    labelled = [
        parted and not source.labels.words.isdisjoint(map(plain, row)) for parted, row in zip(split, table)
    ]
    return sum(labelled) > 0.8 * (len(table) - (not split[0])) > 0


def _only_punctuation(source: Source, table: list[list[str]], separator: str) -> bool:
    """Whether the commas of a file without a header are its messages' own: they set off no id or label."""
    if (
        separator not in ",;"
        or source.needs_labels
        or source.separator
        or source.text_column
        or source.label_column
    ):
        return False

    def is_key(cell: str) -> bool:
        return plain(cell) in source.labels.words or (any(map(str.isdigit, cell)) and not is_prose(cell))

    parted = [THOUSANDS.sub("", separator.join(row)).split(separator) for row in table]
    return sum(len(row) > 1 and any(map(is_key, row)) for row in parted) <= len(table) / 2


def _separator(source: Source, lines: list[str]) -> tuple[str, bool]:
    """The separator, and whether a space follows each."""

    def evidence(separator: str) -> tuple[bool, int]:
        table = [_split(line, separator) for line in lines if separator in line]
        labelled = sum(any(plain(cell) in source.labels for cell in row) for row in table)
        return bool(table) and separator in lines[0] and _is_header(source, table[0]), len(table) + labelled

    separator = source.separator or max("\t|;,", key=evidence)
    table = [_split(line, separator) for line in lines if separator in line]
    spaced = sum(row[1].startswith(" ") for row in table) > len(table) / 2
    # Under a header without such spaces, they belong to the texts.
    spaced &= next((row[1].startswith(" ") for row in table[:_TITLE_ROWS] if _is_header(source, row)), True)
    # Without labels or names, `Hi, there` is one cell.
    telling = (
        is_name(source, cell) or plain(cell) in source.labels.words for row in table[:1] for cell in row
    )
    return separator, spaced and (source.needs_labels or any(telling))


def _split(line: str, separator: str) -> list[str]:
    """A rough split, for judging a file before its quoting is known."""
    return line.replace('"', "").split(separator, _MOST_COLUMNS)


def _is_header(source: Source, row: list[str]) -> bool:
    names = sum(is_name(source, cell) and plain(cell) != "spam" for cell in row)
    return names > 0 and all(re.fullmatch(r"[\w .:-]{0,30}", cell) for cell in row)


def _header(source: Source, first: list[Row]) -> int | None:
    """Which of the first rows is the header, if any is."""
    if source.header is False:
        return None
    table = [row[:_MOST_COLUMNS] for _, row, _ in first]
    named: dict[int, tuple[int, int]] = {}
    for at, row in enumerate(table[:_TITLE_ROWS]):
        if values := _values(source, table[at:]):
            if not source.labels.words.isdisjoint(values):
                break
            continue
        # Below the first row, `Call, text` is likelier a message than a header.
        names = sum(is_name(source, cell) for cell in row if not at or cell[:1] != " ")
        if names and (_filled(row) > 1 or not (at or source.needs_labels)):
            named[at] = names, _filled(row)
    if named:
        return max(named, key=named.__getitem__)
    at = next((at for at, row in enumerate(table[:_TITLE_ROWS]) if _filled(row) > 1), 0)
    if source.header:
        return at
    row, rest = table[at], table[at:]
    short = all(len(cell) < 30 and (" " not in cell.strip() or "text" in plain(cell)) for cell in row)
    if (
        short
        and not _values(source, rest)
        and any(_heads_values(source, rest, n, True) for n in range(len(row)))
    ):
        source.note(
            f"{source.name}: took line {first[at][0]} as the header; if it is a message, pass --header no."
        )
        return at
    return None


def _values(source: Source, table: list[list[str]]) -> list[str]:
    """The first row's numbers and labels. Over a column of 0 and 1, `spam` is a name."""
    cells = list(map(plain, table[0]))
    for column, cell in enumerate(cells):
        if cell in source.labels.words and _heads_values(source, table, column):
            prose = any(" " in other and not is_name(source, other) for other in cells)
            cells[column] = cell if prose else ""
    return [cell for cell in cells if cell.isdigit() or cell in source.labels]


def _heads_values(source: Source, table: list[list[str]], column: int, words: bool = False) -> bool:
    """Whether the first row has a name in this column, over numbers and flags, or label `words`."""
    below = [plain(row[column]) for row in table[1:] if column < len(row)]
    values = [cell for cell in below if cell.isdigit() or cell in source.labels]
    values = [cell for cell in values if words or cell not in source.labels.words]
    return bool(table[0][column].strip()) and len(values) > len(below) / 2


def _width(source: Source, table: list[list[str]], spaced: bool) -> int:
    """How many columns a file without a header has. A cell that starts with a space continues a sentence."""
    if spaced and plain(table[0][0]) in source.labels.words:
        return 2
    if spaced:
        return min((_filled(row) for row in table if _filled(row) > 1), default=1)
    return _commonest(
        _filled([row[0] or "-", *("" if cell[:1] == " " else cell for cell in row[1:])]) for row in table
    )


def _fit(
    row: list[str], width: int, usual: int, text_at: int, separator: str
) -> tuple[list[str], str | None]:
    """A row at the table's width, and what is wrong with it. Empty cells pad most rows to `usual`."""
    count = len(row)
    if count < width:
        return row + [""] * (width - count), f"only {count} of {width} columns." if count <= text_at else None
    if usual > width:
        del row[max(width, _filled(row)) :]
    if text_at == width - 1:
        row[text_at:] = [separator.join(row[text_at:])]
    elif len(row) > width or count > usual:
        return row[:width], f"{count} cells in {width} columns. Quote a text that holds {separator!r}."
    return row, None


def _filled(row: list[str]) -> int:
    """The row's length without the empty cells at its end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def _commonest(numbers: Iterable[int]) -> int:
    counts = Counter(numbers)
    return max(sorted(counts), key=counts.__getitem__, default=0)
