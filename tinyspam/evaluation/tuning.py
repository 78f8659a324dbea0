"""Setting the cut-offs for a budget of false alarms."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from copy import copy
from itertools import takewhile
from math import ceil, floor, log1p, nextafter
from typing import NamedTuple

from ..errors import TinyspamError
from ..model.corrections import digest
from ..model.model import Model
from .binomial import at_most, upper_bound
from .splits import Example, letters, listed, were_trained_on

_LOWEST = 0.01  # However lax the budget, a message that is so surely ham is never blocked.


class Tuning(NamedTuple):
    """Each count is of different messages. The true false-alarm rate is at most `bound`, at `confidence`."""

    cutoffs: tuple[float, float]
    cutoffs_before: tuple[float, float]
    ham: int
    false_alarms: int
    false_alarms_before: int
    spam: int
    caught: int
    caught_before: int
    bound: float
    confidence: float


def tune(
    model: Model, examples: Iterable[Example], max_false_alarms: float, confidence: float = 0.95
) -> Tuning:
    """Give `model` the lowest spam cut-off that provably keeps its false-alarm rate within the budget.

    The examples must be ones that it was not trained on. Their spam only shows what the cut-off costs.
    """
    if not 1e-12 <= max_false_alarms < 1:
        raise TinyspamError(
            f"the budget of false alarms must be above 0 and below 1, not {max_false_alarms!r}."
        )
    if not 0.5 <= confidence < 1:
        raise TinyspamError(f"confidence must be at least 0.5 and below 1, not {confidence!r}.")
    examples = listed(examples)
    if were_trained_on(model, examples):
        raise TinyspamError(
            "the model was trained on these messages, so they prove nothing. Give it new ones."
        )
    ham, spam = _scores(model, examples)
    proven = takewhile(lambda chance: chance <= 1 - confidence, at_most(len(ham), max_false_alarms))
    allowed = len(list(proven)) - 1
    budget = f"{100 * max_false_alarms:g}% false alarms at {100 * confidence:g}% confidence"
    if allowed < 0:
        needed = ceil(log1p(-confidence) / log1p(-max_false_alarms))
        raise TinyspamError(f"proving {budget} takes {needed:,} different ham messages, not {len(ham):,}.")
    worst = ham[allowed]  # The highest score that must pass.
    if worst == 1:
        raise TinyspamError(
            f"no cut-off proves {budget}: {ham.count(1):,} of the ham have probability 1. "
            "Check their labels, or train a calibrated preset."
        )
    high = max(nextafter(worst, 1), _LOWEST, (floor(worst * 1e6) + 1) / 1e6 if worst < 0.999 else 0)
    before = low, old_high = model.cutoffs
    model.cutoffs = min(low, high / 2 if max(low, high) < old_high else high), high
    alarms, old_alarms, caught, old_caught = (
        sum(score >= cutoff for score in scores) for scores in (ham, spam) for cutoff in (high, old_high)
    )
    # The cut-off was chosen by these messages, so what is proven is the rank allowed, not the count seen.
    bound = min(upper_bound(allowed, len(ham), confidence), max_false_alarms)
    return Tuning(
        model.cutoffs, before, len(ham), alarms, old_alarms, len(spam), caught, old_caught, bound, confidence
    )


def _scores(model: Model, examples: list[Example]) -> list[list[float]]:
    """For ham and for spam, falling: the highest cut-off at which each different message would be blocked."""
    if remembered := model.corrections.remembered:
        unseen = [example for example in examples if digest(example[1]) not in remembered]
        if left_out := len(examples) - len(unseen):
            warnings.warn(f"left out the messages that the model has learned: {left_out:,}.", stacklevel=3)
        examples = unseen
    # A rule keeps its message under the spam cut-off, wherever that is. Near 0, it takes them along.
    probe = Model(copy(model.trained), model.corrections)
    probe.cutoffs = 1e-9, 1e-9
    highest: dict[str, dict[bytes, float]] = {"ham": {}, "spam": {}}
    for (label, text), score in zip(examples, probe.score_many(text for _, text in examples)):
        key = letters(text)
        highest[label][key] = max(score, highest[label].get(key, 0))
    return [sorted(scores.values(), reverse=True) for scores in highest.values()]
