import random
from itertools import product

import pytest

from tinyspam import TinyspamError
from tinyspam.evaluation.splits import held_out, letters

WORDS = ["".join(word) for word in product("abcde", repeat=3)]
EXAMPLES = [("ham", f"see {word}") for word in WORDS[:100]] + [("spam", f"win {word}") for word in WORDS[:20]]


def sides(examples, folds=5, holdout=None, seed=0):
    return [sorted(examples[index] for index in test) for test in held_out(examples, folds, holdout, seed)]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("WIN £500, now!", "win 20 now", True),
        ("café", "CAFE\u0301 😀", True),
        ("ПРИЗ!", "приз", True),
        ("ｆｒｅｅ", "fr\u200bee\ud800", True),
        ("мой", "мои", False),
        ("दिन", "दान", False),
        ("ข้าว", "ขาว", False),
        ("123", "456", False),
        ("😀", "🎁", False),
        (":) :)", ":):)", True),
        ("\ud800", "\ud801", False),
    ],
)
def test_what_counts_as_a_repeat(one, other, same):
    assert (letters(one) == letters(other)) == same


def test_folds_are_stratified_and_test_each_row_once():
    folds = sides(EXAMPLES)
    assert sorted(row for fold in folds for row in fold) == sorted(EXAMPLES)
    assert [(len(fold), sum(label == "spam" for label, _ in fold)) for fold in folds] == [(24, 4)] * 5


@pytest.mark.parametrize(
    ("share", "ham", "spam"), [(0.2, 20, 4), (0.5, 50, 10), (0.001, 1, 1), (0.999, 99, 19)]
)
def test_a_holdout_is_stratified_and_leaves_both_labels_on_both_sides(share, ham, spam):
    (test,) = sides(EXAMPLES, holdout=share)
    assert [label for label, _ in test] == ["ham"] * ham + ["spam"] * spam


@pytest.mark.parametrize("holdout", [None, 0.3])
def test_the_seed_alone_decides(holdout):
    shuffled = random.Random(1).sample(EXAMPLES, len(EXAMPLES))
    assert sides(shuffled, holdout=holdout) == sides(EXAMPLES, holdout=holdout)
    assert sides(EXAMPLES, holdout=holdout, seed=1) != sides(EXAMPLES, holdout=holdout)


def test_every_python_draws_the_same_split():
    assert [text for _, text in sides(EXAMPLES, holdout=0.03)[0]] == [
        "see bca",
        "see cac",
        "see dec",
        "win acc",
    ]


@pytest.mark.parametrize("holdout", [None, 0.5])
@pytest.mark.parametrize("seed", range(5))
def test_repeats_stay_on_one_side_even_under_another_label(holdout, seed):
    repeats = [("spam", "WIN aaa 1"), ("ham", "Win, aaa"), ("spam", "win aaa!")]
    examples = EXAMPLES + repeats
    for test in sides(examples, holdout=holdout, seed=seed):
        assert sum(row in test for row in [*repeats, ("spam", "win aaa")]) in (0, 4)


@pytest.mark.parametrize(
    ("examples", "options", "cause"),
    [
        (EXAMPLES, {"folds": 1}, "folds must"),
        (EXAMPLES, {"folds": 2.5}, "folds must"),
        (EXAMPLES, {"holdout": 0}, "holdout must"),
        (EXAMPLES, {"holdout": 20}, "holdout must"),
        (EXAMPLES, {"folds": 10**12}, "too little ham"),
        (EXAMPLES[:100] + [("spam", "win")] * 50, {"holdout": 0.5}, "too little spam.* 2 .* not 1"),
    ],
)
def test_impossible_splits(examples, options, cause):
    with pytest.raises(TinyspamError, match=cause):
        sides(examples, **options)
