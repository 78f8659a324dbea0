"""tinyspam as a scikit-learn classifier."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

import tinyspam
from tinyspam.corpus.labels import Labels, plain


class TinyspamClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes raw messages, and the parameters of `tinyspam.train`. After `fit`, `model_` is the model.

    Labels may have any spelling that `tinyspam.read` knows, such as ham and spam, or 0 and 1.
    `predict` gives the likelier class; `model_.classify` applies the cut-offs and can say "unsure".
    """

    def __init__(
        self,
        preset: str = "default",
        *,
        tokenizer: str | None = None,
        stemmer: str | None = None,
        stopwords: str | None = None,
        vectorizer: str | None = None,
        classifier: str | None = None,
    ) -> None:
        self.preset = preset
        self.tokenizer = tokenizer
        self.stemmer = stemmer
        self.stopwords = stopwords
        self.vectorizer = vectorizer
        self.classifier = classifier

    def fit(self, X: Iterable[str], y: Any) -> TinyspamClassifier:
        texts = _texts(X)
        classes, indices = np.unique(column_or_1d(y), return_inverse=True)
        check_consistent_length(texts, indices)
        labels = [Labels({}).get(plain(each), "") for each in classes]
        if sorted(labels) != ["ham", "spam"]:
            raise ValueError(f"y must hold one label for ham and one for spam, not {classes[:5].tolist()}")
        self.model_ = tinyspam.train(zip((labels[index] for index in indices), texts), **self.get_params())
        self.classes_ = classes
        self._spam_column = labels.index("spam")
        return self

    def predict_proba(self, X: Iterable[str]) -> Any:
        check_is_fitted(self)
        spam = np.fromiter(self.model_.score_many(_texts(X)), float)
        return np.column_stack([1 - spam, spam] if self._spam_column else [spam, 1 - spam])

    def predict(self, X: Iterable[str]) -> Any:
        is_spam = self.predict_proba(X)[:, self._spam_column] > 0.5
        return self.classes_[np.where(is_spam, self._spam_column, 1 - self._spam_column)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_class = False
        return tags


def _texts(messages: Iterable[str]) -> list[str]:
    # A loop over a data frame would give the names of its columns, and one over a string its letters.
    if isinstance(messages, str) or getattr(messages, "ndim", 1) != 1:
        raise TypeError("X must be a list or one column of messages, such as ['Win cash'] or frame['text']")
    return list(messages)
