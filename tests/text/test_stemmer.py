import pytest

from tinyspam.text.stemmer import SuffixStemmer
from tinyspam.text.stopwords import english

stem = SuffixStemmer()


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("claim", "claim claims claimed claiming"),
        ("win", "win wins winning"),
        ("hope", "hope hopes hoped hoping hopeful hopefully"),
        ("hop", "hop hops hopped"),
        ("call", "call calls called calling"),
        ("repli", "reply replies replied replying"),
        ("miss", "miss misses missed"),
        ("play", "play plays played"),
        ("urgent", "urgent urgently"),
        ("final", "final finally"),
        ("inform", "inform informed information"),
        ("collect", "collect collecting collection"),
        ("happi", "happy happiness"),
        ("receiv", "receive received receiving"),
    ],
)
def test_a_family_shares_its_stem(expected, words):
    assert set(map(stem, words.split())) == {expected}


@pytest.mark.parametrize("token", ["", "was", "bring", "need", "bonus", "over", "cafés", "2days", "as" * 16])
def test_left_alone(token):
    assert stem(token) == token


def test_stop_words_hold_no_sign_of_spam():
    assert {"the", "you", "not", "will"} <= english()
    assert not english() & {"won", "free", "call", "now", "stop"}
