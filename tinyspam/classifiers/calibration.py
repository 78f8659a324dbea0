"""From scores to probabilities that mean what they say.

    log-odds of spam = slope × score / √n + per_length × √n + intercept

for a message of n tokens: a long message's tokens repeat each other, so each counts for less.
"""

from __future__ import annotations

from collections import Counter
from math import exp, log1p, sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Calibration = tuple[float, float, float]
    Point = tuple[float, float, bool, float]

# A handful of messages can suggest anything, even that spam scores low. So the fit is drawn toward
# "the score is the log-odds", and the slope has a floor.
_PRIOR = (1.0, 0.0, 0.0)
_PRIOR_STRENGTH = (1.0, 1.0, 0.05)
_LEAST_SLOPE = 0.25


def fit(
    scores: Sequence[float],
    lengths: Sequence[float],
    spam: Sequence[bool],
    stands_for: tuple[float, float] = (1, 1),
) -> Calibration:
    """Logistic regression on held-out scores, each standing for so many ham or spam messages."""
    roots = list(map(sqrt, lengths))
    # Close scores share a cell, which makes the fit quick and independent of their order.
    cells = Counter(
        zip(
            [round(8 * score / root) for score, root in zip(scores, roots)],
            [round(3 * r) for r in roots],
            spam,
        )
    )
    points = [(x / 8, r / 3, y, count * stands_for[y]) for (x, r, y), count in sorted(cells.items())]
    fitted = _newton(points, _PRIOR, _PRIOR_STRENGTH)
    if fitted[0] < _LEAST_SLOPE:
        fitted = _newton(points, (_LEAST_SLOPE, 0, 0), (1e12, *_PRIOR_STRENGTH[1:]))
    return round(fitted[0], 4), round(fitted[1], 4), round(fitted[2], 4)


def log_odds(calibration: Calibration, score: float, length: float) -> float:
    slope, per_length, intercept = calibration
    return slope * score / sqrt(length) + per_length * sqrt(length) + intercept


def _newton(points: list[Point], prior: Sequence[float], strength: Sequence[float]) -> Sequence[float]:
    best: Sequence[float] = (0.0, 0.0, 0.0)
    least, step = _loss_and_step(points, best, prior, strength)
    for _ in range(60):
        trial = [value - change for value, change in zip(best, step)]
        if max(map(abs, step)) < 3e-3:
            return trial
        loss, next_step = _loss_and_step(points, trial, prior, strength)
        if loss < least:
            best, least, step = trial, loss, next_step
        else:
            step = [change / 2 for change in step]
    return best


def _loss_and_step(
    points: list[Point], at: Sequence[float], prior: Sequence[float], strength: Sequence[float]
) -> tuple[float, list[float]]:
    a, b, c = at
    ga, gb, gc = (s * (value - p) for value, p, s in zip(at, prior, strength))
    loss = (ga * (a - prior[0]) + gb * (b - prior[1]) + gc * (c - prior[2])) / 2
    aa, bb, cc = strength
    ab = ac = bc = 0.0
    for x, r, spam, count in points:
        margin = a * x + b * r + c if spam else -(a * x + b * r + c)
        if margin > 16:
            continue
        small = exp(-abs(margin))
        loss += count * (log1p(small) + max(-margin, 0))
        wrong = (small if margin > 0 else 1) / (1 + small)
        error = -count * wrong if spam else count * wrong
        bend = count * wrong * (1 - wrong)
        ga, gb, gc = ga + error * x, gb + error * r, gc + error
        aa, ab, ac = aa + bend * x * x, ab + bend * x * r, ac + bend * x
        bb, bc, cc = bb + bend * r * r, bc + bend * r, cc + bend
    # Solve the symmetric 3 × 3 system by its cofactors.
    rows = (
        (bb * cc - bc * bc, ac * bc - ab * cc, ab * bc - ac * bb),
        (ac * bc - ab * cc, aa * cc - ac * ac, ab * ac - aa * bc),
        (ab * bc - ac * bb, ab * ac - aa * bc, aa * bb - ab * ab),
    )
    determinant = aa * rows[0][0] + ab * rows[0][1] + ac * rows[0][2]
    return loss, [(p * ga + q * gb + r * gc) / determinant for p, q, r in rows]
