"""Classifiers that come down to a table of weights. Their models run without scikit-learn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from tinyspam.contracts import Vector
from tinyspam.errors import RecipeError

from .adapter import Columns, configured, fit


class Linear:
    kind: Any
    refused: Sequence[str] = ()

    def __init__(self, **parameters: Any) -> None:
        self.estimator = configured(self.kind, parameters, self.refused)
        self.bias = 0.0
        self.weights: dict[str, float] = {}

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None:
        columns = Columns.of(vectors)
        with np.errstate(all="ignore"):
            bias, weights = self._line(fit(self.estimator, columns.matrix(vectors), spam))
        if not np.isfinite([bias, *weights]).all():
            raise RecipeError(f"{self.kind.__name__} gave an infinite weight: raise its alpha")
        self.bias = float(bias)
        self.weights = dict(zip(columns.tokens, weights.tolist()))

    def _line(self, fitted: Any) -> tuple[float, Any]:
        return np.ravel(fitted.intercept_)[0], fitted.coef_[0]


class Logistic(Linear):
    kind = LogisticRegression


class Sgd(Linear):
    kind = SGDClassifier


class MultinomialBayes(Linear):
    kind = MultinomialNB

    def _line(self, fitted: Any) -> tuple[float, Any]:
        return _ratio(fitted.class_log_prior_), _ratio(fitted.feature_log_prob_)


class BernoulliBayes(Linear):
    kind = BernoulliNB
    binary = True
    refused = ("binarize",)

    def _line(self, fitted: Any) -> tuple[float, Any]:
        absent = _ratio(np.log1p(-np.exp(fitted.feature_log_prob_)))
        return _ratio(fitted.class_log_prior_) + absent.sum(), _ratio(fitted.feature_log_prob_) - absent


def _ratio(logarithms: Any) -> Any:
    ham, spam = logarithms
    return spam - ham
