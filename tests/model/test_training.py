import os
import random
import subprocess
import sys
from itertools import product

import pytest

import tinyspam
from tinyspam import TinyspamError, limits
from tinyspam.errors import RecipeError
from tinyspam.model.recipe import PRESETS

pytestmark = pytest.mark.filterwarnings("ignore:too little")

SIX = [
    *[("ham", text) for text in ("see you at lunch", "call mum later", "ok running late")],
    *[("spam", text) for text in ("win cash prizes", "claim your free gift", "cheap loans approved")],
]


def word(number):
    return "".join("bcdfghjklm"[int(digit)] + "o" for digit in str(number))


@pytest.mark.parametrize("preset", PRESETS)
def test_six_rows_judge_themselves(preset):
    model = tinyspam.train(iter(SIX), preset)
    assert [(model.classify(text).label, text) for _, text in SIX] == SIX


@pytest.mark.parametrize("preset", ["default", "accurate"])
@pytest.mark.parametrize(
    "rows",
    [[("ham", "k"), ("spam", "7")], [("ham", "k"), ("spam", "7"), *SIX[1:5]]],
    ids=["two", "six"],
)
def test_single_characters(preset, rows):
    model = tinyspam.train(rows, preset)
    assert [(model.classify(text).label, text) for _, text in rows] == rows


@pytest.mark.parametrize("preset", PRESETS)
def test_messages_without_words_train(preset):
    assert tinyspam.train([("ham", ""), ("spam", "...")], preset).classify("hello").label != "spam"


@pytest.mark.parametrize("preset", ["default", "classic"])
@pytest.mark.parametrize(
    ("rows", "error", "cause"),
    [
        ([], TinyspamError, "no messages"),
        (SIX[3:], TinyspamError, "every message is spam"),
        (SIX[:3], TinyspamError, "needs spam too"),
        ([("promo", "x")], TinyspamError, "not 'promo'"),
        ([("win cash", "spam")], TinyspamError, r"\(label, text\)"),
        ("messages.csv", TypeError, "tinyspam.read"),
        ([("ham", None)], TypeError, "not NoneType"),
    ],
)
def test_refusals(preset, rows, error, cause):
    with pytest.raises(error, match=cause):
        tinyspam.train(rows, preset)


@pytest.mark.parametrize(
    ("recipe", "error", "cause"),
    [
        ({"preset": "best"}, RecipeError, "choose from: default"),
        ({"classifier": "svm:cost"}, RecipeError, "NAME:key=value"),
        ({"classifier": "svm:cost=1,cost=2"}, RecipeError, "each key once"),
        ({"classifier": "svm:cost=-1"}, RecipeError, "cost must be .* not -1"),
        ({"classifier": "svm:subwords=maybe"}, RecipeError, "true or false"),
        ({"classifier": "svm:depth=2"}, RecipeError, "depth"),
        ({"classifier": len}, TypeError, "tinyspam.register"),
        ({"tokeniser": "sms"}, TypeError, "no stage 'tokeniser'"),
    ],
)
def test_bad_recipes(recipe, error, cause):
    with pytest.raises(error, match=cause):
        tinyspam.train(SIX, **recipe)


def test_too_little_spam_is_said():
    with pytest.warns(UserWarning, match=r"too little spam \(3\)"):
        tinyspam.train(SIX[3:] + [("ham", f"hello {word(n)}") for n in range(300)])


@pytest.mark.parametrize(
    ("preset", "vectorizer", "classifier"),
    list(
        product(
            ["default", "classic"], ["set", "bag", "tfidf", "keywords"], ["multinomial", "bernoulli", "svm"]
        )
    ),
)
def test_any_stage_combines_with_any_other(sample, preset, vectorizer, classifier):
    model = tinyspam.train(sample, preset, vectorizer=vectorizer, classifier=classifier)
    texts = [text for _, text in sample]
    scores = model.score_many(texts)
    assert sum((score >= 0.5) == (label == "spam") for score, (label, _) in zip(scores, sample)) >= 57
    assert tinyspam.Model.from_bytes(model.to_bytes()).score_many(texts) == scores


