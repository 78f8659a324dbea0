"""Multinomial naive Bayes that counts its hard messages several times.

Counts give every message's leave-one-out score almost for free. A message that the others judge
wrongly, or only just rightly, is counted again, which buys much of what a slower classifier would.
The result is still counts, so it can be merged.
"""

from __future__ import annotations

from itertools import chain, repeat
from math import fsum, log, tanh

from . import calibration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections import Counter
    from collections.abc import Collection, Hashable, Mapping, Sequence
    from typing import Any

    Counts = tuple[Counter[Any], Counter[Any]]  # in ham, in spam

ALPHA = 0.6
MOST_EXTRA = 10  # times that the hardest message is counted again
FLOOR = -3.0  # However friendly a word is, it can offset only so much.
UNIT = 1024  # Integer weights add up to the same bits in any order.


class Weights(dict):  # type: ignore[type-arg]
    """Each token's weight in UNITs, worked out on demand, as if `without` (ham, spam) counts were gone."""

    def __init__(
        self, counts: Counts, alpha: float, offset: float, without: tuple[int, int] = (0, 0)
    ) -> None:
        self._terms = counts[0].get, counts[1].get, *without, alpha, offset

    def __missing__(self, token: Hashable) -> int:
        in_ham, in_spam, less_ham, less_spam, alpha, offset = self._terms
        ham, spam = in_ham(token, 0) - less_ham, in_spam(token, 0) - less_spam
        weight = 0
        if ham + spam > 0 and ham >= 0 and spam >= 0:
            exact = log((spam + alpha) / (ham + alpha)) + offset
            weight = round(UNIT * (exact if exact > FLOOR else FLOOR))
        self[token] = weight
        return weight


def offset(counts: Counts, alpha: float) -> float:
    """The log-ratio of the two classes' smoothed totals, which is part of every weight."""
    smoothing = alpha * len(counts[0].keys() | counts[1].keys()) or 1
    return log((sum(counts[0].values()) + smoothing) / (sum(counts[1].values()) + smoothing))


def weights(counts: Counts, alpha: float) -> dict[Any, int]:
    table = Weights(counts, alpha, offset(counts, alpha))
    return {token: table[token] for token in chain(*counts)}


def emphasise(
    counts: Counts,
    rows: Sequence[Collection[Any]],
    spam: Sequence[bool],
    lengths: Sequence[float],
    alpha: float,
    most_extra: int = MOST_EXTRA,
    stands_for: tuple[float, float] = (1, 1),
    surplus: Sequence[Mapping[Any, float]] = (),
) -> list[float]:
    """Add the hard ones of `rows`, which were each counted once, to `counts`. Returns held-out scores.

    Where a token's value in a row is not 1, `surplus` holds the difference.
    """
    scores = _held_out(counts, rows, spam, [1] * len(rows), alpha, surplus)
    fitted = calibration.fit(scores, lengths, spam, stands_for)
    times = []
    for row, is_spam, score, length in zip(rows, spam, scores, lengths):
        margin = calibration.log_odds(fitted, score, length) * (1 if is_spam else -1)
        extra = round(most_extra * (1 - tanh(margin / 4)) / 2)
        times.append(1 + extra)
        if extra:
            counts[is_spam].update(chain.from_iterable(repeat(row, extra)))
    return _held_out(counts, rows, spam, times, alpha, surplus)


def _held_out(
    counts: Counts,
    rows: Sequence[Collection[Any]],
    spam: Sequence[bool],
    times: Sequence[int],
    alpha: float,
    surplus: Sequence[Mapping[Any, float]],
) -> list[float]:
    shift = offset(counts, alpha)
    tables = {
        (is_spam, count): Weights(counts, alpha, shift, (0, count) if is_spam else (count, 0)).__getitem__
        for is_spam, count in set(zip(spam, times))
    }
    lookups = list(map(tables.__getitem__, zip(spam, times)))
    scores = [sum(map(lookup, row)) / UNIT for lookup, row in zip(lookups, rows)]
    for at, more in enumerate(surplus):
        if more:
            scores[at] += fsum([lookups[at](token) * value for token, value in more.items()]) / UNIT
    return scores
