"""Training on one side of each split, and testing on the other."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter

from .. import registry
from ..errors import RecipeError, TinyspamError
from ..model import training
from ..model.model import Model
from ..model.recipe import PRESETS, STAGES, Recipe
from .metrics import Evaluation, Row, measure
from .splits import Example, held_out, listed, were_trained_on


def evaluate(
    examples: Iterable[Example],
    preset: str = "default",
    *,
    model: Model | None = None,
    folds: int = 5,
    holdout: float | None = None,
    seed: int = 0,
    on_progress: Callable[[str], object] | None = None,
    **stages: str | None,
) -> Evaluation:
    """Test a recipe on `folds` splits or on a `holdout` share; or test a trained `model` on every example."""
    if model is None:
        recipe = _usable(Recipe(preset, **stages))
        return _Splits(examples, folds, holdout, seed, on_progress).run(recipe)
    if (preset, folds, holdout, seed) != ("default", 5, None, 0) or any(stages.values()):
        raise TinyspamError("a trained model is tested on every message: it takes no recipe and no split.")
    examples = listed(examples)
    if were_trained_on(model, examples):
        warnings.warn("the model was trained on these messages, so the figures flatter it.", stacklevel=2)
    rows = _judged(model, examples)
    return Evaluation(str(model.recipe), "a trained model", model.cutoffs, measure(rows), rows)


def compare(
    examples: Iterable[Example],
    recipes: Iterable[str | Recipe] | None = None,
    *,
    folds: int = 5,
    holdout: float | None = None,
    seed: int = 0,
    on_progress: Callable[[str], object] | None = None,
) -> list[Evaluation]:
    """Test recipes, such as "classic vectorizer=bag", on the same splits, and measure what they cost.

    Without any: every preset, and `classic` with every installed classifier. One that fails is then left out.
    """
    if isinstance(recipes, str):
        raise TypeError('expected many recipes, as in compare(examples, ["default", "accurate"])')
    named = None if recipes is None else [_usable(_parsed(str(recipe))) for recipe in recipes]
    splits = _Splits(examples, folds, holdout, seed, on_progress)
    if named is not None:
        return [splits.run(recipe, costs=True) for recipe in named]
    results = []
    others = (Recipe("classic", classifier=name) for name in registry.providers("classifiers"))
    for name in dict.fromkeys([*PRESETS, *map(str, others)]):
        try:
            results.append(splits.run(_parsed(name), costs=True))
        except TinyspamError as error:
            warnings.warn(f"left out {name}: {error}", stacklevel=2)
    return results


class _Splits:
    def __init__(
        self,
        examples: Iterable[Example],
        folds: int,
        holdout: float | None,
        seed: int,
        on_progress: Callable[[str], object] | None,
    ) -> None:
        self._examples, self._on_progress = listed(examples), on_progress
        self._tests = held_out(self._examples, folds, holdout, seed)
        self._method = (f"{100 * holdout:g}% held out" if holdout else f"{folds} folds") + f", seed {seed}"
        sizes = Counter(
            label for index, (label, _) in enumerate(self._examples) if index not in self._tests[0]
        )
        if warning := training.shortage((sizes["ham"], sizes["spam"])):
            warnings.warn(f"the training side has {warning}", stacklevel=3)

    def run(self, recipe: Recipe, costs: bool = False) -> Evaluation:
        tested: dict[int, Row] = {}
        seconds = right = size = 0.0
        for number, test in enumerate(self._tests, 1):
            if self._on_progress:
                self._on_progress(f"{recipe}: split {number} of {len(self._tests)}")
            seen = [example for index, example in enumerate(self._examples) if index not in test]
            start = perf_counter()
            model = Model(training.train(seen, recipe))
            tested.update(zip(test, _judged(model, [self._examples[index] for index in test])))
            seconds += perf_counter() - start
            if costs:
                hits = [(row.verdict == "spam") == (row.label == "spam") for row in _judged(model, seen)]
                right, size = right + sum(hits) / len(hits), size + len(model.to_bytes())
        rows = [tested[index] for index in sorted(tested)]
        metrics, count = measure(rows), len(self._tests)
        if costs:
            metrics.update(
                training_accuracy=right / count, seconds=seconds / count, bytes=round(size / count)
            )
        return Evaluation(str(recipe), self._method, model.cutoffs, metrics, rows)


def _judged(model: Model, examples: Sequence[Example]) -> list[Row]:
    labels, texts = zip(*examples)
    probabilities = model.score_many(texts)
    return list(map(Row, labels, texts, probabilities, model.labels(probabilities)))


def _parsed(name: str) -> Recipe:
    """The reverse of `str(recipe)`."""
    preset, *changes = name.split() or [""]
    stages = dict(change.partition("=")[::2] for change in changes)
    if stages.keys() - STAGES.keys() or not all(stages.values()):
        raise RecipeError(f"{name!r}: write a recipe as PRESET STAGE=NAME, such as 'classic vectorizer=bag'.")
    return Recipe(preset, **stages)


def _usable(recipe: Recipe) -> Recipe:
    """A missing plugin or a wrong parameter should show before the long work starts."""
    for stage in STAGES:
        recipe.build(stage)
    return recipe
