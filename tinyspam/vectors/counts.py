"""The two vectorizers that learn nothing: which words a message holds, and how often."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class _Stateless:
    def fit(self, documents: Sequence[Sequence[str]], spam: Sequence[bool]) -> None:
        """There is nothing to learn."""

    def state(self) -> None:
        return None

    def restore(self, state: object) -> None:
        if state is not None:
            raise ValueError("this vectorizer has no state")


class SetOfWords(_Stateless):
    """value(token) = 1 if the message holds it.

    >>> SetOfWords().transform(["win", "win", "cash"])
    {'win': 1, 'cash': 1}
    """

    def transform(self, tokens: Sequence[str]) -> dict[str, float]:
        return dict.fromkeys(tokens, 1)


class BagOfWords(_Stateless):
    """value(token) = the number of times that the message holds it.

    >>> BagOfWords().transform(["win", "win", "cash"])
    {'win': 2, 'cash': 1}
    """

    def transform(self, tokens: Sequence[str]) -> dict[str, float]:
        return count(tokens)


def count(tokens: Sequence[str]) -> dict[str, float]:
    """How often each token occurs. On a short message this is faster than `collections.Counter`."""
    counts: dict[str, float] = dict.fromkeys(tokens, 0)
    for token in tokens:
        counts[token] += 1
    return counts
