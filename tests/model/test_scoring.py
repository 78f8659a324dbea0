import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinyspam
from tinyspam import limits
from tinyspam.errors import LimitError

RECIPES = {
    "default": {},
    "accurate": {"preset": "accurate"},
    "svm": {"classifier": "svm"},
    "classic": {"preset": "classic"},
    "keywords": {"preset": "keywords"},
    "tfidf": {"vectorizer": "tfidf", "classifier": "svm"},
    "bag": {"vectorizer": "bag", "stemmer": "suffix"},
}
SPAM = "Claim your free cash prize now, you have won"
FRIENDLY = (
    " Sorry I missed you, are we still on for lunch tomorrow? Let me know when you get home, mum is in."
)


@pytest.fixture(scope="module")
def models(sample):
    return {name: tinyspam.train(sample, **recipe) for name, recipe in RECIPES.items()}


@pytest.fixture(params=RECIPES)
def model(request, models):
    return models[request.param]


@pytest.fixture(params=["default", "accurate"])
def refined(request, models):
    return models[request.param]


def test_verdicts(model):
    spam, ham = model.classify_many(iter([SPAM, "Are you home? Call me when you get in"]))
    assert (spam.label, ham.label) == ("spam", "ham")
    assert spam == model.classify(SPAM) == ("spam", model.score(SPAM))
    assert ham.probability < 0.5 < spam.probability
    assert repr(spam).startswith("Verdict(label='spam', probability=")


words = st.sampled_from([*SPAM.split(), *FRIENDLY.split(), "fr3e", "w i n", "x.ly/a", "приз", "qzxv", "\0"])


@given(st.lists(st.lists(words, max_size=50).map(" ".join) | st.text(), max_size=6))
def test_every_road_gives_the_same_finite_probability(models, texts):
    for model in models.values():
        probabilities = model.score_many(texts)
        assert probabilities == [model.score(t) for t in texts] == [model.scorer.judge(t)[0] for t in texts]
        assert all(0 <= probability <= 1 for probability in probabilities)


@pytest.mark.parametrize(
    "text",
    [
        "prize " * 5000,
        " ".join(f"q{n:b}".replace("0", "x").replace("1", "z") for n in range(5000)),
        "\ud800",
        "\0",
    ],
    ids=["repeats", "unknown", "surrogate", "nul"],
)
def test_extremes(model, text):
    assert [model.score(text)] == model.score_many([text])
    assert 0 <= model.score(text) <= 1


@pytest.mark.parametrize("text", ["qzxv", "", "  ", "...", "恭喜中奖"])
def test_no_evidence_is_never_spam(model, text):
    assert model.classify(text).label != "spam"
    assert model.score(text) < 0.5


def test_no_evidence_is_not_spam_even_where_most_messages_are(sample):
    mostly_spam = [example for example in sample if example[0] == "spam"] + [("ham", "hello")]
    for preset in "default", "classic":
        with pytest.warns(UserWarning, match="too little ham"):
            assert tinyspam.train(mostly_spam, preset).classify("qzxv").label == "ham"


def test_an_unknown_script_is_unsure_whatever_its_digits(refined):
    text = "恭喜您获得大奖请致电 $1000 09061 743200"
    assert refined.classify(text).label == "unsure"
    assert "script" in refined.explain(text).rule
    assert refined.classify(SPAM + " 好").label == "spam"
    assert refined.classify(SPAM + " qq ww ee rr tt yy uu é").label == "spam"


def test_numbers_and_links_do_not_make_a_script_known(refined):
    for text in "Код 09061 сумма 1000 тел 743200", "смотри тут www.giftvane.com/w":
        assert refined.classify(text).label == "unsure"


def test_an_unknown_script_is_unsure_between_any_cutoffs(sample):
    model = tinyspam.train(sample)
    for model.cutoffs, label in ((0.6, 0.9), "unsure"), ((0.01, 0.02), "unsure"), ((0.3, 0.3), "ham"):
        assert model.classify("приз 1000").label == label


def test_appending_an_unknown_script_does_not_unblock_spam(refined):
    assert refined.classify(SPAM + " 今天天气很好我们一起去公园散步吧").label == "spam"


def test_only_rejoined_letters_are_held_against_a_message(refined):
    for text in "See you at home Priyanka x x x x", "See you at home Priyanka,  h o m e  t o m o r r o w":
        assert refined.classify(text).label == "ham"


