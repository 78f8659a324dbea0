"""Laying each token's weight over the place in a message that it came from."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from tinyspam import Model
from tinyspam.evaluation import Row

_SHOWN = 600


class Mistake(NamedTuple):
    """`runs` of the text, and `tokens`, are strings with their shares of the log-odds."""

    row: Row
    runs: list[tuple[str, float]]
    tokens: list[tuple[str, float]]
    rule: str | None


def shade(row: Row, model: Model | None) -> Mistake:
    text = " ".join(row.text.split())
    text = text if len(text) <= _SHOWN else text[:_SHOWN] + " …"
    if model is None:
        return Mistake(row, [(text, 0)], [], None)
    why, places = model.explain(row.text), _places(text, model)
    shares = [0.0] * len(text)
    for token, share in why:
        words = [word for word in token.split(" ") if word in places]  # A pair of words shades both.
        for word in words:
            for at in places[word]:
                shares[at] += share / len(words)
    runs = groupby(zip(text, shares), key=lambda pair: pair[1])
    return Mistake(row, [("".join(char for char, _ in run), share) for share, run in runs], why, why.rule)


def _places(text: str, model: Model) -> dict[str, set[int]]:
    """Tokenizers keep no offsets, so each piece between spaces is tokenized alone, and searched."""
    places: dict[str, set[int]] = defaultdict(set)
    for piece in re.finditer(r"\S+", text):
        plain = "".join("0" if char.isdigit() else char.lower()[0] for char in piece[0])
        for token in model.scorer.vector(piece[0]):
            letters = re.escape(token.strip("_") or token)  # "_" marks a piece of a script without spaces.
            if token.isascii() and token.isalnum():
                letters = f"(?<![a-z0]){letters}(?![a-z0])"
            # A stem, a shape or an unmasked word is not spelled out, and stands for the whole piece.
            spans = [found.span() for found in re.finditer(letters, plain)] or [(0, len(plain))]
            for start, end in spans:
                places[token].update(range(piece.start() + start, piece.start() + end))
    return places
