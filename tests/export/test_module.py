import random
import string
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinyspam
from tinyspam import limits
from tinyspam.export import characters, cost, kept, module, runtime, to_module, weights
from tinyspam.text import rules

FRIENDLY = "ok see you at home later, mum says dinner is at seven and i think we are going to be late lol "
SCAM = "URGENT: your account is suspended, verify now to claim your prize at bit.ly/x9 "
AWKWARD = [
    *[
        "",
        " ",
        "qzxv",
        "\0",
        "a\ud800b",
        "prize " * 500,
        "qzxv.zz/qq",
        "<link>",
        "r u ok",
        "&amp; &#163;5 &x",
    ],
    *[
        "w i n  c a s h",
        "c l a i m y o u r p r i z e",
        "q z x v q z x v",
        "s e e y o u l a t e r",
        "fr3e c4sh",
    ],
    *["ｆｒｅｅ 𝐜𝐚𝐬𝐡", "frее prіze", "fr\u200bee", "cafe\u0301 CAFÉ", "we’re 🎉🎉 £5", "\u1112\u1161\u11ab"],
    *["Ваш приз ждёт", "恭喜中奖 500", "मुफ्त इनाम", "claim your cash prize now приз", "รับเงินฟรี"],
    *[FRIENDLY * 2 + SCAM + FRIENDLY, FRIENDLY + SCAM + "恭喜", FRIENDLY + SCAM[:-11], SCAM],
]
RUSSIAN = [("spam", f"Ваш приз ждёт, {word}") for word in ("звоните", "деньги", "бонус")] + [
    ("ham", f"Привет, мой {word} дома") for word in ("брат", "кот", "друг")
]


def imported(source):
    names = {}
    exec(source, names)
    return names


def unlinked(model, choice):
    """runtime.py as it stands, with a model's values."""
    words = weights.words(model)
    tables = list(characters.choices(model.trained.scripts, words))[choice]
    names = {"__package__": "tinyspam.export", "__name__": "tinyspam.export.copy"}
    with open(runtime.__file__, encoding="utf-8") as file:
        exec(compile(file.read(), runtime.__file__, "exec"), names)
    names.update(module.settings(model, tables, weights.exact(model), words))
    names["TRAINED"] = names["_Uncorrected"]()
    return names


def assert_same(classify, model, texts):
    for text in texts:
        label, probability = model.classify(text)
        assert classify(text) == (label, pytest.approx(probability, abs=1e-4)), text


@pytest.fixture(scope="session")
def small(model):
    return imported(to_module(model, 20_000))


def variants(model):
    yield model
    for cutoffs in (0.5, 0.5), (0.9, 1.0):
        tuned = tinyspam.Model.from_bytes(model.to_bytes())
        tuned.cutoffs = cutoffs
        yield tuned
    corrected = tinyspam.Model.from_bytes(model.to_bytes())
    for label, text in ("ham", f"\xa0{SCAM}"), ("spam", "r u ok"), ("spam", "a\ud800b"), ("spam", ""):
        corrected.learn(label, text)
    yield corrected
    yield tinyspam.train(RUSSIAN * 2, model.recipe.preset)


@pytest.mark.filterwarnings("ignore:too little")
def test_an_unpruned_module_and_its_runtime_judge_as_the_model_does(model, examples):
    texts = AWKWARD + [text for _, text in examples[700:900]]
    for variant in variants(model):
        assert_same(imported(to_module(variant))["classify"], variant, texts)
        assert_same(unlinked(variant, 0)["classify"], variant, texts)


@pytest.mark.parametrize(
    ("size", "tables"),
    [
        (15_000, "everyday"),
        (20_000, "everyday"),
        (90_000, "all letters of"),
        (2_000_000, "exact; all of Unicode"),
    ],
)
def test_a_module_keeps_to_its_size_and_says_what_it_kept(model, size, tables):
    source = to_module(model, size)
    assert len(source) <= size
    assert tables in kept(source)
    assert f"of {len(model.weights()):,} weights" in kept(source)
    assert imported(source)["classify"](SCAM)[0] == "spam"


def test_a_plain_module_needs_no_exec(model):
    source = to_module(model, 20_000, plain=True)
    assert b"exec(" not in source
    assert imported(source)["classify"](SCAM)[0] == "spam"


def test_the_least_size_is_named_and_is_enough(model):
    with pytest.raises(tinyspam.TinyspamError, match="needs at least") as refusal:
        to_module(model, 0)
    least = int(str(refusal.value).split()[5].replace(",", ""))
    for size in range(least, least + 60, 7):
        assert len(to_module(model, size)) <= size


def test_pruning_changes_few_verdicts(model, examples):
    result = cost(model, to_module(model, 20_000), examples[700:1700])
    assert result["messages"] == 1000
    assert result["different"] <= 50
    assert result["module"]["caught"] >= 0.95 * result["model"]["caught"] > 0


