"""scikit-learn's classifiers as tinyspam stages, and tinyspam as a scikit-learn classifier."""

from .estimator import TinyspamClassifier

__all__ = ["TinyspamClassifier"]
