"""The XML that Android's SMS Backup & Restore writes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timezone
from xml.parsers import expat

from tinyspam import limits
from tinyspam.corpus import Record, Source
from tinyspam.errors import CorpusError

_REFERENCES = re.compile(r"(?:&#(?:[0-9]{1,7}|x[0-9A-Fa-f]{1,6});)+")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTACHMENT = re.compile(r'(\sdata=")[A-Za-z0-9+/=&#;\s]{1000,}')
_RECEIVED = "1"
_DEPTH = 64


def read_backup(source: Source) -> Iterator[Record]:
    """The received messages. The owner's own are never spam, so they are left out, with a note."""
    backup = _Backup(source)
    try:
        for markup in _whole_tags(source):
            backup.feed(markup)
            yield from backup.take()
        backup.parser.Parse("", True)
    except expat.ExpatError as error:
        yield from backup.take()
        cause = expat.ErrorString(error.code)
        raise CorpusError(f"{source.name}, line {error.lineno}: broken XML ({cause}).") from None
    yield from backup.take()
    for what, count in backup.tally.items():
        source.note(f"{source.name}: {what}: {count:,}.")


def _whole_tags(source: Source) -> Iterator[str]:
    """The text in parts that end between tags, less the pictures and videos of MMS."""
    held: list[str] = []
    size, line = 0, 1
    for piece in source.pieces():
        held.append(piece)
        size += len(piece)
        if size < 1 << 16:
            continue
        # No attribute can hold a "<", so the last one starts the only tag that may be unfinished.
        text = "".join(held)
        cut = max(text.rfind("<"), 0)
        yield text[:cut]
        line += text.count("\n", 0, cut)
        tag = text[cut:]
        if tag.startswith("<part"):
            tag = _ATTACHMENT.sub(r"\1", tag)
        if len(tag) > limits.ROW_CHARACTERS:
            raise source.too_long(f"line {line}")
        held, size = [tag], 0
    yield "".join(held)


class _Backup:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._ready: list[Record] = []
        self._count = self._depth = 0
        self._message: dict[str, str] = {}
        self._texts: list[str] = []
        self.tally: Counter[str] = Counter()
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, markup: str) -> None:
        """The app writes an emoji as references to two surrogates, and control characters as they come."""
        markup, count = _NOT_IN_XML.subn("\ufffd", _REFERENCES.sub(_join_surrogates, markup))
        if count:
            self.tally["characters that XML forbids, read as U+FFFD"] += count
        self.parser.Parse(markup, False)

    def take(self) -> list[Record]:
        ready, self._ready = self._ready, []
        return ready

    def _error(self, problem: str) -> CorpusError:
        return CorpusError(f"{self._source.name}, line {self.parser.CurrentLineNumber}: {problem}")

    def _refuse_doctype(self, *_: object) -> None:
        raise self._error("a DOCTYPE, which no backup has. It could expand entities, so it is refused.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 1 and tag != "smses":
            raise self._error(
                f"<{tag[:40]}> is not the <smses> that SMS Backup & Restore writes for messages."
            )
        if self._depth > _DEPTH:
            raise self._error(f"nested deeper than the limit of {_DEPTH} levels.")
        if tag in ("sms", "mms"):
            self._count += 1
            self._message, self._texts = attributes, []
        elif tag == "part" and attributes.get("ct", "").lower().startswith("text/plain"):
            self._texts.append(attributes.get("text", "null"))

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if tag not in ("sms", "mms"):
            return
        get = self._message.get
        # The app writes "null" for what is absent.
        parts = [text for text in (get("sub", ""), *self._texts) if text not in ("", "null")]
        text = get("body") if tag == "sms" else "\n".join(parts)
        if get("type" if tag == "sms" else "msg_box", _RECEIVED).strip() != _RECEIVED:
            self.tally["sent messages and drafts left out"] += 1
        elif tag == "mms" and not text:
            self.tally["MMS without text left out"] += 1
        else:
            fields = {"from": get("address", ""), "date": _date(get("date", ""))}
            error = "an <sms> without a body." if text is None else None
            place = f"message {self._count}"
            self._ready.append(self._source.record(text or "", place, fields=fields, error=error))


def _join_surrogates(references: re.Match[str]) -> str:
    numbers = [int(n[1:], 16) if n[0] == "x" else int(n) for n in references[0][2:-1].split(";&#")]
    units = "".join(chr(number) if number <= 0x10FFFF else "\uffff" for number in numbers)
    text = units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return "".join(f"&#{ord(mark)};" if mark in "<>&\"'\t\n\r" else mark for mark in text)


def _date(milliseconds: str) -> str:
    try:
        return datetime.fromtimestamp(int(milliseconds) // 1000, timezone.utc).isoformat()
    except (ValueError, OverflowError, OSError):
        return milliseconds
