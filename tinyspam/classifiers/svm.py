"""A linear support vector machine, blended with naive Bayes."""

from __future__ import annotations

from collections import Counter
from itertools import chain, compress
from math import fsum, sqrt
from random import Random

from ..text.rules import is_word, parts
from . import calibration, emphasis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..contracts import Vector

_MARGIN_IN_LOG_ODDS = 5
_UNIT = 2**20
_PASSES = (True, True, False, False, False, True, False, False)  # over all rows, or those near the margin
_ALPHA, _MOST_EXTRA = 0.15, 4  # Among this many features, naive Bayes needs less smoothing and emphasis.
_PART_IMPORTANCE = 0.4  # A word has several parts, which should not outvote it.


class LinearSvm:
    """Minimises ½‖w‖² + cost × Σ max(0, 1 − y w·x)² by coordinate descent on the dual.

    Each value in x is scaled by the root of its token's naive Bayes log-ratio, and by one over the vector's
    length. `blend` is the share of naive Bayes in the final weights: the two make different mistakes.
    With `subwords`, the runs of four characters in each word are features too. A known word's weight
    includes theirs, so only an unknown word needs taking apart.
    """

    def __init__(self, cost: float = 4, blend: float = 0.5, subwords: bool = True) -> None:
        for name, value, low, high in ("cost", cost, 0.001, 1000), ("blend", blend, 0, 1):
            if isinstance(value, bool) or not isinstance(value, (int, float)) or not low <= value <= high:
                raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")
        if not isinstance(subwords, bool):
            raise ValueError(f"subwords must be true or false, not {subwords!r}")
        self.cost, self.blend, self.subwords = cost, blend, subwords
        self.bias = 0.0
        self.weights: dict[str, float] = {}
        self.held_out: list[float] = []  # each row's score, as if it had been left out

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None:
        rows = _Rows(vectors, self.subwords)
        ham = [not is_spam for is_spam in spam]
        counts = (
            Counter(chain.from_iterable(compress(rows.features, ham))),
            Counter(chain.from_iterable(compress(rows.features, spam))),
        )
        ratios = emphasis.weights(counts, _ALPHA)
        importance = [
            abs(ratios[feature]) * (1 if feature < rows.first_part else _PART_IMPORTANCE) // 16.0
            for feature in range(len(rows.names))
        ]
        svm, intercept, svm_scores = _descend(rows, spam, importance, self.cost)

        bayes_scores = emphasis.emphasise(
            counts, rows.features, spam, rows.lengths, _ALPHA, _MOST_EXTRA, surplus=rows.surplus
        )
        fitted = calibration.fit(bayes_scores, rows.lengths, spam)
        bayes = emphasis.weights(counts, _ALPHA)

        of_svm, of_bayes = (1 - self.blend) * _MARGIN_IN_LOG_ODDS, self.blend * fitted[0]
        blended = [of_svm * w + of_bayes * bayes[feature] / emphasis.UNIT for feature, w in enumerate(svm)]
        typical = fsum(rows.lengths) / len(vectors)
        self.bias = sqrt(typical) * (
            of_svm * intercept + self.blend * calibration.log_odds(fitted, 0, typical)
        )
        self.held_out = [self.bias + of_svm * s + of_bayes * b for s, b in zip(svm_scores, bayes_scores)]
        self.weights = dict(zip(rows.names, blended))
        for word, its_parts in rows.parts.items():
            self.weights[word] += fsum([blended[part] for part in its_parts])


class _Rows:
    """Vectors as lists of feature numbers. Most values are 1, so only the `surplus` over 1 is kept."""

    def __init__(self, vectors: Sequence[Vector], subwords: bool) -> None:
        kept = list(set().union(*vectors))
        numbers = {token: number for number, token in enumerate(kept)}
        self.first_part = len(numbers)
        self.parts = {
            word: [numbers.setdefault(part, len(numbers)) for part in parts(word)]
            for word in kept
            if subwords and is_word(word)
        }
        self.names = list(numbers)
        self.features: list[list[int]] = []
        self.surplus: list[dict[int, float]] = []
        self.lengths: list[float] = []
        for vector in vectors:
            values = dict(zip(map(numbers.__getitem__, vector), vector.values()))
            for word in sorted(filter(self.parts.__contains__, vector)):
                value = vector[word]
                for part in self.parts[word]:
                    values[part] = values.get(part, 0) + value
            self.features.append(list(values))
            self.surplus.append({feature: value - 1 for feature, value in values.items() if value != 1})
            self.lengths.append(fsum([value * value for value in vector.values()]) or 1)


def _descend(
    rows: _Rows, spam: Sequence[bool], importance: list[float], cost: float
) -> tuple[list[float], float, list[float]]:
    """The weights, the intercept, and each row's held-out score.

    Weights are kept as whole numbers, whose sums do not depend on the order or on the Python.
    """
    roots = list(map(sqrt, rows.lengths))
    squares = [
        (sum(map(importance.__getitem__, row)) + fsum([importance[f] * v * (v + 2) for f, v in more.items()]))
        / n
        for row, more, n in zip(rows.features, rows.surplus, rows.lengths)
    ]
    mean = fsum(squares) / len(squares) or 1
    weights = [0.0] * len(importance)
    weight_of = weights.__getitem__
    to_score = 1 / (_UNIT * mean)
    softness = 1 / (2 * cost)
    duals = [0.0] * len(roots)
    scores = [0.0] * len(roots)
    intercept = 0.0
    near = order = list(range(len(roots)))
    shuffle = Random(0).shuffle
    for whole in _PASSES:
        visiting, near = order if whole else near, []
        shuffle(visiting)
        for at in visiting:
            row, more, sign = rows.features[at], rows.surplus[at], 1 if spam[at] else -1
            total = sum(map(weight_of, row))
            if more:
                total += fsum([weights[feature] * value for feature, value in more.items()])
            score = total * to_score / roots[at]
            # Without its own pull on the weights, this is nearly what a row would score if left out.
            scores[at] = score - sign * duals[at] * squares[at] / mean
            gradient = sign * (score + intercept) - 1 + softness * duals[at]
            change = max(-gradient / (squares[at] / mean + 1 + softness), -duals[at])
            if duals[at] or gradient < 0.2:
                near.append(at)
            if abs(change) > 0.003:
                duals[at] += change
                intercept += sign * change
                step = float(round(sign * change * _UNIT / roots[at]))
                for feature in row:
                    weights[feature] += step * importance[feature]
                for feature, value in more.items():
                    weights[feature] += round(step * importance[feature] * value)
    return [weight * to_score for weight in weights], intercept, [s * root for s, root in zip(scores, roots)]
