"""From a message to the probability of spam, by a general road and a fast one that agree to the bit."""

from __future__ import annotations

from itertools import repeat
from math import fsum, sqrt, tanh

from ..text import rules, sms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Sequence

    from ..contracts import Vector
    from .trained import Trained

NO_EVIDENCE = "no word that the model knows"
UNKNOWN_SCRIPT = "mostly in a script that the model does not know"
NOT_REJOINED = "spaced-out letters that could not be rejoined"

PADDED = "spam amid friendly padding"

# Some part of any long message looks bad, so a part must make up this much in log-odds.
# Overlapping pieces say the same thing several times over, and need more.
PART_HANDICAP, PIECES_HANDICAP = 3.5, 9.0

JUST_UNDER = 0.99

_ZEROS = repeat(0)
_NOT_LETTERS = ("gap", "symbol")


class Scorer:
    """`table` is the trained weights, or those with corrections on top."""

    def __init__(self, trained: Trained) -> None:
        self.trained = trained
        self.table = trained.weights
        pipeline = self._pipeline = trained.pipeline
        slope, per_length, intercept = trained.calibration
        self._longest = trained.longest
        roots = [sqrt(length or 1) for length in range(trained.longest + 1)]
        # For each length, half the log-odds is `factor × total + offset`: the sigmoid as a tanh cannot overflow.
        self.factors = [slope / root / trained.scale / 2 for root in roots]
        self.offsets = [
            f * trained.bias + (per_length * r + intercept) / 2 for f, r in zip(self.factors, roots)
        ]
        self._sms = pipeline.recipe.name("tokenizer") == "sms"
        self._context = self._sms and pipeline.tokenizer.context
        self._sets = pipeline.recipe.stages["vectorizer"] == "set" and not trained.opaque
        self._knows_latin = trained.scripts is None or "latin" in trained.scripts
        self._by_parts_too = self._sets and self._sms and not pipeline.recipe.textbook
        fast = self._by_parts_too and pipeline.sms_alone and self._knows_latin
        self._words_alone = fast and not self._context and not trained.subwords
        self._words_and_more = fast and not self._words_alone

    def one(self, text: str) -> float:
        if not self._words_alone:
            return self.many([text])[0]
        words = set(sms.plain_line(text).split())
        total = sum(map(self.table.get, words, _ZEROS))
        if total and (length := len(words)) <= self._longest:
            return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length])
        return self.judge(text)[0]

    def many(self, texts: Sequence[str]) -> list[float]:
        if self._words_alone:
            return self._many_by_words(texts)
        if self._words_and_more:
            return self._many_by_words_and_more(texts)
        if self.trained.opaque:
            documents = list(map(self.tokens, texts))
            vectors = [self._pipeline.vector(tokens) for tokens, _ in documents]
            scores = self.trained.opaque.log_odds(vectors)
            return [
                self._overruled(self._probability(score, 1), text, tokens, glued)[0]
                for text, (tokens, glued), score in zip(texts, documents, scores)
            ]
        return [self.judge(text)[0] for text in texts]

    def judge(self, text: str) -> tuple[float, str | None]:
        """The general road: the probability, and the rule that overruled the score, if one did."""
        tokens, glued = self.tokens(text)
        total: float
        if self._sets:
            distinct: Collection[str] = set(tokens)
            total = sum(map(self.table.get, distinct, _ZEROS))
            if self.trained.subwords:
                total += self._by_parts(distinct)
        else:
            distinct = vector = self._pipeline.vector(tokens)
            total = fsum(self.terms(vector, self.table).values())
        whole = probability = self._probability(total, self.length(distinct))
        if self._by_parts_too and len(distinct) > self._longest:
            words = [token for token in tokens if not rules.is_context(token)]
            probability = max(whole, self._worst_part(words, rules.LINK in distinct))
        final, rule = self._overruled(probability, text, distinct, glued)
        return final, rule or (PADDED if final > whole else None)

    def tokens(self, text: str) -> tuple[list[str], bool]:
        """The tokens, and whether some were guessed out of a run of spaced-out letters."""
        tokens = self._pipeline.tokens(text)
        known = self.trained.weights
        if self._sms and known and rules.SPACED in tokens[-3:]:
            glued = [token for token in tokens if rules.is_glued(token) and token not in known]
            for word in glued:
                tokens += rules.unglue(word, known)
            return tokens, bool(glued)
        return tokens, False

    def terms(self, vector: Vector, table: dict[str, int]) -> dict[str, float]:
        """What each token adds to the total."""
        if self.trained.subwords:
            return {token: self.weight(token, table) * value for token, value in vector.items()}
        return {token: table.get(token, 0) * value for token, value in vector.items()}

    def weight(self, token: str, table: dict[str, int]) -> int:
        if token in table:
            return table[token]
        return (
            sum(map(table.get, rules.parts(token), _ZEROS))
            if self.trained.subwords and rules.is_word(token)
            else 0
        )

    def length(self, tokens: Collection[str]) -> int:
        """A disguise must not thin out the evidence, so its markers do not count."""
        return min(len(tokens) - (rules.DISGUISED in tokens) - (rules.SPACED in tokens), self._longest)

    def _probability(self, total: float, length: int) -> float:
        if length > self._longest:
            length = self._longest
        return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length])

    def _worst_part(self, words: list[str], link: bool = False) -> float:
        """The probability for the spammiest run of `words`, less a handicap."""
        part = rules.spammiest(words, self.table)
        if len(part) < 3:
            return 0.0
        tokens = {*part, *rules.pairs(part)} if self._context else set(part)
        if link:
            tokens.add(rules.LINK)
        length = self.length(tokens)
        handicap = PIECES_HANDICAP if words[-1][-1] == "_" else PART_HANDICAP
        total = sum(map(self.table.get, tokens, _ZEROS))
        return 0.5 + 0.5 * tanh(self.factors[length] * total + self.offsets[length] - handicap / 2)

    def _by_parts(self, tokens: Iterable[str]) -> int:
        table = self.table
        return sum([self.weight(token, table) for token in tokens if token not in table and " " not in token])

    def _many_by_words(self, texts: Sequence[str]) -> list[float]:
        get, factors, offsets, longest = self.table.get, self.factors, self.offsets, self._longest
        probabilities = []
        for text, line in zip(texts, sms.plain_lines(texts)):
            words = set(line.split())
            if total := sum(map(get, words, _ZEROS)):
                if (length := len(words)) <= longest:
                    # _probability, without the call, which would cost a tenth of the whole.
                    probabilities.append(0.5 + 0.5 * tanh(factors[length] * total + offsets[length]))
                else:
                    probabilities.append(
                        max(self._probability(total, length), self._worst_part(line.split()))
                    )
            else:
                probabilities.append(self.judge(text)[0])
        return probabilities

    def _many_by_words_and_more(self, texts: Sequence[str]) -> list[float]:
        table, subwords = self.table, self.trained.subwords
        get = table.get
        shape_lines = sms.shape_lines(texts) if self._context else texts
        probabilities = []
        for text, line, shapes in zip(texts, sms.plain_lines(texts), shape_lines):
            words = line.split()
            tokens = set(words)
            unknown = tokens.difference(table)
            if len(unknown) == len(tokens):
                probabilities.append(self.judge(text)[0])
                continue
            if self._context:
                tokens.update(rules.pairs(words), shapes.split())
            total = sum(map(get, tokens, _ZEROS))
            if unknown and subwords:
                total += self._by_parts(unknown)
            probability = self._probability(total, len(tokens))
            probabilities.append(
                max(probability, self._worst_part(words)) if len(tokens) > self._longest else probability
            )
        return probabilities

    def _overruled(
        self, probability: float, text: str, tokens: Collection[str], glued: bool
    ) -> tuple[float, str | None]:
        """Where a rule sets the verdict, the probability is clamped to agree with it."""
        low, high = self.trained.cutoffs
        known: Collection[str] = self.trained.common if self.trained.opaque else self.table
        if not (self._knows_latin and text.isascii()) and self._in_unknown_script(tokens, known):
            return min(max(probability, low), JUST_UNDER * min(high, 0.5)), UNKNOWN_SCRIPT
        if glued and probability < low < high:
            return low, NOT_REJOINED
        for token in tokens:
            if token in known and not (self._context and rules.is_context(token)):
                return probability, None
        if glued and low < high:
            return low, NOT_REJOINED
        return min(probability, JUST_UNDER * min(low, 0.5)), NO_EVIDENCE

    def _in_unknown_script(self, tokens: Collection[str], known: Collection[str]) -> bool:
        """Unknown words of a known script count on neither side, or padding with them would decide this."""
        if self.trained.scripts is None:
            return False
        from ..text import scripts

        usual = self.trained.scripts.union(_NOT_LETTERS)
        unknown = [token for token in tokens if token not in known]
        if scripts.among("".join(unknown)) <= usual:
            return False
        foreign = sum(scripts.script(token) not in usual for token in unknown if " " not in token)
        familiar = (token for token in tokens if token in known and not rules.is_context(token))
        return foreign > sum(scripts.script(token) not in _NOT_LETTERS for token in familiar)
