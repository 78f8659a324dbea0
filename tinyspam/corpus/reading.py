"""The two views of a file: labelled examples, and a record for every row."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

from .. import limits
from ..errors import CorpusError, LimitError
from .formats import open_records
from .labels import plain
from .record import Record
from .source import Source

_TOO_LONG = f"the message is longer than the limit of {limits.MESSAGE_CHARACTERS:,} characters."
_NOTED_ROWS = 10


def read(
    source: str | os.PathLike[str], *, label: str | None = None, **options: Any
) -> Iterable[tuple[str, str]]:
    """The `(label, text)` pairs of a file, or of standard input for "-". Each loop over them reads it anew.

    label: "ham" or "spam", to read unlabelled messages as all of that label
    encoding: the file's, UTF-8 by default
    label_column, text_column: a name, or a number from 1
    labels: more spellings, such as {"promo": "spam"}
    skip_bad_rows: leave them out with a note, in place of a `CorpusError`
    reader: a reader's name, in place of the one that the suffix or the content suggests
    separator, quoting, header: a character, True or False, True or False; each is found if not given
    on_note: called with each note, `warnings.warn` by default
    """
    if label not in (None, "ham", "spam"):
        raise CorpusError(f"label must be 'ham' or 'spam', not {label!r}.")
    return _Examples(Source(source, **options), label)


def records(source: str | os.PathLike[str], **options: Any) -> Iterator[Record]:
    """A record for every row, bad ones too, with the options of `read`. An unknown label is None."""
    return _records(Source(source, **options))


def _records(source: Source) -> Iterator[Record]:
    skipped = _Skipped(source)
    for record in open_records(source):
        if record.label is not None:
            record.label = source.labels.get(record.label) or source.labels.get(plain(record.label))
        if len(record.text) > limits.MESSAGE_CHARACTERS:
            record.text, record.error = "", _TOO_LONG
        if record.error and source.skip_bad_rows:
            skipped.add(record, record.error)
        else:
            yield record
    skipped.close()


class _Examples:
    def __init__(self, source: Source, label: str | None) -> None:
        source.needs_labels = label is None
        self._source, self._label = source, label

    def __iter__(self) -> Iterator[tuple[str, str]]:
        source, given, skipped = self._source, self._label, _Skipped(self._source)
        known = source.labels.get
        for record in open_records(source):
            text, written = record.text, record.label
            label = (known(written) or known(plain(written))) if written else None
            if record.error:
                skipped.add(record, record.error)
            elif len(text) > limits.MESSAGE_CHARACTERS:
                skipped.add(record, _TOO_LONG)
            elif given:
                if label and label != given:
                    skipped.add(record, f"labelled {label}, in a file given as {given}.")
                elif text and not text.isspace():
                    yield given, text
            elif label:
                yield label, text
            elif written and (shown := written.strip()[:40]):
                skipped.add(
                    record, f"unknown label {shown!r}. Map it with --label, as in --label promo=spam."
                )
            else:
                skipped.add(record, "no label. Give unlabelled files with --ham-from or --spam-from.")
        skipped.close()


class _Skipped:
    """Raises the error for a bad row or, where those are to be skipped, makes notes of them."""

    def __init__(self, source: Source) -> None:
        self._source, self._count = source, 0

    def add(self, record: Record, problem: str) -> None:
        if not self._source.skip_bad_rows:
            kind = LimitError if "than the limit of" in problem else CorpusError
            raise kind(f"{record.place}: {problem} --skip-bad-rows leaves such rows out.")
        self._count += 1
        if self._count <= _NOTED_ROWS:
            self._source.note(f"{record.place}: skipped: {problem}")

    def close(self) -> None:
        if self._count > _NOTED_ROWS:
            self._source.note(f"{self._source.name}: skipped {self._count:,} bad rows in all.")
