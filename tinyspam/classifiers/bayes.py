"""Naive Bayes, which takes each token as evidence independent of the others.

In log space Bayes' rule is a sum, so both kinds come down to a bias and a table of weights:

    ln(P(spam | message) / P(ham | message)) = bias + Σ weight(token) × value(token)

A token that no training message holds has no weight.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import chain, compress
from math import fsum, log

from ..errors import RecipeError, TinyspamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from ..contracts import Vector


class _Bayes:
    """Pairs are (ham, spam). Adding up the `counts` and `messages` of two fits merges them."""

    def __init__(self) -> None:
        self.counts: dict[str, tuple[float, float]] = {}
        self.messages = (0, 0)
        self.bias = 0.0
        self.weights: dict[str, float] = {}

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None:
        in_ham = self._count(compress(vectors, [not is_spam for is_spam in spam]))
        in_spam = self._count(compress(vectors, spam))
        counts = {token: (in_ham.get(token, 0), in_spam.get(token, 0)) for token in chain(in_ham, in_spam)}
        self.fit_counts(counts, (len(spam) - sum(spam), sum(spam)))

    def fit_counts(self, counts: Mapping[str, tuple[float, float]], messages: tuple[int, int]) -> None:
        """Fit to each token's count in each class, and the number of messages in each."""
        if min(messages) < 1:
            raise TinyspamError("naive Bayes needs both ham and spam to learn from")
        self.counts = {token: counts[token] for token in sorted(counts)}
        self.messages = messages
        self.bias = log(messages[1] / messages[0])
        self._weigh()

    def _count(self, vectors: Iterable[Vector]) -> Mapping[str, float]:
        raise NotImplementedError

    def _weigh(self) -> None:
        raise NotImplementedError


class MultinomialBayes(_Bayes):
    """A message is a series of draws from its class's words. With V words in the vocabulary:

        P(token | class) = (the token's count in the class + alpha) / (all counts in the class + alpha × V)
        weight(token) = ln(P(token | spam) / P(token | ham))
        bias = ln(spam messages / ham messages)

    `alpha` is 1 unless given, or 0.1 where the counts are fractional: adding 1 would drown TF-IDF values.

    >>> bayes = MultinomialBayes()
    >>> bayes.fit([{"win": 2}, {"hello": 1, "win": 1}], [True, False])
    >>> round(bayes.weights["win"], 4)  # ln(3/4 / (2/4))
    0.4055
    """

    def __init__(self, alpha: float | None = None) -> None:
        super().__init__()
        self.alpha = None if alpha is None else _checked(alpha)

    def _count(self, vectors: Iterable[Vector]) -> Mapping[str, float]:
        values = defaultdict(list)
        for vector in vectors:
            for token, value in vector.items():
                values[token].append(value)
        if min(map(min, values.values()), default=0) < 0:
            raise RecipeError("multinomial naive Bayes counts tokens, so it cannot take negative values")
        # fsum is exact, so the order of the messages cannot change a total.
        totals = zip(values, map(fsum, values.values()))
        return {token: int(total) if total.is_integer() else round(total, 9) for token, total in totals}

    def _weigh(self) -> None:
        pairs = self.counts.values()
        alpha = self.alpha or (0.1 if any(ham % 1 or spam % 1 for ham, spam in pairs) else 1)
        all_ham = fsum(ham for ham, _ in pairs) + alpha * len(pairs)
        all_spam = fsum(spam for _, spam in pairs) + alpha * len(pairs)
        self.weights = {
            token: log((spam + alpha) / all_spam) - log((ham + alpha) / all_ham)
            for token, (ham, spam) in self.counts.items()
        }


class BernoulliBayes(_Bayes):
    """A message is a yes or no for every word of the vocabulary, so a missing word is evidence too.

        p(token, class) = (the class's messages that hold the token + alpha) / (its messages + 2 × alpha)
        absent(token) = ln((1 − p(token, spam)) / (1 − p(token, ham)))
        weight(token) = ln(p(token, spam) / p(token, ham)) − absent(token)
        bias = ln(spam messages / ham messages) + Σ absent(token)

    The bias scores a message without any known word; a weight trades a word's absence for its presence.

    >>> bayes = BernoulliBayes()
    >>> bayes.fit([{"win": 1}, {}], [True, False])
    >>> round(bayes.bias, 4), round(bayes.weights["win"], 4)  # ln(1/2), ln(2) − ln(1/2)
    (-0.6931, 1.3863)
    """

    binary = True

    def __init__(self, alpha: float = 1) -> None:
        super().__init__()
        self.alpha = _checked(alpha)

    def _count(self, vectors: Iterable[Vector]) -> Mapping[str, float]:
        return Counter(chain.from_iterable(vectors))

    def _weigh(self) -> None:
        alpha = self.alpha
        ham_messages, spam_messages = self.messages
        # The ratio of the two denominators of p, which is the same for every token.
        sizes = log((ham_messages + 2 * alpha) / (spam_messages + 2 * alpha))
        absent = []
        self.weights = {}
        for token, (ham, spam) in self.counts.items():
            absent.append(log((spam_messages - spam + alpha) / (ham_messages - ham + alpha)) + sizes)
            self.weights[token] = log((spam + alpha) / (ham + alpha)) + sizes - absent[-1]
        self.bias += fsum(absent)


def _checked(alpha: float) -> float:
    if isinstance(alpha, bool) or not isinstance(alpha, (int, float)) or not 1e-10 <= alpha <= 1e10:
        raise ValueError(f"alpha must be a number from 1e-10 to 1e10, not {alpha!r}")
    return alpha
