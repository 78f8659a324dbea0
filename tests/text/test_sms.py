import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyspam.text import rules, sms
from tinyspam.text.sms import SmsTokenizer

tokenize = SmsTokenizer()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("WIN Cash, now!", "win cash now"),
        ("call 07700 900412 at 5pm", "call 00000 000000 at 0pm"),
        ("$50 or £5 or ₦500", "$ 00 or £ 0 or ₦ 000"),
        ("٤٨٢ ४८२ ４８２ ①", "000 000 000 0"),
        ("hi😀😀👍🏽 ❤️", "hi 😀 😀 👍 ❤"),
        ("Ваш приз ждёт", "ваш приз ждёт"),
        ("Καλή ΧΡΟΝΙΆ σας", "καλή χρονιά σασ"),
        ("купил iPhone-ом рад", "купил iphone ом рад"),
        ("恭喜中奖", "_恭 恭喜 喜中 中奖 奖_"),
        ("café验证码123，好", "café验证码000 _好 好_"),
        ("请回复TD退订", "td _请 请回 回复 复_ _退 退订 订_"),
        ("मुफ्त इनाम", "मुफ्त इनाम"),
        ("รับฟรี", "_รั รับ ับฟ บฟร ฟรี รี_"),
        ("무료 상품 ㅋㅋ", "무료 상품 ㅋㅋ"),
        ("İSTANBUL Straße", "istanbul strasse"),
        ("bit.ly/3xK", "bit ly 0xk <link>"),
        ("HTTP://x", "http x <link>"),
        ("and/or 1/2 :/ 3.5/5", "and or 0 0 0 0 0"),
        ("<link> <spaced>", "link spaced"),
        ("r u ok", "r u ok"),
        ("v 1.2.3, b4 10am", "v 0 0 0 b0 00am"),
        ("ann4b@mail.com", "ann0b mail com"),
        ("a\0b \ud800 c", "a b c"),
        ("&nosuch; &#xZ; &#; &#55296;x a&b", "nosuch xz x a b"),
        ("", ""),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("we’re we´re we&rsquo;re", "we're we're we're"),
        ("we&#39;re &#x2019;", "we're '"),
        ("caf\u00e9", "cafe\u0301"),
        ("tom &amp; jo &lt;3 &pound;5", "tom & jo <3 £5"),
        ("ПРИЗ", "приз"),
        ("ｶﾞｲﾄﾞ", "ガイド"),
        ("\ufeffhello\u00a0you\u200b", "hello you"),
    ],
)
def test_spellings_of_one_text(one, other):
    assert tokenize(one) == tokenize(other)


def test_marks_tell_words_apart():
    assert tokenize("мой") != tokenize("мои")


def test_every_composed_letter_equals_its_decomposition():
    old = unicodedata.ucd_3_2_0
    for char in map(chr, [*range(0xC0, 0x3100), *range(0xAC00, 0xD7A4, 37)]):
        decomposed = old.normalize("NFD", char)
        # The Greek iota subscript is a mark that case folding turns into a letter.
        if old.category(char) in ("Ll", "Lu", "Lo") and "\u0345" not in decomposed and char not in "ẛ\u212a":
            assert tokenize(char) == tokenize(decomposed), ascii(char)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "ｆｒｅｅ",
            "𝐟𝐫𝐞𝐞",
            "𝓕𝓻𝓮𝓮",
            "ꜰʀᴇᴇ",
            "ⓕⓡⓔⓔ",
            "🅵🆁🅴🅴",
            "🄵🅁🄴🄴",
            "frее",
            "FRΕΕ",
            "f\u0336r\u0336e\u0336e\u0336",
        ],
        *["fr\u200bee", "fr\u2062ee", "fr\u00adee", "ｆr\u200bе𝐞", "fr3e"],
    ],
)
def test_disguises_of_free(text):
    assert tokenize(text) == ["free", rules.DISGUISED]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("зapaбoтoк в сети", "заработок в сети <disguised>"),
        ("рау tо win", "pay to win <disguised>"),
        ("ΔΩPO για σένα", "δωρο για σένα <disguised>"),
        ("это bоnus для вас", "это bonus для вас <disguised>"),
        ("это fщ", "это fщ"),
        ("5μg ❤️Mum \u2068Jo\u2069", "0μg ❤ mum jo"),
        ("x x x x x x", "xxxxxx"),
        ("A.S.A.P.", "asap"),
        ("w  i  n  c  a  s  h", "wincash <spaced>"),
        ("w. i. n - c - a - s - h now", "wincash now <spaced>"),
        ("w⭐i⭐n⭐c⭐a⭐s⭐h", "wincash ⭐ ⭐ ⭐ ⭐ ⭐ ⭐ <spaced>"),
        ("w.i-n_c.a-s.h", "wincash <spaced>"),
        ("fr\x1fee ca\x7fsh", "free cash"),
        ("Y0u w0n 4 pr1z3! c1aim c@$h n0w 150p", "you won 0 prize claim cash now 000p <disguised>"),
        ("fr33", "fr00 free"),
        ("w i n  c a s h", "win cash <spaced>"),
        ("w.i.n c-a-s-h", "win cash <spaced>"),
        ("w.i.n", "win"),
        ("c a l l   0 8 0 0   t o   w i n!", "call 0000 to win <spaced>"),
        ("п о д а р о к", "подарок <spaced>"),
        ("中 大 奖", "_中 中大 大奖 奖_"),
    ],
)
def test_disguises(text, tokens):
    assert tokenize(text) == tokens.split()


def test_context():
    tokens = ["hi", "mary", "00", "^ hi", "hi mary", "mary 00", "00 ^", "X_", "X___,", "##%"]
    assert SmsTokenizer(context=True)("Hi Mary, 50%") == tokens
    with pytest.raises(ValueError, match="true or false"):
        SmsTokenizer(context="yes")


def test_unglue():
    words = ["to", "winqcashnow", "claims"]
    assert rules.unglue(words, {"win", "cash", "ca", "now", "claims"}, "to w i n q")
    assert words == ["to", "win", "cash", "now", "claims"]
    assert not rules.unglue(words, set(), "to w i n Claims")


def test_spammiest():
    weights = {"hi": -5, "win": 4, "a": -1, "prize": 3, "free": 2}
    assert rules.spammiest(["free", "hi", "win", "a", "prize", "now", "hi"], weights) == ["win", "a", "prize"]
    assert rules.spammiest(["hi"], weights) == []


# Few letters and many signs, so that every rule is met often.
tricky = st.text("aab   .-'/&;#$@!3320\0\nXé中", max_size=24) | st.text(max_size=30)


@given(st.lists(tricky, max_size=20), st.booleans())
def test_the_fast_road_gives_the_same_tokens(texts, context):
    tokenizer = SmsTokenizer(context)
    assert [sorted(tokens) for tokens in tokenizer.many(texts)] == [sorted(tokenizer(t)) for t in texts]
    for text in texts:
        assert sms.plain_line(text).split() in ([], tokenize(text))


def test_tokens_are_the_same_on_every_python():
    from zlib import crc32

    codes = [*range(0x3400), *range(0xA000, 0xAC00), *range(0xD7F0, 0xD810), *range(0xF900, 0x20000, 3)]
    tokens = tokenize(" ".join(f"a{chr(code)}" for code in [*codes, 0x20000, 0xE0041, sys.maxunicode]))
    assert crc32(" ".join(tokens).encode()) == 3817941511