def test_latin_can_be_the_unknown_script():
    rows = [("spam", "приз 1000"), ("spam", "выигрыш 5000"), ("ham", "привет мама"), ("ham", "как дела")]
    with pytest.warns(UserWarning, match="too little"):
        model = tinyspam.train(rows)
    verdicts = model.classify_many(["приз 2000", "meet me at 1830"])
    assert [verdict.label for verdict in verdicts] == ["spam", "unsure"]


@pytest.mark.parametrize(
    "text", ["w i n  c a s h", "w.i.n c.a.s.h", "w1n c4sh", "ｗｉｎ ｃａｓｈ", "wіn cаsh"]
)
def test_a_disguise_gains_nothing(refined, text):
    assert refined.score(text) >= refined.score("win cash")


def test_disguised_ham_stays_ham(refined):
    texts = ["r u ok", "ｓｅｅ ｙｏｕ ａｔ ｈｏｍｅ", "s3e y0u at h0me", "s e e  y o u  a t  h o m e"]
    assert {verdict.label for verdict in refined.classify_many(texts)} == {"ham"}


def test_evenly_spaced_letters(refined):
    for gap in " ", "  ", ". ", " - ", "⭐":
        assert refined.classify(gap.join(SPAM.replace(" ", ""))).label == "spam"
    for text in "s e e y o u a t h o m e", "q z x v q z x v":
        assert refined.classify(text).label == "unsure"
        assert "rejoined" in refined.explain(text).rule


def test_padding_does_not_carry_spam_through(refined, sample):
    padding = " ".join([text for label, text in sample if label == "ham"][:12])
    spam = "You have won a free gift, click now to claim your cash prize at giftvane.com/w"
    for text in f"{spam} {padding}", f"{padding} {spam}":
        assert refined.classify(text).label == "spam"
        assert "padding" in refined.explain(text).rule
    assert refined.classify(padding).label == "ham"


def test_shares_add_up_to_the_score(model):
    explanation = model.explain("Win a prize tomorrow, claimers")
    log_odds = explanation.baseline + sum(share for _, share in explanation)
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(explanation.verdict.probability)
    sizes = [abs(share) for _, share in explanation]
    assert sizes == sorted(sizes, reverse=True)
    assert explanation.rule is None


def test_an_unknown_word_is_judged_by_its_parts(models):
    assert dict(models["accurate"].explain("you claimer"))["claimer"] > 0
    assert dict(models["default"].explain("you claimer"))["claimer"] == 0


def test_steps(models):
    assert models["classic"].steps("You're winning prizes") == {
        "tokenizer": ["you", "are", "winning", "prizes"],
        "stopwords": ["winning", "prizes"],
        "stemmer": ["win", "prize"],
        "vectorizer": {"win": 1, "prize": 1},
    }


@pytest.mark.parametrize(
    ("method", "argument", "advice"),
    [
        ("score_many", "hello", r"score_many\(\[text\]\)"),
        ("classify_many", "hello", r"score_many\(\[text\]\)"),
        ("classify", b"hello", "decode"),
        ("score", None, r'classify\("Hello"\)'),
        ("score_many", ["a", b"hello"], "decode"),
        ("classify_many", [None], "not NoneType"),
        ("explain", ["hello"], "not list"),
    ],
)
def test_wrong_types(model, method, argument, advice):
    with pytest.raises(TypeError, match=advice):
        getattr(model, method)(argument)


@pytest.mark.parametrize("char", ["a", "é"])
def test_a_message_past_the_limit(model, char):
    text = char * (limits.MESSAGE_CHARACTERS + 1)
    with pytest.raises(LimitError, match="limit of 1,000,000"):
        model.score(text)
    with pytest.raises(LimitError, match="limit of 1,000,000"):
        model.score_many(["fine", text])


def test_cutoffs(sample):
    model = tinyspam.train(sample)
    model.cutoffs = 1e-9, 1
    assert model.classify("free lunch").label == "unsure"
    with pytest.raises(tinyspam.TinyspamError, match="cut-offs"):
        model.cutoffs = 0.9, 0.1


def test_threads_share_a_model_while_it_learns(sample):
    model = tinyspam.train(sample, "accurate")
    texts = [text for _, text in sample] * 20
    expected = model.score_many(texts)

    def work(number):
        model.learn("spam", "ж" * number)
        return model.score_many(texts)

    with ThreadPoolExecutor(4) as pool:
        assert all(scores == expected for scores in pool.map(work, range(1, 9)))
    assert model.info()["corrections"] == 8


def test_pickle(model):
    copy = pickle.loads(pickle.dumps(model))
    assert pickle.loads(pickle.dumps(copy.classify(SPAM))).probability == model.score(SPAM)
    assert repr(copy) == repr(model)
