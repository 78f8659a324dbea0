"""Support vector classification."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from .adapter import fit
from .linear import Linear
from .opaque import Arrays, Opaque, checked, require

_KERNEL_CELLS = 4_000_000


def svc(**parameters: Any) -> LinearSvc | KernelSvc:
    """With `kernel=linear` the model is a table of weights; with any other it holds support vectors."""
    if parameters.get("kernel") == "precomputed":
        raise ValueError("kernel must be linear, poly, rbf or sigmoid, not 'precomputed'")
    return (LinearSvc if parameters.get("kernel") == "linear" else KernelSvc)(**parameters)


class LinearSvc(Linear):
    kind = SVC
    refused = ("probability",)

    def _line(self, fitted: Any) -> tuple[float, Any]:
        return fitted.intercept_[0], fitted.coef_.toarray()[0]


class KernelSvc(Opaque):
    """score = bias + Σ coefficient × kernel(vector, support vector)."""

    kind = SVC
    refused = ("probability",)

    def _train(self, matrix: csr_matrix, spam: Any) -> Arrays:
        fitted = fit(self.estimator, matrix, spam)
        support = fitted.support_vectors_.tocoo()
        return {
            "bias": fitted.intercept_,
            "gamma": np.array([fitted._gamma], float),
            "coefficients": fitted.dual_coef_.toarray()[0],
            "rows": support.row,
            "columns": support.col,
            "values": support.data,
        }

    def _prepare(self, arrays: Arrays) -> None:
        self._bias = checked(arrays, "bias", float, 1)
        self._coefficients = checked(arrays, "coefficients", float)
        (self._gamma,) = checked(arrays, "gamma", float, 1)
        require(self._gamma >= 0 and len(self._coefficients), "kernel")
        # Given as coordinates, the indices are checked against the shape.
        places = checked(arrays, "rows", int), checked(arrays, "columns", int)
        shape = len(self._coefficients), self.columns.width
        self._support = csr_matrix((checked(arrays, "values", float), places), shape)

    def _score(self, matrix: csr_matrix) -> Any:
        batches = gen_batches(matrix.shape[0], max(1, _KERNEL_CELLS // len(self._coefficients)))
        return self._bias + np.hstack([self._weighted_sums(matrix[rows]) for rows in batches])

    def _weighted_sums(self, matrix: csr_matrix) -> Any:
        options = {"gamma": self._gamma, "degree": self.estimator.degree, "coef0": self.estimator.coef0}
        kernel = pairwise_kernels(matrix, self._support, self.estimator.kernel, filter_params=True, **options)
        # The last bits of a matrix product would depend on the size of the batch.
        return (kernel * self._coefficients).sum(axis=1)
