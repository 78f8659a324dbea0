"""scikit-learn's stop words and its TF-IDF."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from tinyspam.vectors.counts import count

from .adapter import configured, fit

_TAKEN = {"binary", "max_df", "max_features", "min_df", "norm", "smooth_idf", "sublinear_tf", "use_idf"}


def english() -> frozenset[str]:
    return frozenset(ENGLISH_STOP_WORDS)


class TfIdf:
    """`TfidfVectorizer`, without the parameters that make tokens: earlier stages have done that."""

    def __init__(self, **parameters: Any) -> None:
        refused = TfidfVectorizer().get_params().keys() - _TAKEN
        self.estimator = configured(TfidfVectorizer, parameters, refused).set_params(analyzer=list)
        self.idf: dict[str, float] = {}

    def fit(self, documents: Sequence[Sequence[str]], spam: Sequence[bool]) -> None:
        fitted = fit(self.estimator, documents)
        tokens = fitted.get_feature_names_out().tolist()
        self.idf = dict(
            zip(tokens, fitted.idf_.round(12).tolist() if fitted.use_idf else [1.0] * len(tokens))
        )

    def transform(self, tokens: Sequence[str]) -> dict[str, float]:
        # The estimator's own transform spends far longer checking its input than weighing one message.
        options, idf = self.estimator, self.idf
        counts = dict.fromkeys(tokens, 1.0) if options.binary else count(tokens)
        vector = {
            token: (1 + math.log(times) if options.sublinear_tf else times) * idf[token]
            for token, times in counts.items()
            if token in idf
        }
        if options.norm is None:
            return vector
        length = math.fsum(vector.values()) if options.norm == "l1" else math.hypot(*vector.values())
        return {token: value / length for token, value in vector.items()}

    def state(self) -> dict[str, float]:
        return self.idf

    def restore(self, state: Any) -> None:
        if not isinstance(state, dict) or not all(1 <= idf < 100 for idf in state.values()):
            raise ValueError("the state of sklearn-tfidf must give each token's idf")
        self.idf = state
