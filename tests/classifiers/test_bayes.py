from collections import Counter
from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyspam.classifiers.bayes import BernoulliBayes, MultinomialBayes
from tinyspam.errors import RecipeError, TinyspamError

# The worked example of Manning, Raghavan and Schütze, "Introduction to Information Retrieval", chapter 13.
TRAINING = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
VECTORS = [Counter(text.split()) for text in TRAINING]
CHINA = [True, True, True, False]
BOTH = pytest.mark.parametrize("kind", [MultinomialBayes, BernoulliBayes])


def fitted(bayes, vectors=VECTORS, labels=CHINA):
    bayes.fit(vectors, labels)
    return bayes


@pytest.mark.parametrize(
    ("kind", "chinese", "china", "other"),
    [
        (MultinomialBayes, 3, 3 / 4 * (3 / 7) ** 3 * (1 / 14) ** 2, 1 / 4 * (2 / 9) ** 5),
        (BernoulliBayes, 1, 3 / 4 * 4 / 5 * (1 / 5) ** 2 * (3 / 5) ** 3, 1 / 4 * (2 / 3) ** 6),
    ],
)
def test_the_textbook_example(kind, chinese, china, other):
    bayes = fitted(kind())
    log_odds = (
        bayes.bias + chinese * bayes.weights["Chinese"] + bayes.weights["Tokyo"] + bayes.weights["Japan"]
    )
    assert exp(log_odds) == pytest.approx(china / other)


@pytest.mark.parametrize(("value", "alpha", "other"), [(2.0, 1, 0.1), (0.5, 0.1, 1)])
def test_smoothing_suits_the_values(value, alpha, other):
    vectors = [{"win": value}, {"home": 1}]
    chosen, same, different = (
        fitted(MultinomialBayes(each), vectors, [True, False]).weights for each in (None, alpha, other)
    )
    assert chosen == same != different


@pytest.mark.parametrize(("kind", "pair"), [(MultinomialBayes, (1, 5)), (BernoulliBayes, (1, 3))])
def test_counts_rebuild_the_classifier(kind, pair):
    bayes, copy = fitted(kind()), kind()
    assert (bayes.counts["Chinese"], bayes.messages) == (pair, (1, 3))
    copy.fit_counts(bayes.counts, bayes.messages)
    assert vars(copy) == vars(bayes)


@BOTH
def test_without_tokens_only_the_prior_is_left(kind):
    bayes = fitted(kind(), [{}] * 4)
    assert (exp(bayes.bias), bayes.weights) == (pytest.approx(3), {})


@BOTH
def test_one_class_is_refused(kind):
    with pytest.raises(TinyspamError, match="both ham and spam"):
        kind().fit(VECTORS, [True] * 4)


@BOTH
@pytest.mark.parametrize("alpha", [0, -1, "1", True, float("nan"), float("inf")])
def test_a_bad_alpha_is_named(kind, alpha):
    with pytest.raises(ValueError, match=f"alpha.*{alpha!r}"):
        kind(alpha)


def test_negative_values_are_refused():
    with pytest.raises(RecipeError, match="negative"):
        MultinomialBayes().fit([{"a": -1}, {"a": 2}], [True, False])


@BOTH
@given(st.lists(st.dictionaries(st.sampled_from("abc"), st.floats(0, 1e9)), min_size=2))
def test_the_order_of_the_rows_changes_no_bit(kind, vectors):
    labels = [index % 3 == 0 for index in range(len(vectors))]
    forward, backward = fitted(kind(), vectors, labels), fitted(kind(), vectors[::-1], labels[::-1])
    assert repr(vars(forward)) == repr(vars(backward))
