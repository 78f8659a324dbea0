from math import log, log10, sqrt

import pytest

from tinyspam.errors import TinyspamError
from tinyspam.vectors.counts import BagOfWords, SetOfWords
from tinyspam.vectors.keywords import Keywords, rank
from tinyspam.vectors.tfidf import TfIdf

DOCUMENTS = [text.split() for text in ("win win cash now", "prize now", "home now", "cash at home now")]
SPAM = [True, True, False, False]
SMOOTH_WIN = 2 * (log(5 / 2) + 1)
LENGTH = sqrt(SMOOTH_WIN**2 + 1)


@pytest.mark.parametrize(
    ("vectorizer", "expected"),
    [
        (SetOfWords(), {"win": 1, "now": 1, "new": 1}),
        (BagOfWords(), {"win": 2, "now": 1, "new": 1}),
        (TfIdf(), {"win": SMOOTH_WIN / LENGTH, "now": 1 / LENGTH}),
        (TfIdf("plain"), {"win": 2 / 4 * log(4)}),
        (Keywords(size=2), {"win": 1}),
    ],
)
def test_the_formulas(vectorizer, expected):
    vectorizer.fit(DOCUMENTS, SPAM)
    assert vectorizer.transform(["win", "now", "win", "new"]) == pytest.approx(expected)
    assert vectorizer.transform([]) == {}


def test_the_query_score_adds_up_the_words_of_the_query():
    tfidf = TfIdf("plain")
    tfidf.fit(DOCUMENTS)
    scores = [tfidf.query_score(["win", "cash", "new"], document) for document in DOCUMENTS]
    assert scores == pytest.approx([2 / 4 * log(4) + log(2) / 4, 0, 0, log(2) / 4])


@pytest.mark.parametrize(("n", "total"), [("messages", 4), ("vocabulary", 6)])
def test_the_ranked_table(n, total):
    table = rank(DOCUMENTS, SPAM, n)
    assert [row.word for row in table[:4]] == ["win", "prize", "cash", "now"]
    assert table[0][1:] == pytest.approx((log10(total), 1, 0, log10(total)))
    assert {row.word: row.score for row in table}["home"] == pytest.approx(-log10(total / 2))


@pytest.mark.parametrize("top", range(8))
def test_the_top_is_the_start_of_the_whole_table(top):
    assert rank(DOCUMENTS, SPAM, top=top) == rank(DOCUMENTS, SPAM)[:top]


def test_a_small_vocabulary_does_not_rank_ham_first():
    table = rank([["hello"]] * 9 + [["win"]], [False] * 9 + [True], "vocabulary")
    assert [row.word for row in table] == ["win", "hello"]


@pytest.mark.parametrize("label", [True, False])
def test_keywords_need_both_labels(label):
    with pytest.raises(TinyspamError, match="both"):
        rank(DOCUMENTS, [label] * 4)


@pytest.mark.parametrize(
    ("stage", "name", "value"),
    [(TfIdf, "weighting", "bm25"), (Keywords, "size", 0), (Keywords, "size", 1.5), (Keywords, "n", 7)],
)
def test_a_bad_parameter_is_named(stage, name, value):
    with pytest.raises(ValueError, match=f"{name} must.*{value!r}"):
        stage(**{name: value})


@pytest.mark.parametrize(
    ("stage", "state"),
    [
        (SetOfWords, {}),
        (Keywords, "win"),
        (Keywords, [1]),
        (TfIdf, None),
        (TfIdf, {"messages": 1}),
        (TfIdf, {"messages": 10**400, "holding": {"a": 1}}),
        (TfIdf, {"messages": 1, "holding": {"a": 0}}),
        (TfIdf, {"messages": 1, "holding": {"a": 2}}),
    ],
)
def test_a_malformed_state_is_refused(stage, state):
    with pytest.raises(ValueError, match="state"):
        stage().restore(state)
