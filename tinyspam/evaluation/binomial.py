"""Exact (Clopper-Pearson) bounds on a rate, from `hits` in `trials`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, islice
from math import exp, lgamma, log, log1p


def at_most(trials: int, rate: float, start: int = 0) -> Iterator[float]:
    """The chance of at most `start` hits, then of `start + 1`, and so on. Fewer hits count as impossible."""
    whole, hit, miss = lgamma(trials + 1), log(rate), log1p(-rate)
    return accumulate(
        exp(whole - lgamma(k + 1) - lgamma(trials - k + 1) + k * hit + (trials - k) * miss)
        for k in range(start, trials + 1)
    )


def upper_bound(hits: int, trials: int, confidence: float) -> float:
    """The rate at which so few hits have a chance of 1 - `confidence`, which must be below a half."""
    low, high = hits / trials, 1.0
    start = max(0, hits - 10 * int(hits**0.5) - 10)  # Ten deviations down, the terms no longer add anything.
    while high - low > 1e-9 * high:
        rate = (low + high) / 2
        chance = next(islice(at_most(trials, rate, start), hits - start, None))
        low, high = (rate, high) if chance > 1 - confidence else (low, rate)
    return high


def interval(hits: int, trials: int) -> tuple[float, float]:
    """Two-sided, at 95%."""
    return 1 - upper_bound(trials - hits, trials, 0.975), upper_bound(hits, trials, 0.975)
