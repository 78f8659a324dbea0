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
    from collections.abc import Collection, Mapping, Sequence
    from typing import Any

    Counts = tuple[Counter[Any], Counter[Any]]  # in ham, in spam

ALPHA = 0.6
MOST_EXTRA = 10  # times that the hardest message is counted again
FLOOR = -3.0  # However friendly a word is, it can offset only so much.
UNIT = 1024  # Integer weights add up to the same bits in any order.


class _Weights(dict):  # type: ignore[type-arg]
    """The weight in UNITs for each (ham, spam) count, were `without` gone from it; worked out on demand."""

    def __init__(self, alpha: float, offset: float, without: tuple[int, int] = (0, 0)) -> None:
        self._alpha, self._offset, self._without = alpha, offset, without

    def __missing__(self, pair: tuple[int, int]) -> int:
        ham, spam = pair[0] - self._without[0], pair[1] - self._without[1]
        weight = 0.0
        if ham + spam > 0 and ham >= 0 and spam >= 0:
            weight = max(log((spam + self._alpha) / (ham + self._alpha)) + self._offset, FLOOR)
        self[pair] = units = round(UNIT * weight)
        return units


def _offset(counts: Counts, alpha: float) -> float:
    """The log-ratio of the two classes' smoothed totals, which is part of every weight."""
    ham, spam = counts
    smoothing = alpha * (len(ham) + len(spam) - sum(map(ham.__contains__, spam))) or 1
    return log((sum(ham.values()) + smoothing) / (sum(spam.values()) + smoothing))


def paired(counts: Counts, tokens: Collection[Any] | None = None) -> dict[Any, tuple[int, int]]:
    """The (ham, spam) count of each of `tokens`, or of all."""
    tokens = {**counts[0], **counts[1]} if tokens is None else tokens
    return dict(zip(tokens, zip(*(map(side.get, tokens, repeat(0)) for side in counts))))


def weights(
    counts: Counts, alpha: float, pairs: Mapping[Any, tuple[int, int]] | None = None
) -> dict[Any, int]:
    """Each token's weight in UNITs. `pairs` saves working out `paired(counts)` again."""
    pairs = pairs or paired(counts)
    return dict(zip(pairs, map(_Weights(alpha, _offset(counts, alpha)).__getitem__, pairs.values())))


def pooled(parts: Sequence[Mapping[str, tuple[int, int]]], alpha: float) -> dict[str, int]:
    """Weights for the sum of several tables of (ham, spam) counts.

    Each token keeps the offset of the parts that it comes from. With the offset of the sum, a part with
    more spam than the others would have all its own words speak for spam.
    """
    terms: dict[str, list[tuple[int, int, float]]] = {}
    for pairs in parts:
        totals = [sum(pair[side] for pair in pairs.values()) + alpha * len(pairs) for side in (0, 1)]
        offset = log((totals[0] or 1) / (totals[1] or 1))
        for token, (ham, spam) in pairs.items():
            terms.setdefault(token, []).append((ham, spam, offset * (ham + spam)))
    found = {}
    for token, rows in terms.items():
        ham_sum, spam_sum, offsets = map(fsum, zip(*rows))
        found[token] = _Weights(alpha, offsets / (ham_sum + spam_sum or 1))[ham_sum, spam_sum]
    return found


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
    offset = _offset(counts, alpha)
    groups: dict[tuple[int, int], list[int]] = {}
    for at, (is_spam, count) in enumerate(zip(spam, times)):
        groups.setdefault((0, count) if is_spam else (count, 0), []).append(at)
    scores = [0.0] * len(rows)
    for without, members in groups.items():
        pairs = paired(counts, set().union(*map(rows.__getitem__, members)))
        weight = dict(
            zip(pairs, map(_Weights(alpha, offset, without).__getitem__, pairs.values()))
        ).__getitem__
        for at in members:
            total: float = sum(map(weight, rows[at]))
            if surplus and surplus[at]:
                total += fsum([weight(token) * value for token, value in surplus[at].items()])
            scores[at] = total / UNIT
    return scores
