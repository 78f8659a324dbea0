"""What a report says of one recipe or model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from tinyspam import Model
from tinyspam.cli import terminal
from tinyspam.cli.keywords import telling_words
from tinyspam.evaluation import Evaluation, Row, compare, evaluate
from tinyspam.evaluation.splits import LABELS, Example, held_out
from tinyspam.model import training
from tinyspam.model.recipe import Recipe

from .shading import Mistake, shade

_WORDS = 12


class Findings(NamedTuple):
    """`words` and `mistakes` are by label. A model without weights has no words."""

    name: str
    result: Evaluation
    words: dict[str, list[dict[str, Any]]]
    mistakes: dict[str, list[Mistake]]


def of_model(model: Model, name: str, examples: list[Example], mistakes: int) -> Findings:
    return _findings(name, evaluate(examples, model=model), model, lambda _: model, mistakes)


def of_recipes(
    recipes: Sequence[Recipe],
    examples: list[Example],
    mistakes: int,
    folds: int = 5,
    holdout: float | None = None,
    seed: int = 0,
) -> list[Findings]:
    results = compare(
        examples, recipes, folds=folds, holdout=holdout, seed=seed, on_progress=terminal.progress
    )
    tests = held_out(examples, folds, holdout, seed)
    split_of = {examples[index][1]: split for split, test in enumerate(tests) for index in test}

    @cache
    def without(split: int | None, at: int) -> Model:
        terminal.progress(f"{recipes[at]}: weighing words")
        left_out = set() if split is None else tests[split]
        return Model(training.train([e for i, e in enumerate(examples) if i not in left_out], recipes[at]))

    def judge(at: int, row: Row) -> Model:
        """A model that has seen the message would not show why it was misjudged."""
        return without(split_of[row.text], at)

    found = []
    for at, result in enumerate(results):
        found.append(_findings(result.recipe, result, without(None, at), partial(judge, at), mistakes))
        without.cache_clear()
    return found


def _findings(
    name: str, result: Evaluation, model: Model, judge: Callable[[Row], Model], most: int
) -> Findings:
    opaque = model.trained.opaque
    mistakes = {
        label: [shade(row, None if opaque else judge(row)) for row in result.mistakes(label)[:most]]
        for label in LABELS
    }
    return Findings(name, result, {} if opaque else telling_words(model, _WORDS), mistakes if most else {})
