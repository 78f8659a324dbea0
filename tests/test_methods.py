"""The two textbook methods on the SMS Spam Collection."""

import doctest
import importlib
import zlib
from pathlib import Path

import pytest

import tinyspam
from tinyspam.text.classic import LettersTokenizer
from tinyspam.vectors.keywords import rank


@pytest.fixture(scope="module")
def uci(corpora):
    return list(tinyspam.read(corpora / "uci" / "SMSSpamCollection"))


@pytest.fixture(scope="module")
def folds(uci):
    """Messages with the same letters count once, and those letters choose the fold."""
    distinct = {"".join(filter(str.isalpha, text.lower())): (label, text) for label, text in reversed(uci)}
    return [(zlib.crc32(letters.encode()) % 5, example) for letters, example in distinct.items()]


@pytest.mark.parametrize(
    ("recipe", "least"),
    [
        ({"preset": "classic"}, 0.980),
        ({"preset": "classic", "vectorizer": "bag"}, 0.978),
        ({"preset": "classic", "vectorizer": "tfidf"}, 0.973),
        ({"preset": "keywords"}, 0.973),
    ],
)
def test_accuracy(folds, recipe, least):
    right = 0
    for held_out in range(5):
        model = tinyspam.train([example for fold, example in folds if fold != held_out], **recipe)
        labels, texts = zip(*(example for fold, example in folds if fold == held_out))
        right += sum((p >= 0.5) == (label == "spam") for label, p in zip(labels, model.score_many(texts)))
    assert right / len(folds) >= least


def test_the_keywords(uci):
    labels, texts = zip(*uci)
    documents, spam = list(map(LettersTokenizer(), texts)), [label == "spam" for label in labels]
    words, others = ([row.word for row in rank(documents, spam, n)[:300]] for n in ("messages", "vocabulary"))
    assert set(words[:8]) == {"call", "free", "txt", "mobile", "your", "claim", "stop", "text"}
    assert len(set(words) - set(others)) <= 5


def test_the_typed_messages_of_the_keywords_tutorial(uci):
    model = tinyspam.train(uci, preset="keywords")
    assert model.classify("go to visit www.yahoo.com.tw, Buy one get one free, Hurry!").label == "spam"
    assert model.classify("Call back for anytime.").label == "ham"


def test_the_manual(corpora):
    page = (Path(__file__).parents[1] / "docs" / "methods.md").read_text(encoding="utf-8")
    page = page.replace('"corpora/', f'"{corpora.as_posix()}/')
    examples = doctest.DocTestParser().get_doctest(page, {}, "methods.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried > failed == 0


@pytest.mark.parametrize(
    "module",
    [
        "text.classic",
        "text.stemmer",
        "text.stopwords",
        "vectors.counts",
        "vectors.tfidf",
        "vectors.keywords",
        "classifiers.bayes",
    ],
)
def test_the_examples_in_the_docstrings(module):
    failed, tried = doctest.testmod(importlib.import_module(f"tinyspam.{module}"))
    assert tried > failed == 0
