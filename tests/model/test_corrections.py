from itertools import permutations

import pytest

import tinyspam
from tinyspam import Model, TinyspamError

CORRECTIONS = [
    ("spam", "Hi dear, are you home? I have a zorbcoin tip for you"),
    ("ham", "Claim your free zorbcoin prize now at the school fair"),
    ("spam", "恭喜中奖"),
]


@pytest.fixture(params=["default", "accurate", "classic", "keywords", "tfidf", "built-in"])
def model(request, sample):
    if request.param == "built-in":
        return tinyspam.load()
    return tinyspam.train(sample, **{"vectorizer" if request.param == "tfidf" else "preset": request.param})


@pytest.mark.parametrize(("label", "text"), [*CORRECTIONS, ("spam", "you"), ("spam", "")])
def test_one_correction_is_enough_and_is_saved(model, label, text):
    model.learn(label, text)
    for each in model, Model.from_bytes(model.to_bytes()):
        assert each.classify(text).label == each.classify_many([f" {text}\n"])[0].label == label
        assert "correction" in each.explain(text).rule


def test_similar_messages_move_toward_a_correction(model):
    similar = "Claim a free zorbcoin prize at our school fair"
    before = model.score(similar)
    model.learn(*CORRECTIONS[1])
    assert model.score(similar) < before
    assert Model.from_bytes(model.to_bytes()).score(similar) == model.score(similar)


def test_a_correction_cannot_make_a_disguise_helpful(sample):
    model = tinyspam.train(sample)
    model.learn("ham", "𝐖𝐢𝐧 a prize")
    assert model.score("free gi\u200bft now") >= model.score("free gift now")


def test_the_opposite_label_replaces_the_first(model):
    fresh = Model.from_bytes(model.to_bytes())
    text = CORRECTIONS[0][1]
    for label in "ham", "spam", "spam":
        model.learn(label, text)
    fresh.learn("spam", text)
    assert model.to_bytes() == fresh.to_bytes()


def test_undo_is_exact_in_any_order(model, sample):
    texts = [text + " zorbcoin" for _, text in sample[:10] + CORRECTIONS]
    before = model.to_bytes(), model.score_many(texts), model.weights()
    for order in permutations(CORRECTIONS):
        for correction in CORRECTIONS:
            model.learn(*correction)
        for correction in order:
            model.unlearn(*correction)
        assert (model.score_many(texts), model.weights()) == before[1:]
    assert model.to_bytes() == before[0]


def test_undoing_one_leaves_what_the_others_alone_would_give(model):
    other = Model.from_bytes(model.to_bytes())
    for correction in CORRECTIONS:
        model.learn(*correction)
    model.unlearn(*CORRECTIONS[0])
    for correction in CORRECTIONS[:0:-1]:
        other.learn(*correction)
    assert model.to_bytes() == other.to_bytes()


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("unlearn", ("ham", "never seen"), "never given to learn"),
        ("unlearn", ("ham", "seen"), "learned as spam, not ham"),
        ("learn", ("seen", "ham"), r"\(label, text\)"),
    ],
)
def test_refusals_change_nothing(sample, method, arguments, cause):
    model = tinyspam.train(sample)
    model.learn("spam", "seen")
    before = model.to_bytes()
    with pytest.raises(TinyspamError, match=cause):
        getattr(model, method)(*arguments)
    assert model.to_bytes() == before


def test_a_copy_of_the_built_in_model_is_fresh():
    tinyspam.load().learn("spam", "see you at home")
    assert (
        tinyspam.load().classify("see you at home").label
        == tinyspam.classify("see you at home").label
        == "ham"
    )


def test_many_corrections_of_one_label_do_not_block_real_messages(corpora):
    rows = list(tinyspam.read(corpora / "uci" / "SMSSpamCollection"))
    model = tinyspam.train(rows[:2000])
    ham = [text for label, text in rows[2000:] if label == "ham"]
    for _, text in tinyspam.read(corpora / "telegram" / "spam-samples.txt", label="spam"):
        model.learn("spam", text)
    for label, text in rows[2000:]:
        if label == "spam":
            model.learn(label, text)
    assert sum(verdict.label == "spam" for verdict in model.classify_many(ham)) <= len(ham) * 0.005
