"""A file, how to read it, and its bytes and lines."""

from __future__ import annotations

import io
import os
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, TypeVar

from .. import limits
from ..errors import CorpusError, LimitError
from . import decoding
from .decoding import MARK
from .labels import Labels
from .record import Layout, Record

T = TypeVar("T")

_NOT_MESSAGES = {
    rb"PK\x03\x04": "a workbook or a zip archive. Save the sheet as CSV UTF-8, or unpack the archive",
    rb"\xd0\xcf\x11\xe0": "a workbook. Save the sheet as CSV UTF-8",
    rb"%PDF-\d|SQLite format 3\0|\x89PNG|BZh\d1AY|\xfd7zXZ": "a binary file, not messages as text or .gz",
    rb"tinyspam-model \d": "a tinyspam model, not messages. Pass it with -m",
}


class Source:
    """What a reader is given. `tinyspam.read` describes the options."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        label_column: str | int | None = None,
        text_column: str | int | None = None,
        labels: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
        reader: str | None = None,
        separator: str | None = None,
        quoting: bool | None = None,
        header: bool | None = None,
        on_note: Callable[[str], object] | None = None,
    ) -> None:
        if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
            raise CorpusError(f"the separator must be one character, such as ';', not {separator!r}.")
        for name, value in ("header", header), ("quoting", quoting), ("skip_bad_rows", skip_bad_rows):
            if not isinstance(value, (bool, type(None))):
                raise TypeError(f"{name} must be True or False, not {value!r}")
        self.path = os.fsdecode(path)
        self.name = "standard input" if self.path == "-" else self.path
        self.suffix = os.path.splitext(self.path.lower().removesuffix(".gz"))[1][1:]
        self.encoding = decoding.checked(encoding)
        self.label_column, self.text_column = label_column, text_column
        self.labels = Labels(labels or {})
        self.skip_bad_rows, self.reader = skip_bad_rows, reader
        self.separator, self.quoting, self.header = separator, quoting, header
        self.note = on_note or warnings.warn
        self.needs_labels = False

    def record(
        self,
        text: str,
        place: str = "",
        *,
        label: str | None = None,
        fields: Mapping[str, Any] | None = None,
        error: str | None = None,
    ) -> Record:
        """A record of this source. `place` is, say, "message 3"."""
        return Record(
            text, label, Layout(self.name, None, "text"), place, {**(fields or {}), "text": text}, error
        )

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The bytes, decompressed. A failure to read them is a `CorpusError`."""
        try:
            with ExitStack() as stack:
                if self.path != "-":
                    raw: Any = stack.enter_context(open(self.path, "rb"))
                elif (raw := getattr(sys.stdin, "buffer", None)) is None:
                    raise CorpusError("standard input is closed.")
                stream = io.BufferedReader(_Counted(raw.read1))
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = self._unpacked(stream)
                for start, what in _NOT_MESSAGES.items():
                    if re.match(start, stream.peek(32)):
                        raise CorpusError(f"{self.name} is {what}.")
                yield stream
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or f"damaged or cut short ({error})"
            raise CorpusError(f"cannot read {self.name}: {cause}.") from None

    def _unpacked(self, stream: BinaryIO) -> Any:
        from gzip import GzipFile

        def read(size: int) -> bytes:
            data = unpacking.read(size)
            allowed = limits.ROW_CHARACTERS + limits.COMPRESSION_RATIO * packed.count
            if unpacking.tell() > min(allowed, limits.DECOMPRESSED_BYTES):
                raise LimitError(
                    f"{self.name} unpacks to more than the limit of {limits.COMPRESSION_RATIO} times "
                    f"its size or {limits.DECOMPRESSED_BYTES:,} bytes. If you trust it, unpack it first."
                )
            return data

        # Small reads keep the count true, and the large buffer meets a bomb before any row is parsed.
        packed = _Counted(lambda size: stream.read(min(size, 4096)))
        unpacking = GzipFile(fileobj=packed, mode="rb")
        return io.BufferedReader(_Counted(read), 2 * limits.ROW_CHARACTERS)

    def pieces(self) -> Iterator[str]:
        """The text line by line, each line end as "\\n". A line past the limit comes in several pieces."""
        with self.open() as stream:
            text, number = io.TextIOWrapper(stream, self.encoding, decoding.MARKING), 1
            try:
                for piece in iter(partial(text.readline, limits.ROW_CHARACTERS + 1), ""):
                    if (MARK in piece or "\0" in piece) and (bad := decoding.problem(piece, self.encoding)):
                        raise CorpusError(f"{self.name}, line {number}: {bad}")
                    yield piece if number > 1 else piece.lstrip("\ufeff")
                    number += 1
            except UnicodeError:
                raise decoding.refusal(f"{self.name}, line {number}", self.encoding) from None

    def lines(self, pieces: Iterator[str] | None = None) -> Iterator[tuple[int, str]]:
        """Each line's number and its text, without the line end."""
        for number, line in enumerate(pieces or self.pieces(), 1):
            if len(line) > limits.ROW_CHARACTERS:
                raise self.too_long(f"line {number}")
            yield number, line.removesuffix("\n")

    def sample(
        self, items: Iterator[T], text: Callable[[T], str], count: int = 200
    ) -> tuple[list[T], Iterator[T]]:
        """The first items whose text is not blank, to judge the file by, and all the items again."""
        seen, kept, size = [], [], 0
        for item in items:
            seen.append(item)
            if (written := text(item)).strip():
                kept.append(item)
            size += len(written) + 10
            if len(kept) == count or size > limits.ROW_CHARACTERS // 4:
                if not kept:
                    raise LimitError(f"{self.name} starts with too much blank space.")
                break
        return kept, chain(seen, items)

    def too_long(self, place: str) -> LimitError:
        return LimitError(
            f"{self.name}, {place}: longer than the limit of {limits.ROW_CHARACTERS:,} characters."
        )


class _Counted(io.RawIOBase):
    """A stream of what `read` gives, and its count. Closing it leaves standard input open."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read, self.count = read, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        self.count += len(data)
        buffer[: len(data)] = data
        return len(data)
