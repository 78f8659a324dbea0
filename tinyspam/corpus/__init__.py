"""Files to messages.

A reader is a function that takes a `Source` and yields `Record`s, in the file's order:

    def read_notes(source):
        for number, line in source.lines():     # or: with source.open() as binary
            sender, _, text = line.partition(": ")
            yield source.record(text, f"line {number}", fields={"sender": sender})

It gives a label as it is written, yields a record with an `error` for a bad row, raises `CorpusError` where
it cannot go on, and tells `source.note` of whatever it leaves out. Its name in the entry-point group
`tinyspam.readers` is the suffix that it claims, or `folder`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .reading import read, records
    from .record import Record
    from .source import Source

__all__ = ["Record", "Source", "read", "records"]


def __getattr__(name: str) -> object:
    """Loaded late, since a pipe's first verdict needs `decoding` alone."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import reading

    return getattr(reading, name)
