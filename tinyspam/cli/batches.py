"""The messages that `classify` answers at one go: all that are waiting, up to a bound."""

from __future__ import annotations

import codecs

from ..corpus import decoding
from ..limits import MESSAGE_CHARACTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import BufferedReader

    from ..corpus import Record

_CHUNK = 1 << 16
_ROWS = 256  # Few, since each holds its other cells too.
_TOO_LONG = f"longer than the limit of {MESSAGE_CHARACTERS:,} characters."


class Batch:
    """`errors` says, by index, what is wrong with a message. `records` are the rows of a file."""

    def __init__(self, texts: list[str], records: list[Record] | None = None) -> None:
        self.texts, self.records = texts, records
        self.errors = {at: f"{r.place}: {r.error}" for at, r in enumerate(records or ()) if r.error}


def of_records(records: Iterator[Record], live: bool) -> Iterator[Batch]:
    """The next record of a `live` source may be long in coming, so each is answered alone."""
    pending: list[Record] = []
    size = 0
    try:
        for record in records:
            pending.append(record)
            size += len(record.text)
            if live or len(pending) == _ROWS or size > MESSAGE_CHARACTERS:
                yield _batch(pending)
                pending, size = [], 0
    except Exception:
        if pending:
            yield _batch(pending)
        raise
    if pending:
        yield _batch(pending)


def _batch(records: list[Record]) -> Batch:
    return Batch([record.text for record in records], records)


def of_lines(stream: BufferedReader, encoding: str | None) -> Iterator[Batch]:
    """Only LF ends a line: a CR inside a message must not shift the answers to all that follow."""
    encoding = decoding.checked(encoding)
    decode = codecs.getincrementaldecoder(encoding)(decoding.MARKING).decode
    count, rest, more = 0, "", True
    while more:
        more = bool(data := stream.read1(_CHUNK))
        try:
            text = rest + decode(data, not more)
        except UnicodeError:
            raise decoding.refusal("standard input", encoding) from None
        if not count:
            text = text.removeprefix("\ufeff")
        without_lf = not (more or count) and len(text) <= MESSAGE_CHARACTERS  # As old Macs save a file.
        lines = text.split("\r" if without_lf else "\n")
        rest = lines.pop()[: MESSAGE_CHARACTERS + 2] if more or not lines[-1] else ""
        if not lines:
            continue
        batch = Batch([line.removesuffix("\r") for line in lines] if "\r" in text else lines)
        if decoding.MARK in text or "\0" in text or len(text) > MESSAGE_CHARACTERS:
            for at, line in enumerate(batch.texts):
                if (
                    problem := _TOO_LONG
                    if len(line) > MESSAGE_CHARACTERS
                    else decoding.problem(line, encoding)
                ):
                    batch.texts[at] = ""
                    batch.errors[at] = f"standard input, line {count + at + 1}: {problem}"
        count += len(lines)
        yield batch
