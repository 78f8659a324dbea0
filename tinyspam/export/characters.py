"""The tokenizer's Unicode tables, pruned. A module answers `unsure` to a character that was left out."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ..text import tables

_PAGE = 128
_NO_SCRIPT = ("gap", "symbol", "invisible")
# Western and Central European letters, punctuation, currencies, arrows, dingbats and emoji.
_EVERYDAY = [
    *[(0x80, 0x180), (0x218, 0x21C), (0x2000, 0x2070), (0x20A0, 0x20D0), (0x20E3, 0x20E4), (0x2116, 0x2117)],
    *[(0x2122, 0x2123), (0x2190, 0x2200), (0x2300, 0x2400), (0x2500, 0x2776), (0x2794, 0x27C0)],
    *[(0x2B00, 0x2B60), (0xFE00, 0xFE10), (0xFEFF, 0xFF00), (0xFFFC, 0xFFFE), (0x1F000, 0x1F100)],
    *[(ord(char), ord(char) + 1) for char in "℃≈≠。【】！（），：？"],
    *[(0x1F191, 0x1F19B), (0x1F1E6, 0x1F200), (0x1F300, 0x1FB00), (0xE0000, 0xE0080)],
]
_EAST_ASIAN = [
    (0x3000, 0x3040),
    (0x33A1, 0x33A2),
    (0xFF01, 0xFF5F),
    (0xFFE0, 0xFFE7),
]  # Punctuation and wide forms.


class Characters(NamedTuple):
    about: str
    values: dict[str, Any]
    rewrites: dict[str, str]


def choices(scripts: Collection[str], words: Collection[str]) -> Iterator[Characters]:
    """Tables for a model of these scripts and words, from the largest to the smallest."""
    own = {"latin", *scripts}
    named = ", ".join(sorted(own)) + ". Any other character gives unsure"
    letters = {char for char in set("".join(words)) if char > "\x7f" and tables.kind(char) in scripts}
    pages = {ord(char) // _PAGE * _PAGE for char in letters if char < "\u3100"}
    blocks = _EVERYDAY + [(page, page + _PAGE) for page in pages]
    blocks += _EAST_ASIAN if own & {"han", "kana", "hangul"} else []

    def in_own_scripts(char: str) -> bool:
        return all(tables.kind(c) in (*own, *_NO_SCRIPT) for c in tables._plain_forms.get(char, char))

    def everyday(char: str) -> bool:
        if any(start <= ord(char) < end for start, end in blocks):
            return in_own_scripts(char)
        return char not in tables._plain_forms and tables.kind(char) in own - {"latin"}

    # Between two edges, all characters are treated alike.
    edges = {ord(char) + step for char in (*tables._plain_forms, *tables._marks) for step in (0, 1)}
    edges.update(map(ord, tables._starts), *blocks)
    firsts = list(map(chr, sorted(edges)))
    yield _pruned("all of Unicode", firsts, lambda char: True, scripts)
    yield _pruned(f"symbols and all letters of: {named}", firsts, in_own_scripts, scripts)
    yield _pruned(f"everyday symbols and letters of: {named}", firsts, everyday, scripts)


def _pruned(about: str, edges: list[str], keeps: Callable[[str], bool], known: Collection[str]) -> Characters:
    kept = set(filter(keeps, edges))
    folds = {char: plain for char, plain in tables._plain_forms.items() if char in kept}
    # The kind of a folded character is never asked for, so it can join any range.
    results = set("".join(folds.values()))
    kinds = [(c, tables.kind(c) if c in kept else "") for c in edges if c not in folds or c in results]
    ranges = [next(run) for _, run in groupby(kinds, key=lambda pair: pair[1])]
    names = sorted({name for _, name in ranges if name})
    marks = "".join(sorted(tables._marks & kept))
    composed = {pair: char for pair, char in tables.PAIRS.items() if pair[1] in marks and keeps(pair[0])}
    values = {
        "READS_UNKNOWN_SCRIPTS": not {"latin", *names} <= {*known, *_NO_SCRIPT},
        "SCRIPTS": tuple(sorted(known)) or ("none",),
        "KIND_NAMES": tuple(names),
        "STARTS": "".join(start for start, _ in ranges),
        "KINDS": "".join(chr(35 + names.index(name)) if name else "!" for _, name in ranges),
        "FOLDS": _entries(folds),
        "COMPOSED": _entries(composed),
        "TWINS": tuple(_entries({chr(code): c for code, c in twins.items()}) for twins in tables.LOOK_ALIKES),
        "_marks": marks,
    }
    rewrites = {}
    if not marks:
        rewrites.update({"COMBINING not in text": "True", "char in _marks": "False"})
    if not any("\u0340" <= char < "\u05c0" for char in kept):
        rewrites["_is_mixed(plain)"] = "False"
    if not tables.PIECE_LENGTHS.keys() & names:
        rewrites["scripts.split"] = "str.split"
    return Characters(about, values, rewrites)


def _entries(table: dict[str, str]) -> str:
    return "".join(f"|{key}{value}" for key, value in table.items()) + "|"
