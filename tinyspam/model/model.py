"""What users hold."""

from __future__ import annotations

import os
from _thread import allocate_lock

from ..errors import TinyspamError
from . import file
from .corrections import Corrections, digest
from .pipeline import BATCH, batches, check
from .results import Explanation, Verdict
from .scoring import JUST_UNDER
from .sms_scoring import scorer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .recipe import Recipe
    from .trained import Trained

_CORRECTED = "a remembered correction"


class Model:
    """A trained filter, from `tinyspam.train` or `tinyspam.load`. Threads can share one."""

    def __init__(self, trained: Trained, corrections: Corrections | None = None) -> None:
        self.trained = trained
        self.corrections = corrections or Corrections()
        self.scorer = scorer_for(trained)
        self.corrections.apply(self.scorer, self.corrections.changes)
        self._changing = allocate_lock()

    @property
    def recipe(self) -> Recipe:
        return self.trained.pipeline.recipe

    @property
    def cutoffs(self) -> tuple[float, float]:
        """A probability below the first is ham, and one from the second up is spam."""
        return self.trained.cutoffs

    @cutoffs.setter
    def cutoffs(self, cutoffs: tuple[float, float]) -> None:
        low, high = map(float, cutoffs)
        if not 0 < low <= high <= 1:
            raise TinyspamError(f"cut-offs must be (ham, spam) with 0 < ham <= spam <= 1, not {cutoffs!r}.")
        self.trained.cutoffs = low, high

    def score(self, text: str) -> float:
        """The probability that `text` is spam."""
        return self.classify(text)[1]

    def classify(self, text: str) -> Verdict:
        probability = self.scorer.one(text)
        if self.corrections.remembered:
            probability = self._corrected(text, probability)
        low, high = self.trained.cutoffs
        return Verdict(
            ("ham" if probability < low else "unsure" if probability < high else "spam", probability)
        )

    def score_many(self, texts: Iterable[str]) -> list[float]:
        if isinstance(texts, (str, bytes)):
            raise TypeError(
                "expected many messages, as in score_many([text]); for one, call score or classify"
            )
        probabilities: list[float] = []
        # A library's classifier pays more for each call than for each message.
        for batch in batches(texts, 32 * BATCH if self.trained.opaque else BATCH):
            scored = self.scorer.many(batch)
            probabilities += map(self._corrected, batch, scored) if self.corrections.remembered else scored
        return probabilities

    def classify_many(self, texts: Iterable[str]) -> list[Verdict]:
        probabilities = self.score_many(texts)
        return list(map(Verdict, zip(self.labels(probabilities), probabilities)))

    def labels(self, probabilities: Iterable[float]) -> list[str]:
        """The label for each of this model's probabilities."""
        low, high = self.trained.cutoffs
        return ["ham" if p < low else "unsure" if p < high else "spam" for p in probabilities]

    def explain(self, text: str) -> Explanation:
        """Each token's share of the score."""
        self.need_weights("explain a verdict")
        verdict, scorer = self.classify(text), self.scorer
        vector = scorer.vector(text)
        length = scorer.length(vector)
        shares = [
            (t, 2 * scorer.factors[length] * term)
            for t, term in zip(vector, scorer.terms(vector, scorer.table))
        ]
        explanation = Explanation(sorted(shares, key=lambda pair: (-abs(pair[1]), pair[0])))
        explanation.verdict, explanation.baseline = verdict, 2 * scorer.offsets[length]
        corrected = self.corrections.remembered and digest(text) in self.corrections.remembered
        explanation.rule = _CORRECTED if corrected else scorer.judge(text)[1]
        return explanation

    def steps(self, text: str) -> dict[str, Any]:
        """`text` after each stage before the classifier."""
        return self.trained.pipeline.steps(text)

    def weights(self) -> dict[str, float]:
        """Each known token's weight, corrections included. A positive one speaks for spam."""
        self.need_weights("list its words")
        return {token: weight / self.trained.scale for token, weight in dict(self.scorer.table).items()}

    def counts(self) -> dict[str, tuple[int, int]]:
        """Tokens' (ham, spam) counts, a hard message counting several times. All tokens, if mergeable."""
        return dict(file.counts(self.trained))

    def learn(self, label: str, text: str) -> None:
        """Give `text` this label from now on, and move similar messages toward it."""
        self._check_correction(label, text)
        with self._changing:
            self.corrections.learn(self.scorer, label, text)

    def unlearn(self, label: str, text: str) -> None:
        """Undo `learn(label, text)`, exactly."""
        self._check_correction(label, text)
        with self._changing:
            self.corrections.unlearn(self.scorer, label, text)

    def merge(self, *others: Model) -> Model:
        """A new model from the counts and corrections of all. Its cut-offs are the preset's."""
        from .merging import merge

        if not all(isinstance(other, Model) for other in others):
            raise TypeError("merge takes models, as in first.merge(second, third)")
        corrections = Corrections()
        for model in self, *others:
            with model._changing:
                corrections.add(model.corrections)
        return Model(merge([model.trained for model in (self, *others)]), corrections)

    def info(self) -> dict[str, Any]:
        """What is in the model, as data that JSON can hold."""
        trained = self.trained
        return {
            "preset": self.recipe.preset,
            **self.recipe.stages,
            "ham": trained.messages[0],
            "spam": trained.messages[1],
            "repeats": trained.repeats,
            "tokens": len(trained.weights or trained.common),
            "pruned": trained.pruned,
            "scripts": None if trained.scripts is None else sorted(trained.scripts),
            "cutoffs": list(trained.cutoffs),
            "corrections": len(self.corrections.remembered),
            "mergeable": trained.mergeable,
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model in one step: a reader, or a crash, finds the old file or the new one."""
        from .storage import write

        write(os.fspath(path), self.to_bytes())

    def to_bytes(self) -> bytes:
        """The content of the model's file."""
        with self._changing:
            return file.dump(self.trained, self.corrections)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "model") -> Model:
        return cls(*file.parse(data, name))

    def need_weights(self, purpose: str) -> None:
        if self.trained.opaque:
            raise TinyspamError(
                f"cannot {purpose}: {self.recipe.name('classifier')} has no table of weights. "
                "Train with a linear classifier, such as multinomial or svm."
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return (
            f"<Model {self.recipe}, from {self.trained.messages[0]} ham and {self.trained.messages[1]} spam>"
        )

    def _check_correction(self, label: str, text: str) -> None:
        self.need_weights("take corrections")
        if label not in ("ham", "spam"):
            raise TinyspamError(
                f'a correction is (label, text), with the label "ham" or "spam", not {label!r:.40}.'
            )
        check(text)

    def _corrected(self, text: str, probability: float) -> float:
        correction = self.corrections.remembered.get(digest(text))
        if not correction:
            return probability
        low, high = self.trained.cutoffs
        return (
            max(probability, high, 0.5)
            if correction[0] == "spam"
            else min(probability, JUST_UNDER * min(low, 0.5))
        )
