"""Gaussian naive Bayes, which scikit-learn fits only to dense matrices."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.sparsefuncs import mean_variance_axis

from .adapter import fit
from .opaque import Arrays, Opaque, checked

_CHUNK_COLUMNS = 64
_LEAST_VARIANCE = 1e-30


class GaussianBayes(Opaque):
    """log-odds = bias + Σ linear × value + Σ quadratic × value², so scoring can stay sparse."""

    kind = GaussianNB
    refused = ("priors",)

    def _train(self, matrix: csr_matrix, spam: Any) -> Arrays:
        by_column = matrix.tocsc()
        starts = range(0, matrix.shape[1], _CHUNK_COLUMNS)
        chunks = [_fit_chunk(by_column[:, start : start + _CHUNK_COLUMNS], spam) for start in starts]
        mean = np.hstack([chunk.theta_ for chunk in chunks])
        smoothing = self.estimator.var_smoothing * mean_variance_axis(matrix, 0)[1].max()
        variance = np.hstack([chunk.var_ for chunk in chunks]) + max(smoothing, _LEAST_VARIANCE)
        at_zero = np.log(chunks[0].class_prior_) - (np.log(variance) + mean**2 / variance).sum(axis=1) / 2
        return {
            "bias": np.diff(at_zero),
            "linear": np.diff(mean / variance, axis=0)[0],
            "quadratic": np.diff(-0.5 / variance, axis=0)[0],
        }

    def _prepare(self, arrays: Arrays) -> None:
        self._bias = checked(arrays, "bias", float, 1)
        self._linear = checked(arrays, "linear", float, self.columns.width)
        self._quadratic = checked(arrays, "quadratic", float, self.columns.width)

    def _score(self, matrix: csr_matrix) -> Any:
        return self._bias + matrix @ self._linear + matrix.power(2) @ self._quadratic


def _fit_chunk(chunk: Any, spam: Any) -> GaussianNB:
    """Fit a few columns apart from the rest. One weighted row stands for all of a class's empty rows."""
    rows, places = np.unique(chunk.indices, return_inverse=True)
    dense = np.zeros((len(rows) + 2, chunk.shape[1]))
    dense[places, chunk.tocoo().col] = chunk.data
    empty = np.bincount(spam) - np.bincount(spam[rows], minlength=2)
    labels, weights = np.append(spam[rows], [False, True]), np.append(np.ones(len(rows)), empty)
    return fit(GaussianNB(var_smoothing=0), dense, labels, sample_weight=weights)