@pytest.mark.parametrize("preset", ["default", "accurate"])
def test_twenty_kilobytes_cost_at_most_a_quarter_more_errors_on_uci(corpora, preset):
    rows = {}
    for label, text in tinyspam.read(corpora / "uci" / "SMSSpamCollection"):
        rows.setdefault("".join(filter(str.isalpha, text.lower())) or text, (label, text))
    errors = {"model": 0, "module": 0}
    for fold in range(5):
        parts = [], []
        for letters, row in rows.items():
            parts[crc32(letters.encode()) % 5 == fold].append(row)
        model = tinyspam.train(parts[0], preset)
        result = cost(model, to_module(model, 20_000), parts[1])
        errors = {name: count + result[name]["errors"] for name, count in errors.items()}
    assert errors["module"] <= 1.25 * errors["model"]


def test_unknown_words_are_never_spam_even_where_their_hashes_match(small):
    draw = random.Random(0)
    words = ("qx" + "".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(150_000))
    matching = [word for word in words if (small["WEIGHTS"].get(word) or 0) > 0]
    assert 0 < len(matching) < 50
    assert small["_tally"](matching)[0] > 0
    assert {small["classify"](text)[0] for text in [*matching, " ".join(matching)]} <= {"ham", "unsure"}


@pytest.mark.parametrize("text", ["Ваш приз", "恭喜中奖", SCAM + "ж", "ｆｒｅｅ", "5 µg"])
def test_a_pruned_character_gives_unsure(small, text):
    assert small["classify"](text) == ("unsure", pytest.approx(0.2, abs=1e-4))


@pytest.mark.parametrize(
    "text", ["CAFÉ Łódź straße İ", "we’re “in” – £5 €6…", "🎉👍🏽❤️", "fr\xadee", "a\xa0b"]
)
def test_everyday_characters_are_kept(small, text):
    assert small["analyse"](text, True) == rules.analyse(text, True)


@pytest.fixture(
    scope="module", params=["Ваш приз ёж", "恭喜中奖 がぎ", "รับเงินฟรี", "मुफ़्त इनाम", "việt 한국 Ώρα"]
)
def of_script(request):
    with pytest.warns(UserWarning, match="too little"):
        model = tinyspam.train([("spam", request.param), ("ham", request.param[::-1] + " ok")])
    least = imported(to_module(model, 30_000))
    assert least["analyse"](request.param.upper()) == rules.analyse(request.param.upper())
    return request.param, [least, imported(to_module(model, 110_000))]


@given(data=st.data())
def test_pruned_tables_give_the_same_tokens_or_none(of_script, data):
    letters, modules = of_script
    alphabet = st.sampled_from(letters + letters.upper() + "aceop3 ./'\u200b\u0301\u3099É…🎉，")
    text = data.draw(st.text(alphabet, max_size=12)) + data.draw(st.text(max_size=1))
    for names in modules:
        try:
            tokens = names["analyse"](text, True)
        except names["_Pruned"]:
            assert names["classify"](text)[0] == "unsure"
        else:
            assert tokens == rules.analyse(text, True)


def test_packed_tables_read_as_the_full_ones_do(model):
    names = unlinked(model, -1)
    folds = names["_Entries"](names["FOLDS"], 1)
    assert [folds.get(key, "none") for key in ("É", "…", "é", "Éé")] == ["é", "...", "none", "none"]
    assert list(map(names["kind"], "a.é£—\u200b")) == ["latin", "gap", "latin", "symbol", "gap", "invisible"]
    with pytest.raises(names["_Pruned"]):
        names["kind"]("ж")


def test_the_stand_ins_for_what_micropython_lacks_match_the_real_ones():
    codes = [0, 64, 127, 128, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF]
    assert list(map(runtime._chr, codes)) == list(map(chr, codes))
    assert [runtime._isascii(text) for text in AWKWARD] == [text.isascii() for text in AWKWARD]
    assert runtime._translate("é1\ud800", {49: "i"}) == "éi\ud800"
    assert runtime._translate(b"It's 5", rules.WORDS, b"'") == b"its 0"


def test_whole_numbers_decide_the_verdict(small):
    assert {type(small["_judge"](text)) for text in AWKWARD if text.isascii()} == {int}


def test_bad_messages_are_refused(model):
    classify = unlinked(model, -1)["classify"]
    with pytest.raises(TypeError, match="a message is a str"):
        classify(b"hello")
    with pytest.raises(ValueError, match="too long"):
        classify("a" * (limits.MESSAGE_CHARACTERS + 1))


@pytest.mark.parametrize(
    "recipe", [{"preset": "classic"}, {"preset": "keywords"}, {"stemmer": "suffix"}, {"vectorizer": "tfidf"}]
)
def test_a_recipe_that_a_module_cannot_follow_is_refused(sample, recipe):
    with pytest.raises(tinyspam.TinyspamError, match=r"only the sms tokenizer.*--to pyz"):
        to_module(tinyspam.train(sample, **recipe))


def test_credit_follows_the_weights_and_stays_a_comment(model):
    corrected = tinyspam.load()
    corrected.learn("ham", SCAM)
    source = to_module(corrected, 20_000)
    assert b"Almeida" in source
    assert imported(source)["classify"](SCAM)[0] == "ham"
    source = to_module(model, 20_000, "Our inbox\rraise SystemExit\n\0")
    assert b"Almeida" not in source
    assert b"Our inbox raise SystemExit" in source
    assert "classify" in imported(source)
