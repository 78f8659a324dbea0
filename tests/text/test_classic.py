import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyspam.text.classic import ClassicTokenizer, LettersTokenizer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's Bob's", "it bob"),
        ("I've, I'm, you're, he'd, she'll", "i have i am you are he will she will"),
        ("can't cannot couldn't", "can not can not can not"),
        ("CANNOT", "can not"),
        ("ain't aren't", "are not are not"),
        ("didn't doesn't don't", "do not do not do not"),
        ("hadn't hasn't", "have not have not"),
        ("Won't shan't", "will not shall not"),
        ("isn't wouldn't've", "is not would not have"),
        ("reply 'stop' or 'more'", "reply stop or more"),
        ("o'reilly scannot", "o reilly scannot"),
        ("the 90's", "the"),
        ("we’re", "we are"),
        ("don\ufffd\ufffdt pay \ufffd900", "do not pay"),
        ("win£100cash, café", "win cash caf"),
        ("恭喜 \ud800\0", ""),
    ],
)
def test_classic(text, words):
    assert ClassicTokenizer()(text) == words.split()


@given(st.text("aBz ’'é1_\n\u212a"), st.integers(1, 4))
def test_letters_are_the_runs_of_ascii_letters(text, length):
    runs = re.findall(f"[A-Za-z]{{{length},}}", text)
    assert LettersTokenizer(length)(text) == [run.lower() for run in runs]


def test_letters_keeps_three_or_more_by_default():
    assert LettersTokenizer()("Go to www.Shop.tw now") == ["www", "shop", "now"]


@pytest.mark.parametrize("length", [0, 2.5, "3", True, None])
def test_a_bad_length_is_named(length):
    with pytest.raises(ValueError, match=f"min_length.*{length!r}"):
        LettersTokenizer(length)
