"""From the bytes of one mail to its subject and text."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from email import errors
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import EmailPolicy
from html.parser import HTMLParser
from typing import Any

from tinyspam import limits
from tinyspam.corpus import Record, Source

MAIL_BYTES = 50_000_000
_PARTS = 10_000
_HEADER_CHARACTERS = 10_000
_FIELDS = ("from", "date")
_LOSES_TEXT = (
    errors.NoBoundaryInMultipartDefect,
    errors.StartBoundaryNotFoundDefect,
    errors.InvalidBase64LengthDefect,
)
_INLINE_TAGS = {"a", "b", "big", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u", "wbr"}


class _Headers(HeaderRegistry):
    def __call__(self, name: str, value: str) -> Any:
        # The time to parse a header grows with the square of its length.
        if len(value) > _HEADER_CHARACTERS:
            raise ValueError(f"{name} is longer than the limit of {_HEADER_CHARACTERS:,} characters")
        return super().__call__(name, value)


_headers = _Headers()
for _name in _FIELDS:  # Spam's senders and dates are often malformed, and are only shown.
    _headers.map_to_type(_name, UnstructuredHeader)  # type: ignore[arg-type]
_parser = BytesParser(EmailMessage, policy=EmailPolicy(header_factory=_headers))


def to_record(source: Source, raw: bytes, place: str) -> Record:
    """The subject and the body as one text, or an error record."""
    fields = dict.fromkeys(_FIELDS, "")
    try:
        if len(raw) > MAIL_BYTES:
            raise ValueError(f"larger than the limit of {MAIL_BYTES:,} bytes")
        if raw.count(b"\n--") > _PARTS:
            raise ValueError(f"more parts than the limit of {_PARTS:,}")
        mail = _parser.parsebytes(raw.removeprefix(codecs.BOM_UTF8).lstrip())
        if not any(name in mail for name in (*_FIELDS, "subject", "to")):
            raise ValueError("no From, To, Date or Subject")
        fields = {name: str(mail[name] or "") for name in _FIELDS}
        text = re.sub("\r\n?", "\n", f"{mail['subject'] or ''}\n{_body(mail, source.encoding)}").strip()
    # On malformed headers and HTML, the standard library raises errors of many types.
    except Exception as error:
        cause = ascii(str(error)[:100])[1:-1]
        return source.record("", place, fields=fields, error=f"a broken mail ({cause}).")
    record = source.record(text, place, fields=fields)
    if "\ufffd" in text:
        source.note(f"{record.place}: bytes that do not fit the mail's encoding were read as U+FFFD.")
    return record


def _body(mail: EmailMessage, encoding: str) -> str:
    """The plain text, or the HTML's where that is missing or blank."""
    for kind in ("plain", "html"):
        part = mail.get_body((kind,))
        if part is not None and (text := _decoded(part, encoding)).strip():
            _check(part)
            return text if kind == "plain" else _visible(text)
    for each in mail.walk():
        _check(each)
    return ""


def _check(part: Any) -> None:
    for defect in part.defects:
        if isinstance(defect, _LOSES_TEXT):
            raise ValueError(type(defect).__name__)


def _decoded(part: Any, encoding: str) -> str:
    """Where the mail names no encoding that exists, the user's applies."""
    with suppress(LookupError):
        named = codecs.lookup(part.get_content_charset(encoding)).name
        encoding = encoding if named == "punycode" else named  # No charset, and quadratic to decode.
    return str(part.get_payload(decode=True), encoding, "replace")


def _visible(html: str) -> str:
    if len(html) > limits.ROW_CHARACTERS:
        raise ValueError(f"its HTML is longer than the limit of {limits.ROW_CHARACTERS:,} characters")
    page = _Page()
    page.feed(html + "<br>")  # Not close(), which takes quadratic time on unclosed tags in older Pythons.
    return " ".join("".join(page.parts).split())


class _Page(HTMLParser):
    """What a reader sees, and where the links lead. A tag inside a word does not split it."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)
        self._hidden = tag in ("script", "style")
        if tag == "a":
            self.parts += [f" {value} " for name, value in attrs if name == "href" and value]

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag not in _INLINE_TAGS:
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data)
