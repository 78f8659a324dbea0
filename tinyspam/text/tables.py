"""What the tokenizer knows of Unicode.

It comes from unicode.txt, not from `unicodedata`, which differs between Pythons and is missing from some.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache

from .. import resources

# Folding leaves these flags in the text. They are invisible characters themselves, so no text can forge one.
HIDDEN = "\u200b"  # in place of an invisible character
STYLED = "\u2060"  # before a Latin letter that was mathematical, enclosed, wide and so on
COMBINING = "\u2063"  # before a mark that may join the letter before it

# Scripts that are written without spaces, and the length of their overlapping pieces.
PIECE_LENGTHS = {"han": 2, "kana": 2, "yi": 2, "thai": 3, "lao": 3, "khmer": 3, "myanmar": 3, "tai": 3}

_UNSEEN = "\u2064"
_MOST_REMEMBERED = 30_000
# Filled as text arrives. `translate` reads this twice as fast as a class with `__missing__`.
_folded: defaultdict[int, str] = defaultdict(lambda: _UNSEEN)

_ranges, _folds, _pairs, _cyrillic, _greek, _one_way = (
    resources.read("text", "unicode.txt").decode().split("\n")
)
_starts, _kinds = zip(
    *[(chr(int(start, 16)), kind) for start, kind in (r.split(":") for r in _ranges.split())]
)
_plain_forms = {entry[0]: entry[1:] for entry in _folds.split("\t") if entry}
PAIRS = {entry[:2]: entry[2] for entry in _pairs.split(" ")}
_marks = {pair[1] for pair in PAIRS}.union(map(chr, [*range(0x1161, 0x1176), *range(0x11A8, 0x11C3)]))


def folded(text: str) -> str:
    """`text` with each character in its plain form, and with flags."""
    plain = text.translate(_folded)
    if _UNSEEN not in plain:
        return plain
    forms = {code: _fold(chr(code)) for code in map(ord, set(text))}
    if len(_folded) > _MOST_REMEMBERED:
        _folded.clear()
    _folded.update(forms)
    return text.translate(forms)


@lru_cache(_MOST_REMEMBERED)
def kind(char: str) -> str:
    """The script of a folded character, or else "symbol", "invisible" or "gap"."""
    if char < "\x80":
        return "latin" if char.isalpha() else "gap"
    return str(_kinds[bisect_right(_starts, char) - 1])


@lru_cache(_MOST_REMEMBERED)
def _fold(char: str) -> str:
    plain = _plain_forms.get(char, char)
    if char != plain and len(plain) == 1 and plain.isascii() and plain.isalpha() and char not in "İªº":
        return STYLED + plain
    return "".join(map(_flagged, plain))


def _flagged(char: str) -> str:
    if char.isascii():
        return char
    if char in _marks:
        return COMBINING + char
    # Two spaces, so that a row of emoji is not taken for a spaced-out word.
    return {"invisible": HIDDEN, "gap": " ", "symbol": f"  {char}  "}.get(kind(char), char)


def compose(pair: str) -> str:
    """The single character for a letter and a mark, or else the pair."""
    first, second = ord(pair[0]), ord(pair[-1])
    if 0x1100 <= first < 0x1113 and 0x1161 <= second < 0x1176:
        return chr(0xAC00 + (first - 0x1100) * 588 + (second - 0x1161) * 28)
    if 0xAC00 <= first < 0xD7A4 and (first - 0xAC00) % 28 == 0 and 0x11A8 <= second < 0x11C3:
        return chr(first + second - 0x11A7)
    return PAIRS.get(pair, pair)


def _from_latin(twins: str) -> dict[int, str]:
    return {ord(latin): other for other, latin in map(tuple, reversed(twins.split()))}


TO_LATIN = {ord(pair[0]): pair[1] for pair in f"{_cyrillic} {_greek} {_one_way}".split()}
LOOK_ALIKES = (_from_latin(_cyrillic), _from_latin(_greek), TO_LATIN)
