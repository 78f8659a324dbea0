"""The numbers behind the charts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from tinyspam.evaluation import Row

_BINS = 10


class Bin(NamedTuple):
    said: float  # The mean probability.
    spam: int
    size: int


def precision_recall(rows: Sequence[Row]) -> list[tuple[float, float]]:
    """`(recall, precision)` at each cut-off, from the strictest. Empty unless both labels occur."""
    spam = sum(row.label == "spam" for row in rows)
    if not 0 < spam < len(rows):
        return []
    points, caught, blocked = [], 0, 0
    for _, tied in groupby(sorted(rows, key=lambda row: -row.probability), key=lambda row: row.probability):
        labels = [row.label for row in tied]
        caught, blocked = caught + labels.count("spam"), blocked + len(labels)
        points.append((caught / spam, caught / blocked))
    return points


def average_precision(rows: Sequence[Row]) -> float | None:
    points = precision_recall(rows)
    steps = zip([(0.0, 1.0), *points], points)
    return fsum((recall - before) * height for (before, _), (recall, height) in steps) if points else None


def reliability(rows: Sequence[Row]) -> list[Bin]:
    """The messages in each tenth of the probabilities that holds any."""
    tenths: list[list[Row]] = [[] for _ in range(_BINS)]
    for row in rows:
        tenths[min(int(row.probability * _BINS), _BINS - 1)].append(row)
    return [
        Bin(fsum(r.probability for r in held) / len(held), sum(r.label == "spam" for r in held), len(held))
        for held in filter(None, tenths)
    ]


def calibration_error(rows: Sequence[Row]) -> float:
    return fsum(abs(said * size - spam) for said, spam, size in reliability(rows)) / len(rows)
