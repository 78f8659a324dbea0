"""Scoring for sets of `sms` tokens: the tuned road, with the defences against spacing and padding."""

from __future__ import annotations

from itertools import filterfalse
from math import tanh

from ..limits import MESSAGE_CHARACTERS
from ..text import rules, sms
from ..text.rules import DISGUISED, LINK, SPACED
from ..text.sms import plain_line
from .pipeline import check, check_all
from .scoring import ZEROS, Scorer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from ..contracts import Vector
    from .trained import Trained

PADDED = "spam amid friendly padding"

# Some part of any long message looks bad, so a part must make up this much in log-odds.
# Overlapping pieces say the same thing several times over, and need more.
PART_HANDICAP, PIECES_HANDICAP = 3.5, 13.0
# A message is searched for such a part only if it has this many words that each add this much.
LEAST_STRONG_WORDS, STRONG = 3, 2.0

_REMEMBERED_WORDS = 20_000


def scorer_for(trained: Trained) -> Scorer:
    pipeline = trained.pipeline
    sets = pipeline.sms_alone and pipeline.recipe.stages["vectorizer"] == "set"
    return (
        SmsScorer(trained) if sets and trained.scripts is not None and not trained.opaque else Scorer(trained)
    )


class SmsScorer(Scorer):
    """The loops of `one` and `many` give the same bits as `judge`, for the messages that they take on."""

    def __init__(self, trained: Trained) -> None:
        super().__init__(trained)
        self.context: bool = trained.pipeline.tokenizer.context
        self._longest = trained.longest  # A message of more tokens is also judged by its worst part.
        self._words_alone = self._knows_latin and not self.context and not trained.subwords
        self._unknown_words: dict[str, int] = {}
        self._strong: set[str] | None = None

    def one(self, text: str) -> float:
        if type(text) is not str or len(text) > MESSAGE_CHARACTERS:
            check(text)
        if self._words_alone:
            line = plain_line(text)
            words = {*line.split()}
            total, length = sum(map(self.table.get, words, ZEROS)), len(words)
            if total and length <= self._longest:
                return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length])
            return self._finish(text, line, words, total, length)
        return self.judge(text)[0]

    def many(self, texts: Sequence[str]) -> list[float]:
        try:
            joined = sms.join(texts)
        except (AttributeError, TypeError):
            check_all(texts)
            raise
        if len(joined) > MESSAGE_CHARACTERS:
            check_all(texts)
        lines = sms.plain_lines(joined) if self._knows_latin else [""] * len(texts)
        if not self._words_alone:
            return list(map(self._with_more, texts, lines, sms.shape_lines(joined)))
        table, factors, offsets, longest = self.table, self.factors, self.offsets, self._longest
        probabilities: list[float] = []
        for line in lines:
            words = {*line.split()}
            total = 0
            for word in words:
                total += table.get(word, 0)
            length = len(words)
            if total and length <= longest:
                probabilities.append(0.5 + 0.5 * tanh(factors[length] * total + offsets[length]))
            else:
                probabilities.append(self._finish(texts[len(probabilities)], line, words, total, length))
        return probabilities

    def judge(self, text: str) -> tuple[float, str | None]:
        words, markers, shapes, glued = self._analyse(text)
        distinct = set(words)
        total, length = self._total(words, distinct, shapes)
        for marker in markers:
            total += self.table.get(marker, 0)
        link = LINK in markers
        whole = probability = self._probability(total, length + link)
        if length > self._longest and self._may_be_padded(whole, distinct):
            probability = max(whole, self._worst_part(words, link))
        if link:
            words.append(LINK)
        probability, rule = self._overrule(probability, text, words, glued)
        return probability, rule or (PADDED if probability > whole else None)

    def vector(self, text: str) -> Vector:
        words, markers, shapes, _ = self._analyse(text)
        return dict.fromkeys(
            words + markers + (rules.pairs(words) + shapes.split() if self.context else []), 1
        )

    def length(self, tokens: Collection[str]) -> int:
        """A disguise must not thin out the evidence, so its markers do not count."""
        return min(len(tokens) - (DISGUISED in tokens) - (SPACED in tokens), self.trained.longest)

    def _analyse(self, text: str) -> tuple[list[str], list[str], str, bool]:
        """As `rules.analyse`, with the words guessed out of spaced-out letters, and whether there are any."""
        if len(text) > MESSAGE_CHARACTERS:
            check(text)
        words, markers, shapes = rules.analyse(text, self.context)
        return words, markers, shapes, SPACED in markers and rules.unglue(words, self.trained.weights, text)

    def _total(self, words: list[str], distinct: set[str], shapes: str) -> tuple[int, int]:
        """The sum of the weights, and the number of tokens."""
        total = 0
        if self.trained.subwords:
            remembered = self._unknown_words
            # Not `distinct.difference`, for which PyPy would copy the whole table.
            for word in filterfalse(self.table.__contains__, distinct):
                if (weight := remembered.get(word)) is None:
                    weight = self._weight_of_parts(word)
                    if len(remembered) < _REMEMBERED_WORDS and len(word) <= rules.LONGEST_WORD:
                        remembered[word] = weight
                total += weight
        tokens = distinct.union(rules.pairs(words), shapes.split()) if self.context else distinct
        return sum(map(self.table.get, tokens, ZEROS), total), len(tokens)

    def _with_more(self, text: str, line: str, shapes: str) -> float:
        words = line.split()
        distinct = set(words)
        if self.table.keys().isdisjoint(words):
            return self.judge(text)[0]
        total, length = self._total(words, distinct, shapes)
        if length <= self._longest:
            return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length])
        return self._finish(text, line, distinct, total, length)

    def _finish(self, text: str, line: str, words: set[str], total: int, length: int) -> float:
        """For a message that is long, needs one of the tokenizer's rules, or may hold no evidence."""
        if not words:
            return self.judge(text)[0]
        whole = self._probability(total, length)
        if length > self._longest and self._may_be_padded(whole, words):
            whole = max(whole, self._worst_part(line.split()))
        return whole if total else self._overrule(whole, text, line.split())[0]

    def _may_be_padded(self, whole: float, words: set[str]) -> bool:
        if self._strong is None:
            least = STRONG * self.trained.scale / self.trained.calibration[0]
            self._strong = {word for word, weight in self.trained.weights.items() if weight >= least}
        return whole < 0.99 and len(words & self._strong) >= LEAST_STRONG_WORDS

    def _worst_part(self, words: list[str], link: bool = False) -> float:
        """The probability for the spammiest run of `words`, less a handicap."""
        part = rules.spammiest(words, self.table)
        tokens = {*part, *rules.pairs(part)} if self.context else set(part)
        if link:
            tokens.add(LINK)
        handicap = PIECES_HANDICAP if words[-1][-1] == "_" else PART_HANDICAP
        return self._probability(sum(map(self.table.get, tokens, ZEROS)), len(tokens), handicap)
