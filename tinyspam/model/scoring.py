"""From a message to the probability of spam, for any recipe."""

from __future__ import annotations

from itertools import repeat
from math import fsum, sqrt, tanh

from ..text import rules
from .pipeline import check, check_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping, Sequence

    from ..contracts import Vector
    from .trained import Trained

NO_EVIDENCE = "no word that the model knows"
UNKNOWN_SCRIPT = "mostly in a script that the model does not know"
NOT_REJOINED = "spaced-out letters that could not be rejoined"

JUST_UNDER = 0.99
LEAST_FAMILIAR = 5
ZEROS = repeat(0)


class Scorer:
    """`table` is the trained weights, or those with corrections on top."""

    def __init__(self, trained: Trained) -> None:
        self.trained = trained
        self.table = trained.weights
        slope, per_length, intercept = trained.calibration
        roots = [sqrt(length or 1) for length in range(trained.longest + 1)]
        # At each length, half the log-odds is `factor × total + offset`. Its tanh cannot overflow.
        self.factors = [slope / root / trained.scale / 2 for root in roots]
        self.offsets = [
            f * trained.bias + (per_length * r + intercept) / 2 for f, r in zip(self.factors, roots)
        ]
        self._knows_latin = trained.scripts is None or "latin" in trained.scripts

    def one(self, text: str) -> float:
        check(text)
        return self.judge(text)[0]

    def many(self, texts: Sequence[str]) -> list[float]:
        check_all(texts)
        return [probability for probability, _ in self._judge_all(texts)]

    def judge(self, text: str) -> tuple[float, str | None]:
        """The probability, and the rule that overruled the score, if one did."""
        return self._judge_all([text])[0]

    def vector(self, text: str) -> Vector:
        return self.trained.pipeline.vector(self.trained.pipeline.tokens(text))

    def terms(self, vector: Vector, table: Mapping[str, int]) -> list[float]:
        """What each token adds to the total."""
        if self.trained.subwords:
            return [self.weight(token, table) * value for token, value in vector.items()]
        return [table.get(token, 0) * value for token, value in vector.items()]

    def weight(self, token: str, table: Mapping[str, int]) -> int:
        return table[token] if token in table else self._weight_of_parts(token)

    def length(self, tokens: Collection[str]) -> int:
        return min(len(tokens), self.trained.longest)

    def _judge_all(self, texts: Sequence[str]) -> list[tuple[float, str | None]]:
        pipeline, opaque = self.trained.pipeline, self.trained.opaque
        documents = list(pipeline.tokens_many(texts))
        vectors = list(map(pipeline.vector, documents))
        totals = opaque.log_odds(vectors) if opaque else [fsum(self.terms(v, self.table)) for v in vectors]
        return [
            self._overrule(self._probability(total, self.length(vector)), text, tokens)
            for text, tokens, vector, total in zip(texts, documents, vectors, totals)
        ]

    def _weight_of_parts(self, token: str) -> int:
        if self.trained.subwords and rules.is_word(token):
            return sum(map(self.trained.weights.get, rules.parts(token), ZEROS))
        return 0

    def _probability(self, total: float, length: int, handicap: float = 0) -> float:
        if length > self.trained.longest:
            length = self.trained.longest
        return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length] - handicap / 2)

    def _overrule(
        self, probability: float, text: str, words: Sequence[str], glued: bool = False
    ) -> tuple[float, str | None]:
        """Where a rule sets the verdict, the probability is clamped to agree with it."""
        low, high = self.trained.cutoffs
        known = self.trained.common if self.trained.opaque else self.table.keys()
        if not (self._knows_latin and text.isascii()) and self._in_unknown_script(words, known):
            return self._undecided(probability), UNKNOWN_SCRIPT
        evidence = not known.isdisjoint(words)
        if glued and low < high and (probability < low or not evidence):
            return low, NOT_REJOINED
        return (
            (probability, None) if evidence else (min(probability, JUST_UNDER * min(low, 0.5)), NO_EVIDENCE)
        )

    def _undecided(self, probability: float) -> float:
        """Unsure, and under one half if that can be; ham where there is no unsure band."""
        low, high = self.trained.cutoffs
        return max(min(probability, JUST_UNDER * min(high, 0.5)), low if low < high else 0)

    def _in_unknown_script(self, words: Sequence[str], known: Collection[str]) -> bool:
        usual = self.trained.scripts
        familiar = None if usual is None else rules.beyond_ascii().familiar(words, known, usual)
        if familiar is None or len(familiar) < LEAST_FAMILIAR or self.trained.opaque:
            return familiar is not None
        # Spam in a known language stays spam, whatever is appended to it.
        return self._probability(sum(map(self.table.__getitem__, familiar)), len(familiar)) < 0.5
