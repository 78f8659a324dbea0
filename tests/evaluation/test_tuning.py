import random
from pathlib import Path

import pytest

import tinyspam
from tinyspam import TinyspamError, tune
from tinyspam.evaluation.binomial import upper_bound
from tinyspam.evaluation.splits import were_trained_on

SAMPLE = list(tinyspam.read(Path(__file__).parents[2] / "data/sample.csv"))


def word(draw):
    return "".join(draw.choices("bdgklmnprstaeiou", k=7))


def mixed(label, count, seed=0):
    """Different messages of mostly that label's words, whose scores spread widely."""
    draw = random.Random(seed)
    own, every = (
        [w for its, text in SAMPLE if its in labels for w in text.split()]
        for labels in ([label], ["ham", "spam"])
    )
    return [
        (label, " ".join([*draw.sample(own, 3), *draw.sample(every, 4), word(draw)])) for _ in range(count)
    ]


HAM, SPAM = mixed("ham", 600), mixed("spam", 200)


def blocked(model, examples):
    return sum(model.classify(text).label == "spam" for _, text in examples)


@pytest.mark.parametrize("preset", ["default", "accurate", "classic"])
@pytest.mark.parametrize("budget", [0.005, 0.02, 0.3, 0.9])
def test_the_cutoff_is_the_lowest_that_the_bound_allows(preset, budget):
    model = tinyspam.train(SAMPLE, preset)
    (low, high), before = model.cutoffs, (blocked(model, HAM), blocked(model, SPAM))
    result = tune(model, HAM + SPAM, budget)
    assert (result.false_alarms_before, result.caught_before) == before
    assert (result.false_alarms, result.caught) == (blocked(model, HAM), blocked(model, SPAM))
    assert upper_bound(result.false_alarms, 600, 0.95) <= result.bound <= budget
    scores = sorted(model.score_many(text for _, text in HAM), reverse=True)
    with_the_next = sum(score >= scores[result.false_alarms] for score in scores)
    assert upper_bound(with_the_next, 600, 0.95) > budget or model.cutoffs[1] == 0.01
    assert result.cutoffs == model.cutoffs
    assert 0 < model.cutoffs[0] <= low
    assert model.cutoffs[0] < model.cutoffs[1] or low == high


def test_the_promise_holds_on_new_ham():
    model = tinyspam.train(SAMPLE)
    tune(model, HAM, 0.05)
    assert blocked(model, mixed("ham", 4000, seed=1)) <= 200


def test_clamped_scores_and_earlier_cutoffs_do_not_matter():
    examples = (
        HAM[:100] + [("ham", "приз " + "ж" * n) for n in range(1, 100)] + [("ham", "q z x v j q z x v")]
    )
    one, other = tinyspam.train(SAMPLE), tinyspam.train(SAMPLE)
    other.cutoffs = 0.9, 0.999
    results = [tune(model, examples, 0.2) for model in (one, other)]
    assert one.cutoffs[1] == other.cutoffs[1]
    assert results[0].false_alarms == blocked(one, examples) == blocked(other, examples)
    assert one.classify("приз").label == other.classify("приз").label == "unsure"


def test_learned_messages_are_no_evidence_and_keep_their_label():
    model = tinyspam.train(SAMPLE)
    model.learn(*SPAM[0])
    model.learn(*HAM[0])
    with pytest.warns(UserWarning, match="learned: 2"):
        result = tune(model, HAM + SPAM, 0.01)
    assert (result.ham, result.spam) == (599, 199)
    assert [model.classify(text).label for _, text in (HAM[0], SPAM[0])] == ["ham", "spam"]


def test_the_ham_that_a_refusal_asks_for_is_enough():
    model = tinyspam.train(SAMPLE)
    with pytest.raises(TinyspamError, match="takes 299 different ham messages, not 298"):
        tune(model, HAM[:298] * 3, 0.01)
    assert tune(model, HAM[:299], 0.01).false_alarms == 0


@pytest.mark.parametrize(
    ("examples", "arguments", "cause"),
    [
        (SPAM, [0.01], "not 0"),
        (HAM, [0], "above 0"),
        (HAM, [float("nan")], "above 0"),
        (HAM, [0.01, 95], "confidence"),
        (
            [*HAM[:300], ("ham", " ".join(text for label, text in SAMPLE if label == "spam"))],
            [0.01],
            "probability 1",
        ),
    ],
)
def test_a_refusal_leaves_the_model_alone(examples, arguments, cause):
    model = tinyspam.train(SAMPLE, "classic")
    with pytest.raises(TinyspamError, match=cause):
        tune(model, examples, *arguments)
    assert model.cutoffs == (0.5, 0.5)


@pytest.mark.parametrize("preset", ["default", "accurate", "classic"])
@pytest.mark.parametrize("more", [[], [("ham", "see you zqxv, wvuk")]])
def test_training_messages_are_refused(preset, more):
    with pytest.raises(TinyspamError, match="trained on these"):
        tune(tinyspam.train(SAMPLE, preset), SAMPLE + more, 0.2)


@pytest.mark.parametrize("names", [30, 300, 3000])
def test_new_messages_of_a_known_template_are_not_refused(names):
    draw = random.Random(0)
    pool = [word(draw) for _ in range(names)]
    ham = [("ham", f"Hi {draw.choice(pool)}, your code is {draw.randrange(10**6)}") for _ in range(6000)]
    model = tinyspam.train(SAMPLE + ham[3000:])
    assert not [size for size in (5, 60, 300, 3000) if were_trained_on(model, ham[:size])]


def test_real_messages_are_told_apart(corpora):
    rows = list(tinyspam.read(corpora / "uci/SMSSpamCollection"))
    seen, new = rows[:4000], rows[4000:]
    model = tinyspam.train(seen)
    assert all(were_trained_on(model, part) for part in (seen, seen[:300], seen + new[:100]))
    for size in 5, 20, 70, 350, 1500:
        assert not any(were_trained_on(model, new[at : at + size]) for at in range(0, 1500, size))
    assert not were_trained_on(tinyspam.load(), SAMPLE)