@pytest.mark.parametrize("recipe", [*({"preset": preset} for preset in PRESETS), {"vectorizer": "tfidf"}])
def test_order_and_hash_seed_do_not_change_the_file(sample, recipe):
    rows = [*sample, ("ham", "there, you see OK"), ("spam", "恭喜中奖 £5"), *sample[:5]]
    expected = tinyspam.train(rows, **recipe).to_bytes()
    random.Random(1).shuffle(rows)
    code = f"import sys, tinyspam; sys.stdout.buffer.write(tinyspam.train({rows!a}, **{recipe}).to_bytes())"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == expected


def test_a_large_sorted_file_gives_the_same_model_as_a_shuffled_one():
    rows = [("ham", f"hello {word(n)} {word(n % 50)}") for n in range(9000)]
    rows += [("spam", f"prize {word(n)} {word(n % 70)}") for n in range(500)]
    model = tinyspam.train(rows)
    assert model.classify("prize").label == "spam"
    random.Random(0).shuffle(rows)
    assert tinyspam.train(rows).to_bytes() == model.to_bytes()


@pytest.mark.parametrize("preset", ["default", "accurate"])
def test_a_campaign_counts_once(sample, preset):
    campaign = [("spam", f"Lunch deal {number}") for number in range(1000, 2000)]
    once, often = tinyspam.train(sample + campaign[:1], preset), tinyspam.train(sample + campaign, preset)
    assert often.weights() == once.weights()
    assert often.info()["repeats"] == 999


def test_the_textbook_counts_every_row(sample):
    assert tinyspam.train(sample * 2, "classic").info()["spam"] == 40


def test_memory_is_bounded_by_pruning(sample, monkeypatch):
    monkeypatch.setattr(limits, "VOCABULARY", 2000)
    monkeypatch.setattr(limits, "REMEMBERED_MESSAGES", 1000)
    noise = [(label, f"{text} {word(n)}") for n, (label, text) in enumerate(sample * 100)]
    model = tinyspam.train(noise)
    assert model.info()["pruned"]
    assert model.info()["tokens"] <= 2000
    assert model.classify("claim your free prize now").label == "spam"


@pytest.mark.parametrize(
    ("preset", "stages"),
    [
        *((preset, {}) for preset in PRESETS),
        *(("accurate", {"classifier": name}) for name in ("multinomial", "bernoulli")),
        ("accurate", {"vectorizer": "tfidf"}),
    ],
)
def test_no_text_or_phone_number_is_stored(sample, preset, stages):
    secret = "meet zorblat behind quixley at 07700900123 " + "longsecret" * 7
    model = tinyspam.train([*sample, ("ham", secret), ("ham", secret)], preset, **stages)
    model.learn("spam", "ring vexmoor about plinth on 07700900456")
    stored = model.to_bytes().decode()
    for part in "7700", "zorblat behind", "vexmoor about", "longsecret" * 7:
        assert part not in stored


def test_a_plugin_s_tokens_lose_phone_numbers_and_line_ends(sample):
    tinyspam.register("tokenizers", "at-spaces", lambda: lambda text: text.split(" "))
    model = tinyspam.train([*sample, ("ham", "ring  0770-0900 b4 a\tb\nc")], tokenizer="at-spaces")
    assert {"0000-0000", "b4", "a b c"} <= set(tinyspam.Model.from_bytes(model.to_bytes()).weights())


def test_weights_that_are_not_finite_are_refused():
    class Diverging:
        def fit(self, vectors, spam):
            self.bias, self.weights = float("nan"), {}

    tinyspam.register("classifiers", "diverging", Diverging)
    with pytest.raises(RecipeError, match="not finite"):
        tinyspam.train(SIX, classifier="diverging")


class Longer:
    """An opaque classifier: more tokens than the mean is spam."""

    def fit(self, vectors, spam):
        self.mean = sum(map(len, vectors)) / len(vectors)

    def log_odds(self, vectors):
        return [len(vector) - self.mean for vector in vectors]

    def state(self):
        return self.mean

    def restore(self, state):
        self.mean = state


def test_an_opaque_classifier_scores_and_says_what_it_cannot_do(sample):
    tinyspam.register("classifiers", "longer", Longer)
    model = tinyspam.Model.from_bytes(tinyspam.train(sample, classifier="longer").to_bytes())
    assert model.score(" ".join(text for _, text in sample)) > 0.5 > model.score("see you")
    assert model.classify(" ".join(map(word, range(100, 200)))).label == "ham"
    for refused in lambda: model.explain("x"), lambda: model.learn("ham", "x"), model.weights:
        with pytest.raises(TinyspamError, match="longer has no table of weights"):
            refused()
