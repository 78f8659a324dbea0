"""The `sms` tokenizer, and its fast road for messages that need none of the rules."""

from __future__ import annotations

from .rules import OUTLINE, SHAPES, WORDS, analyse, pairs, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def _with(table: bytes, changes: dict[str, str]) -> bytes:
    changed = bytearray(table)
    for old, new in changes.items():
        changed[ord(old)] = ord(new)
    return bytes(changed)


# An outline in which "!" shows where a link or an HTML entity may be.
_SIGNS = _with(OUTLINE, {"/": "!", "&": "!"})
_END = {"\0": "\0"}
_BATCH_SIGNS, _BATCH_WORDS, _BATCH_SHAPES = _with(_SIGNS, _END), _with(WORDS, _END), _with(SHAPES, _END)


class SmsTokenizer:
    """Lower-case words of any script, the shapes of numbers, symbols, and markers for links and disguises.

    `context` adds each pair of neighbouring words and each word's shape, such as `X___,` for `Mary,`.

    >>> SmsTokenizer()("WIN £500 fr3e: bit.ly/x")
    ['win', '£', '000', 'free', 'bit', 'ly', 'x', '<disguised>', '<link>']
    """

    revision = 1

    def __init__(self, context: bool = False) -> None:
        if not isinstance(context, bool):
            raise ValueError(f"context must be true or false, not {context!r}")
        self.context = context

    def __call__(self, text: str) -> list[str]:
        words, markers, shapes = analyse(text, self.context)
        return words + markers + pairs(words) + shapes.split() if self.context else words + markers

    def many(self, texts: Sequence[str]) -> Iterator[list[str]]:
        joined = join(texts)
        lines = plain_lines(joined)
        if not self.context:
            return (line.split() or self(text) for text, line in zip(texts, lines))
        return (
            words + pairs(words) + shapes.split() if (words := line.split()) else self(text)
            for text, line, shapes in zip(texts, lines, shape_lines(joined))
        )


def plain_line(text: str) -> str:
    """The words of a message that needs no rule, between spaces; for any other, nothing."""
    if not text.isascii():
        return ""
    data = f" {text} ".encode()
    signs = data.translate(_SIGNS).decode()
    if "!" in signs or "a3" in signs or " a a a " in signs or "  a  " in signs:
        return ""
    return spell(data, WORDS)


def join(texts: Sequence[str]) -> bytes:
    """The ASCII texts between NULs, so that a few passes serve them all. Any other is left empty."""
    return " \0 ".join(
        ["", *[text if text.isascii() and "\0" not in text else "" for text in texts], ""]
    ).encode()


def plain_lines(joined: bytes) -> list[str]:
    """`plain_line` of each text."""
    lines = spell(joined, _BATCH_WORDS).split("\0")
    signs = joined.translate(_BATCH_SIGNS)
    for sign in b" a a a ", b"  a  ", b"a3", b"!":
        line, end = len(lines) - 1, len(signs)
        while (found := signs.rfind(sign, 0, end)) >= 0:  # For these signs, faster than `find`.
            line -= signs.count(0, found, end)
            end = found
            if signs[found - 1 : found + 3] != b" a3 ":  # Such as b4, which is no leetspeak.
                lines[line] = ""
    return lines[1:-1]


def shape_lines(joined: bytes) -> list[str]:
    """The shapes of the words of `plain_lines`."""
    return joined.translate(_BATCH_SHAPES).decode().split("\0")[1:-1]
