"""TF-IDF: a word weighs more the more often a message holds it, and the fewer messages do."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from .counts import count


class TfIdf:
    """value(token) = tf × idf, where df of the N training messages hold the token.

    `weighting="smooth"`, as in scikit-learn:

        tf = count,  idf = ln((1 + N) / (1 + df)) + 1,  and the vector is scaled to length 1

    `weighting="plain"`, as in textbooks:

        tf = count / tokens in the message,  idf = ln(N / df)

    A token that no training message holds has no value.

    >>> tfidf = TfIdf(weighting="plain")
    >>> tfidf.fit([["win", "cash"], ["see", "you"]], [True, False])
    >>> round(tfidf.transform(["win", "today"])["win"], 4)  # 1/2 × ln(2/1)
    0.3466
    """

    def __init__(self, weighting: str = "smooth") -> None:
        if weighting not in ("smooth", "plain"):
            raise ValueError(f"weighting must be smooth or plain, not {weighting!r}")
        self.weighting = weighting
        self._learn(0, {})

    def fit(self, documents: Sequence[Sequence[str]], spam: Sequence[bool] = ()) -> None:
        self._learn(len(documents), Counter(chain.from_iterable(map(set, documents))))

    def transform(self, tokens: Sequence[str]) -> dict[str, float]:
        idf = self.idf
        vector = {token: times * idf[token] for token, times in count(tokens).items() if token in idf}
        if self.weighting == "plain":
            return {token: value / len(tokens) for token, value in vector.items() if value}
        length = math.sqrt(math.fsum([value * value for value in vector.values()]))
        return {token: value / length for token, value in vector.items()}

    def query_score(self, query: Sequence[str], document: Sequence[str]) -> float:
        """How well a document matches a query: the sum of its tf × idf for each word of the query."""
        vector = self.transform(document)
        return math.fsum(vector.get(token, 0) for token in query)

    def state(self) -> dict[str, Any]:
        return {"messages": self._messages, "holding": self._holding}

    def restore(self, state: Any) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("holding"), dict):
            raise ValueError("the state of tfidf must say how many messages hold each token")
        messages, holding = state.get("messages"), state["holding"]
        if type(messages) is not int or not 0 <= messages < 2**63:
            raise ValueError("the state of tfidf must give the number of messages")
        if not all(type(df) is int and 0 < df <= messages for df in holding.values()):
            raise ValueError("the state of tfidf holds an impossible count")
        self._learn(messages, holding)

    def _learn(self, messages: int, holding: dict[str, int]) -> None:
        self._messages = messages
        self._holding = dict(sorted(holding.items()))
        smooth = 1 if self.weighting == "smooth" else 0
        self.idf = {
            token: math.log((messages + smooth) / (df + smooth)) + smooth
            for token, df in self._holding.items()
        }
