"""A decision tree, a random forest and gradient boosting: each adds up the leaves that a message reaches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from .adapter import fit
from .opaque import Arrays, Opaque, checked, require

# The name of a fitted tree's array, and its field in a node.
_FIELDS = {
    "children_left": "left_child",
    "children_right": "right_child",
    "feature": "feature",
    "threshold": "threshold",
}
_NO_CHILD = -1
_DOUBT = 1e-4


class _Trees(Opaque):
    def _prepare(self, arrays: Arrays) -> None:
        leaves, sizes = checked(arrays, "leaves", float), checked(arrays, "sizes", int)
        require(len(sizes) and sizes.min() > 0 and sum(sizes.tolist()) == len(leaves), "sizes")
        # How a tree is constructed differs between versions, so scikit-learn makes one to go by.
        blank = DecisionTreeRegressor().fit(self.columns.matrix([{}]), [0]).tree_
        nodes = np.zeros(len(leaves), blank.__getstate__()["nodes"].dtype)
        for name, field in _FIELDS.items():
            nodes[field] = checked(arrays, name, nodes.dtype[field], len(leaves))
        starts = np.cumsum(sizes)[:-1]
        self._trees = [
            self._tree(blank, *each) for each in zip(np.split(nodes, starts), np.split(leaves, starts))
        ]
        self._bias = checked(arrays, "bias", float, 1)

    def _tree(self, blank: Any, nodes: Any, leaves: Any) -> Any:
        (forks,) = np.nonzero(nodes["left_child"] != _NO_CHILD)
        # A child comes after its parent, so every walk ends.
        for children in nodes["left_child"][forks], nodes["right_child"][forks]:
            require(((forks < children) & (children < len(nodes))).all(), "child in a tree")
        features = nodes["feature"][forks]
        require(((features >= 0) & (features < self.columns.width)).all(), "feature in a tree")
        kind, arguments, state = blank.__reduce__()
        tree = kind(*arguments)  # It must be new: a tree that has nodes does not make room for more.
        tree.__setstate__(
            {**state, "node_count": len(nodes), "nodes": nodes, "values": leaves.reshape(-1, 1, 1)}
        )
        return tree

    def _score(self, matrix: csr_matrix) -> Any:
        matrix = matrix.astype(np.float32)
        return self._bias + sum(tree.predict(matrix)[:, 0] for tree in self._trees)


class DecisionTree(_Trees):
    """A leaf holds its share of spam."""

    kind = DecisionTreeClassifier

    def _train(self, matrix: csr_matrix, spam: Any) -> Arrays:
        fitted = fit(self.estimator, matrix, spam)
        trees = getattr(fitted, "estimators_", [fitted])
        return _arrays(trees, scale=1 / len(trees), bias=0)

    def _score(self, matrix: csr_matrix) -> Any:
        share = super()._score(matrix).round(12)
        # An even vote is ham, as in scikit-learn, and a unanimous one is not infinitely sure.
        return logit(np.where(share == 0.5, 0.5 - _DOUBT, share.clip(_DOUBT, 1 - _DOUBT)))


class Forest(DecisionTree):
    kind = RandomForestClassifier


class Boosting(_Trees):
    """A leaf holds a step of the log-odds."""

    kind = GradientBoostingClassifier

    def _train(self, matrix: csr_matrix, spam: Any) -> Arrays:
        fitted = fit(self.estimator, matrix, spam)
        trees, rate, row = fitted.estimators_[:, 0], fitted.learning_rate, matrix[:1]
        start = fitted.decision_function(row)[0] - rate * sum(tree.predict(row)[0] for tree in trees)
        to_log_odds = 2 if fitted.loss == "exponential" else 1
        return _arrays(trees, scale=to_log_odds * rate, bias=to_log_odds * start)


def _arrays(estimators: Sequence[Any], scale: float, bias: float) -> Arrays:
    trees = [estimator.tree_ for estimator in estimators]
    return {
        **{name: np.hstack([getattr(tree, name) for tree in trees]) for name in _FIELDS},
        "leaves": scale * np.hstack([tree.value[:, 0, -1] for tree in trees]),
        "sizes": np.array([tree.node_count for tree in trees]),
        "bias": np.array([bias], float),
    }
