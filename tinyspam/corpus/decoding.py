"""Telling of text in the wrong encoding, in a file and in a pipe alike."""

from __future__ import annotations

import codecs
import re

from ..errors import CorpusError

MARKING = "tinyspam-mark"  # As `errors`, it leaves `MARK` for bad bytes, so that their line is known.
MARK = "\udc80"  # No decoder gives a lone surrogate for good bytes.
codecs.register_error(MARKING, lambda error: (MARK, error.end))
_ADVICE = "Name its encoding, such as --encoding cp1252 (Kaggle, Excel), gb18030, utf-16 or utf-16-le."


def checked(encoding: str | None) -> str:
    try:
        "".encode(encoding or "UTF-8")  # Refuses a codec that is not for text, too.
    except (LookupError, ValueError):
        raise CorpusError(f"no encoding {encoding!r}. {_ADVICE}") from None
    return encoding or "UTF-8"


def problem(line: str, encoding: str) -> str | None:
    """What is wrong with a line that holds `MARK` or a NUL. NULs that only pad a text stand together."""
    if MARK in line:
        return f"not {encoding}. {_ADVICE}"
    return f"NUL bytes, as in UTF-16. {_ADVICE}" if re.search("^\0|\0[^\0\n]\0", line) else None


def refusal(place: str, encoding: str) -> CorpusError:
    """For a decoder that gives up, as UTF-16's does without a byte-order mark."""
    return CorpusError(f"{place}: {problem(MARK, encoding)}")
