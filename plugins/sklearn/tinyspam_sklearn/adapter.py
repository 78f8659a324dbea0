"""From tinyspam's parameters and vectors to scikit-learn's estimators and sparse matrices."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from tinyspam.contracts import Vector
from tinyspam.errors import RecipeError


def configured(kind: Any, parameters: Mapping[str, Any], refused: Iterable[str] = ()) -> Any:
    """An estimator with those parameters, checked now and not in `fit`. It is seeded unless they say."""
    estimator = kind()
    known = sorted(estimator.get_params().keys() - refused)
    for name in parameters:
        if name not in known:
            raise ValueError(f"no parameter {name!r}; there are {', '.join(known)}")
    if "random_state" in known:
        estimator.set_params(random_state=0)
    estimator.set_params(**parameters)._validate_params()
    return estimator


def fit(estimator: Any, *data: Any, **options: Any) -> Any:
    """Fit it. Parameters that suit neither each other nor the data show only here."""
    try:
        return estimator.fit(*data, **options)
    except ValueError as error:
        reason = " ".join(str(error).split())
        raise RecipeError(f"{type(estimator).__name__} cannot be trained: {reason}") from error


class Columns:
    """A column for each token, in the order given."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = list(tokens)
        self._index = {token: column for column, token in enumerate(tokens)}
        # scikit-learn refuses a matrix without columns.
        self.width = max(1, len(tokens))

    @classmethod
    def of(cls, vectors: Sequence[Vector]) -> Columns:
        return cls(sorted(set(chain.from_iterable(vectors))))

    def matrix(self, vectors: Sequence[Vector]) -> csr_matrix:
        """A row for each vector, without its unknown tokens."""
        columns = np.fromiter(map(self._index.get, chain.from_iterable(vectors), repeat(-1)), np.int32)
        values = np.fromiter(chain.from_iterable(vector.values() for vector in vectors), float)
        rows = np.repeat(np.arange(len(vectors), dtype=np.int32), list(map(len, vectors)))
        known = columns >= 0
        return csr_matrix((values[known], (rows[known], columns[known])), (len(vectors), self.width))
