"""Which reader a source gets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from .. import registry
from ..errors import CorpusError
from .record import Record
from .source import Source
from .table import is_table, read_table
from .text import read_fasttext, read_lines

_TABLES = ("csv", "tsv", "tab", "psv")
_JSON = ("json", "jsonl", "ndjson")
_ORDINARY = (*_TABLES, *_JSON, "txt", "text", "train", "test", "valid", "dat", "data", "log", "tmp")
_OBJECT = r'(\[\s*)?\{\s*("[^"]*"\s*:|$)|\[$'
_OTHER_KINDS = {
    r"<(!doctype html|html[\s>])": "a web page, not messages. Download the raw file",
    r"<(\?xml\s|smses[\s>])": "XML. For a phone's backup, pass --reader xml",
    r"From \S+ +\w{3} \w{3} +\d+ \d\d:": "mail. Pass --reader mbox",
    r"(Return-Path|Delivered-To|MIME-Version): |Received: (from|by) \S+\.": "mail. Pass --reader eml",
    r"version https://git-lfs": "a Git LFS pointer. Download the file that it stands for",
}


def open_records(source: Source) -> Iterable[Record]:
    """The records as the reader gives them, with their labels as written."""
    if name := source.reader or _plugin(source):
        found: Iterable[Record] = registry.load("readers", name)(source)
        return found
    head, pieces = source.sample(source.pieces(), str, 1)
    if not head:
        raise CorpusError(f"{source.name} is empty.")
    start = head[0].strip()
    for pattern, kind in _OTHER_KINDS.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise CorpusError(f"{source.name} is {kind}. If it has a message a line, pass --reader lines.")
    if source.suffix not in _JSON and not re.match(_OBJECT, start):  # Else a pipe is answered as it fills.
        head, pieces = source.sample(pieces, str)

    def starts(pattern: str) -> bool:
        """The first line does, or most of the others, since it may be a bad one."""
        first, *others = (bool(re.match(pattern, piece.strip())) for piece in head)
        return first or sum(others) > len(others) / 2

    if source.suffix in _JSON or starts(_OBJECT):
        from .objects import read_json

        return read_json(source, pieces)
    lines = source.lines(pieces)
    if source.suffix != "csv" and starts("__label__"):
        return read_fasttext(source, lines)
    options = source.separator, source.header, source.quoting, source.label_column, source.text_column
    if source.needs_labels or source.suffix in _TABLES or any(option is not None for option in options):
        return read_table(source, lines)
    return (read_table if is_table(source, [piece.removesuffix("\n") for piece in head]) else read_lines)(
        source, lines
    )


def _plugin(source: Source) -> str | None:
    """The reader that is named after the source's suffix, or `folder`."""
    if source.path != "-" and os.path.isdir(source.path):
        if "folder" not in registry.providers("readers"):
            hint = registry.install_hint("inbox")
            raise CorpusError(f"{source.name} is a folder. Name the files in it. Is it mail? {hint}")
        return "folder"
    if source.suffix in _ORDINARY or not source.suffix.isalpha():
        return None
    claimed = source.suffix in ("xml", "eml", "mbox") or source.suffix in registry.providers("readers")
    return source.suffix if claimed else None
