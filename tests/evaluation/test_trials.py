import json
from itertools import product
from pathlib import Path

import pytest

import tinyspam
from tinyspam import TinyspamError, compare, evaluate, registry
from tinyspam.evaluation.splits import held_out

pytestmark = pytest.mark.filterwarnings("ignore:.*too little")

SAMPLE = list(tinyspam.read(Path(__file__).parents[2] / "data/sample.csv"))
WORDS = ["".join(word) for word in product("bcdfghjk", repeat=3)]
UNIQUE = [("spam" if at % 4 == 0 else "ham", word) for at, word in enumerate(WORDS)]


def test_each_row_is_judged_by_a_model_of_the_other_side():
    result = evaluate(iter(SAMPLE), "classic", vectorizer="tfidf", folds=3, seed=4)
    assert (result.recipe, result.method) == ("classic vectorizer=tfidf", "3 folds, seed 4")
    assert [row[:2] for row in result.rows] == SAMPLE
    for test in held_out(SAMPLE, 3, None, 4):
        model = tinyspam.train(
            [row for at, row in enumerate(SAMPLE) if at not in test], "classic", vectorizer="tfidf"
        )
        for row in map(result.rows.__getitem__, test):
            assert (row.verdict, row.probability) == model.classify(row.text)


@pytest.mark.parametrize("preset", ["default", "classic", "keywords"])
def test_memory_of_repeats_earns_nothing(preset):
    assert evaluate(UNIQUE + [(label, text.upper()) for label, text in UNIQUE], preset).metrics["recall"] == 0


def test_the_result_is_plain_data_and_owes_nothing_to_the_order():
    result = evaluate(SAMPLE, holdout=0.25)
    assert json.loads(json.dumps(result))[3] == result.metrics == evaluate(SAMPLE[::-1], holdout=0.25).metrics
    assert len(result.rows) == 15


def test_a_trained_model_is_tested_at_its_own_cutoffs_on_any_labels():
    model = tinyspam.load()
    model.cutoffs = 0.1, 0.6
    result = evaluate([row for row in SAMPLE if row[0] == "ham"], model=model)
    assert (result.cutoffs, result.metrics["messages"], result.metrics["recall"]) == ((0.1, 0.6), 40, None)


def test_warnings():
    with pytest.warns(UserWarning, match="trained on these"):
        evaluate(UNIQUE, model=tinyspam.train(UNIQUE))
    with pytest.warns(UserWarning, match="too little spam") as caught:
        evaluate(SAMPLE)
    assert len(caught) == 1


def test_compare_uses_the_splits_of_evaluate_and_adds_the_costs():
    steps = []
    first, second = compare(UNIQUE, ["default", "classic stemmer=none"], folds=2, on_progress=steps.append)
    assert first.rows == evaluate(UNIQUE, folds=2).rows
    assert second.recipe == "classic stemmer=none"
    assert first.metrics["training_accuracy"] >= first.metrics["accuracy"] == 0.75
    assert first.metrics["bytes"] > 1000
    assert steps[-1] == "classic stemmer=none: split 2 of 2"


def test_without_recipes_all_are_compared_and_a_broken_one_harms_no_other(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    tinyspam.register("classifiers", "broken", lambda: 1 / 0)
    with pytest.warns(UserWarning, match="left out classic classifier=broken"):
        names = [result.recipe for result in compare(SAMPLE, holdout=0.2)]
    assert names[:4] == ["default", "accurate", "classic", "keywords"]
    assert len(names) == 4 + len(registry.providers("classifiers").keys() - {"multinomial", "broken"})


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: evaluate([]), TinyspamError, "no messages"),
        (lambda: evaluate("messages.csv"), TypeError, "pairs"),
        (lambda: evaluate([("text", "ham")]), TinyspamError, "label"),
        (lambda: evaluate([("ham", b"text")]), TypeError, "decode"),
        (lambda: evaluate(SAMPLE, model=tinyspam.load(), holdout=0.2), TinyspamError, "no split"),
        (lambda: evaluate(SAMPLE, model=tinyspam.load(), stemmer="suffix"), TinyspamError, "no recipe"),
        (lambda: compare(SAMPLE, "default"), TypeError, "many recipes"),
        (lambda: compare(SAMPLE, ["classic svm"]), TinyspamError, "PRESET STAGE=NAME"),
        (lambda: compare(SAMPLE, ["default", "classic stemmer=absent"]), TinyspamError, "no stemmer"),
    ],
)
def test_wrong_calls(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
