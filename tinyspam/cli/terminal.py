"""Printing for people and for programs, such that no message's text can drive a terminal. For plugins too."""

from __future__ import annotations

import io
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, TextIO

_STYLES = {"spam": 31, "ham": 32, "unsure": 33, "heading": 1}
_HARMLESS = "\xa0\u200c\u200d\u3000"  # Spaces and joiners that ordinary writing needs.
_WIDE = (
    "[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6"
    "⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕🆎🆑-🆚"
    "\U0001f200-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7f0\U0001f90c-\U0001faff\U00020000-\U0003fffd]"
)
_SPACING_SIGNS = (
    0x03,
    0x3E,
    0x3F,
    0x40,
    0x49,
    0x4A,
    0x4B,
    0x4C,
)  # Their places in each Indian script's block.
_progress_width = 0


class Styled(str):
    """Text that `paint` has already made printable."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def prepare(encoding: str | None = None) -> None:
    """Have standard output escape the characters that its encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def printable(text: str) -> str:
    """`text` on one line, with controls, bidi marks and whatever the console lacks written as escapes."""
    if not text.isprintable():
        text = "".join([c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text])
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def width(text: str) -> int:
    """The columns that printable or painted text takes."""
    return sum(map(_columns, re.sub("\x1b\\[\\d+m", "", text)))


def _columns(char: str) -> int:
    if not char.isascii() and re.match(_WIDE, char):
        return 2
    if char <= "\xff" or ("\u0900" <= char < "\u0d80" and ord(char) % 128 in _SPACING_SIGNS):
        return 1
    # Without unicodedata: a mark is what can go on in a name, yet is no letter or digit.
    return 0 if char in "\u200c\u200d" or (("a" + char).isidentifier() and not char.isalnum()) else 1


def shorten(text: str, columns: int) -> str:
    """The printable start of `text` that fits in `columns`."""
    shown = printable(" ".join(text[: 4 * columns].split()))
    if width(shown) <= columns and len(text) <= 4 * columns:
        return shown
    used = 0
    return "".join(char for char in shown if (used := used + _columns(char)) <= columns - 3) + "..."


def paint(text: str, style: str) -> Styled:
    """Printable `text`, in the style of "ham", "unsure", "spam" or "heading" where colour is welcome."""
    able = os.environ.get("TERM", "dumb" if os.name == "nt" else "") != "dumb" or "WT_SESSION" in os.environ
    if able and is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"):
        return Styled(f"\x1b[{_STYLES[style]}m{printable(text)}\x1b[0m")
    return Styled(printable(text))


def table(rows: Iterable[Sequence[object]], align: str, header: Sequence[str] = ()) -> list[str]:
    """Aligned, printable lines. `align` has a "<" or a ">" for each column."""
    cells = [[cell if isinstance(cell, Styled) else printable(str(cell)) for cell in row] for row in rows]
    if header:
        cells.insert(0, [paint(name, "heading") for name in header])
    padded = []
    for column, side in zip(zip(*cells), align):
        sizes = list(map(width, column))
        most = max(sizes)
        gaps = [" " * (most - size) for size in sizes]
        padded.append([cell + gap if side == "<" else gap + cell for cell, gap in zip(column, gaps)])
    return ["  ".join(row).rstrip(" ") for row in zip(*padded)]


def probability(value: float, cutoffs: Sequence[float]) -> str:
    """With four decimals, or with all where rounding would carry it across a cut-off."""
    text = f"{value:.4f}"
    return text if all((float(text) < cutoff) == (value < cutoff) for cutoff in cutoffs) else repr(value)


def figure(value: float | None, form: str = ".2%") -> str:
    return "n/a" if value is None else format(value, form)


def bands(cutoffs: Sequence[float]) -> str:
    return f"ham below {cutoffs[0]}, spam from {cutoffs[1]}"


def report(as_json: bool, data: Any, lines: Iterable[str]) -> None:
    """Print a result: `data` as JSON, or else `lines`, which must be printable."""
    import json

    progress("")
    print(json.dumps(data, indent=2) if as_json else "\n".join(lines), flush=True)


def note(text: str) -> None:
    """One line on standard error."""
    progress("")
    _tell(f"tinyspam: {printable(text)}\n")


def progress(text: str) -> None:
    """A line on a terminal's standard error, which the next one replaces; "" clears it."""
    global _progress_width
    if (text or _progress_width) and is_terminal(sys.stderr):
        shown = shorten(text, 70)
        _tell(f"\r{' ' * _progress_width}\r{shown}")
        _progress_width = width(shown)


def _tell(text: str) -> None:
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except (AttributeError, OSError):  # It is closed or full, and the exit status must still come out.
        pass
