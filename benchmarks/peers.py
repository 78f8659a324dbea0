"""scikit-learn and fastText, set up as their users would."""

from __future__ import annotations

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fasttext
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from .common import Examples, texts

_PUNCTUATION = re.compile(r"([^\w\s])")


def sklearn_nb(examples: Examples) -> Any:
    return make_pipeline(CountVectorizer(), MultinomialNB()).fit(texts(examples), labels(examples))


def sklearn_svm(examples: Examples) -> Any:
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 5), sublinear_tf=True)
    classifier = LinearSVC(class_weight="balanced", random_state=0)
    return make_pipeline(vectorizer, classifier).fit(texts(examples), labels(examples))


def labels(examples: Examples) -> list[str]:
    return [label for label, _ in examples]


def prepared(messages: list[str]) -> list[str]:
    """What fastText needs: one line each, lower-cased, with punctuation split off."""
    return [" ".join(_PUNCTUATION.split(text.lower())).replace("\n", " ") for text in messages]


def fast_text(examples: Examples, subwords: bool) -> Any:
    shape = {"dim": 16, "minn": 2, "maxn": 5} if subwords else {"dim": 10}
    lines = [f"__label__{label} {line}\n" for label, line in zip(labels(examples), prepared(texts(examples)))]
    with TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        path.write_text("".join(lines), encoding="utf-8")
        # With fewer threads, training can end in NaN.
        return fasttext.train_supervised(str(path), epoch=25, lr=0.5, thread=10, verbose=0, **shape)
