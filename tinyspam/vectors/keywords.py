"""Keep only the words that mark spam most strongly."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any, NamedTuple

from ..errors import TinyspamError


class Keyword(NamedTuple):
    """One row of the ranked table."""

    word: str
    score: float
    spam_tf: float
    ham_tf: float
    idf: float


def rank(
    documents: Sequence[Sequence[str]], spam: Sequence[bool], n: str = "messages", top: int | None = None
) -> list[Keyword]:
    """Every word or the `top` ones, the most telling of spam first, and alphabetical among equals.

    All spam is read as one document, and all ham as another:

        tf = the word's count in a class / the messages of that class
        idf = log10(N / the messages that hold the word)
        score = spam tf × idf − ham tf × idf

    N is the number of messages or, with `n="vocabulary"`, of distinct words.
    """
    _check_n(n)
    spam_messages = sum(spam)
    ham_messages = len(spam) - spam_messages
    if not spam_messages or not ham_messages:
        raise TinyspamError("keywords are ranked by comparing spam with ham: give messages of both kinds")
    in_all = Counter(chain.from_iterable(documents))
    in_spam = Counter(chain.from_iterable(compress(documents, spam)))
    total = len(documents) if n == "messages" else len(in_all)

    def rows(words: set[str]) -> Iterator[Keyword]:
        for word, holding in Counter(chain.from_iterable(map(words.intersection, documents))).items():
            times = in_spam.get(word, 0)
            spam_tf, ham_tf = times / spam_messages, (in_all[word] - times) / ham_messages
            # With fewer words than messages, a negative idf would rank the words of ham first.
            idf = math.log10(total / holding) if total > holding else 0.0
            yield Keyword(word, round((spam_tf - ham_tf) * idf, 12), spam_tf, ham_tf, idf)

    # Only a word that leans toward spam can score above 0, so the top seldom needs the others.
    leaning = {word for word, times in in_spam.items() if times * len(spam) > in_all[word] * spam_messages}
    table = [row for row in rows(leaning) if row.score > 0] if top else []
    if not top or len(table) < top:
        table = list(rows(set(in_all)))
    return sorted(table, key=lambda row: (-row.score, row.word))[:top]


class Keywords:
    """value(token) = 1 if the message holds it and it is among the first `size` words of `rank`.

    >>> keywords = Keywords(size=2)
    >>> keywords.fit([["win", "cash", "now"], ["home", "now"]], [True, False])
    >>> keywords.words
    ['cash', 'win']
    >>> keywords.transform(["win", "win", "now"])
    {'win': 1}
    """

    def __init__(self, size: int = 200, n: str = "messages") -> None:
        if type(size) is not int or size < 1:
            raise ValueError(f"size must be a whole number, 1 or more, not {size!r}")
        _check_n(n)
        self.size = size
        self.n = n
        self.restore([])

    def fit(self, documents: Sequence[Sequence[str]], spam: Sequence[bool]) -> None:
        self.restore([row.word for row in rank(documents, spam, self.n, self.size)])

    def transform(self, tokens: Sequence[str]) -> dict[str, float]:
        return dict.fromkeys(filter(self._chosen.__contains__, tokens), 1)

    def state(self) -> list[str]:
        return self.words

    def restore(self, state: Any) -> None:
        if not isinstance(state, list) or not all(isinstance(word, str) for word in state):
            raise ValueError("the state of keywords must be a list of words")
        self.words: list[str] = list(state)
        self._chosen = frozenset(state)


def _check_n(n: str) -> None:
    if n not in ("messages", "vocabulary"):
        raise ValueError(f"n must be messages or vocabulary, not {n!r}")
