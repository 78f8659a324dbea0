"""JSON Lines and JSON arrays, both streamed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, Optional, Union

from .. import limits
from ..errors import CorpusError
from .columns import choose
from .record import Layout, Record
from .source import Source

Item = tuple[Union[int, str], Any, Optional[str]]  # Its place, its value, and what is wrong with it.

_decode = json.JSONDecoder().raw_decode
_next_mark = re.compile(r"\S").search
_TOO_DEEP = f"nested deeper than the limit of {limits.JSON_DEPTH} levels."


def read_json(source: Source, pieces: Iterator[str] | None = None) -> Iterator[Record]:
    start, pieces = source.sample(pieces or source.pieces(), str, 1)
    opening = "".join(start).strip()
    if opening == "{":
        raise CorpusError(
            f"{source.name} is one JSON object. Give an array of messages, or one on each line."
        )
    items = (_array if re.match(r'\[\s*([]{"]|$)', opening) else _lines)(source, pieces)
    head, items = source.sample(items, str, 1)
    first = head[0][1] if head and isinstance(head[0][1], dict) else {}
    # With the usual key nothing is read ahead, so a pipe is answered as it fills.
    if "text" not in first or source.needs_labels:
        head, items = source.sample(items, str)
    objects = [value for _, value, _ in head if isinstance(value, dict)]
    text_key, label_key = "text", None
    if names := list(dict.fromkeys(name for value in objects for name in value))[:1000]:
        table = [[_cell(value.get(name)) for name in names] for value in objects]
        label_at, text_at = choose(source, names, table)
        text_key, label_key = names[text_at], None if label_at is None else names[label_at]
    layout = Layout(source.name, None, text_key)
    for position, value, problem in items:
        if not isinstance(value, dict):
            problem = problem or (None if isinstance(value, str) else "neither a JSON object nor a string.")
            value = {text_key: "" if problem else value}
        text, label = value.get(text_key), value.get(label_key)
        if not isinstance(text, str):
            text, problem = "", f"no string under {text_key[:40]!r}."
        yield Record(text, None if label is None else str(label), layout, position, value, problem)


def _cell(value: object) -> str:
    return str(value) if isinstance(value, (str, int, float)) else ""


def _lines(source: Source, pieces: Iterator[str]) -> Iterator[Item]:
    for number, line in source.lines(pieces):
        if line := line.strip():
            try:
                value, end = _decode(line)
                if end < len(line):
                    raise ValueError("Extra data")
            except (ValueError, RecursionError) as error:
                yield number, None, _problem(error)
            else:
                yield (number, None, _TOO_DEEP) if _too_deep(value, line) else (number, value, None)


def _array(source: Source, pieces: Iterator[str]) -> Iterator[Item]:
    text, at, count, expected = "", 0, 0, "["

    def read_more() -> bool:
        # Doubling what is held keeps the retries on a long item linear.
        nonlocal text, at
        parts, wanted = [text[at:]], max(len(text) - at, 1 << 16)
        while wanted > 0 and (piece := next(pieces, None)) is not None:
            parts.append(piece)
            wanted -= len(piece)
        text, at = "".join(parts), 0
        return len(parts) > 1

    while True:
        found = _next_mark(text, at)
        if found is None:
            at = len(text)
            if read_more():
                continue
            if expected:
                raise CorpusError(f"{source.name}: the JSON array is cut short after item {count}.")
            return
        at, mark = found.start(), found[0]
        if mark in "[,]" and mark in expected:
            at, expected = at + 1, {"[": "item]", ",": "item", "]": ""}[mark]
        elif not expected.startswith("item"):
            raise CorpusError(f"{source.name}, after item {count}: not JSON (unexpected {mark!r}).")
        else:
            try:
                value, end = _decode(text, at)
            except (ValueError, RecursionError) as error:
                if len(text) - at <= limits.ROW_CHARACTERS and read_more():
                    continue
                if len(text) - at > limits.ROW_CHARACTERS and _ran_out(error, text):
                    raise source.too_long(f"item {count + 1}") from None
                raise CorpusError(f"{source.name}, item {count + 1}: {_problem(error)}") from None
            count += 1
            if end - at > limits.ROW_CHARACTERS:
                raise source.too_long(f"item {count}")
            deep = _too_deep(value, text[at:end])
            yield f"item {count}", None if deep else value, _TOO_DEEP if deep else None
            at, expected = end, ",]"


def _ran_out(error: Exception, text: str) -> bool:
    return "Unterminated" in str(error) or getattr(error, "pos", 0) > len(text) - 10


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return f"not JSON ({str(getattr(error, 'msg', error)).removesuffix(' at')})."


def _too_deep(value: Any, written: str) -> bool:
    if "[" not in written and written.rfind("{") <= 0:
        return False
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        containers = [item for item in level if isinstance(item, (dict, list))]
        if not containers:
            return False
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
    return True
