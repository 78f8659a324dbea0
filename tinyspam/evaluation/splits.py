"""Dividing examples so that no message stands on both sides."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp
from random import Random

from ..errors import TinyspamError
from ..model.examples import checked_batches
from ..model.model import Model

Example = tuple[str, str]
LABELS = ("ham", "spam")

_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())


def letters(text: str) -> bytes:
    """What the repeats of a message share: its letters and their marks, lower-cased, or else all of it."""
    kept = text
    if not text.isascii():
        # The tokenizer's tables are the same on every Python. `isalpha` is not, and drops vowel signs.
        from ..text import scripts, tables

        plain = scripts.fold(text.encode(errors="replace").decode())[0]
        kept = "".join([char for char in plain if tables.kind(char) not in ("gap", "symbol")])
    found = kept.encode().translate(None, _NOT_LETTERS).lower()
    return found or "".join(text.split()).encode(errors="surrogatepass")


def listed(examples: Iterable[Example]) -> list[Example]:
    rows = list(examples)
    if not list(checked_batches(rows)):
        raise TinyspamError("there are no messages to measure on.")
    return rows


def were_trained_on(model: Model, examples: Iterable[Example]) -> bool:
    """Whether the model knows far more of the ham's once-seen words than it could if the ham were new."""
    trained, texts = model.trained, {text for label, text in examples if label == "ham"}
    counts = Counter(word for text in texts for word in set(trained.pipeline.tokens(text)) if word.isalpha())
    once = [word for word, count in counts.items() if count == 1 and len(word) < 30]
    if not once:
        return False
    # Good-Turing: how often training met such a word, on average. For the names in a template, that is often.
    twice = list(counts.values()).count(2) + 1
    met = 2 * twice / len(once) * (sum(trained.messages) + trained.repeats) / len(texts)
    # Free text, rich in rare words, has some that even a far larger training set lacks.
    least_unknown = len(once) * max(exp(-met), 0.05 * (len(once) > 2 * len(texts)))
    known = trained.weights or trained.common
    return 10 * (2 + sum(word not in known for word in once)) <= least_unknown


def held_out(examples: Sequence[Example], folds: int, holdout: float | None, seed: int) -> list[set[int]]:
    """For each split, the indices of its test rows. A message's repeats stay together."""
    if holdout is None and (not isinstance(folds, int) or folds < 2):
        raise TinyspamError(f"folds must be a whole number, 2 or more, not {folds!r}.")
    if holdout is not None and not 0 < holdout < 1:
        raise TinyspamError(f"holdout must be a share between 0 and 1, such as 0.2, not {holdout!r}.")
    strata, least = _strata(examples, seed), 2 if holdout else folds
    for label, groups in strata.items():
        if len(groups) < least:
            way = "a holdout needs" if holdout else f"{folds} folds need"
            raise TinyspamError(
                f"too little {label}: {way} {least} different messages of it, not {len(groups)}."
            )
    tests: list[set[int]] = [set() for _ in range(1 if holdout else folds)]
    for groups in strata.values():
        for test, rows in zip(tests, [_take(groups, holdout)] if holdout else _deal(groups, folds)):
            test.update(rows)
    return tests


def _strata(examples: Sequence[Example], seed: int) -> dict[str, list[list[int]]]:
    """The groups of repeats, shuffled, under the label that most of a group has."""
    groups: dict[bytes, list[int]] = {}
    for index, (_, text) in enumerate(examples):
        groups.setdefault(letters(text), []).append(index)
    draw = Random(seed).random  # Unlike `shuffle`, it is promised to stay the same in every Python.
    strata: dict[str, list[list[int]]] = {"ham": [], "spam": []}
    for key in sorted(sorted(groups), key=lambda _: draw()):
        labels = [examples[index][0] for index in groups[key]]
        strata[LABELS[2 * labels.count("spam") >= len(labels)]].append(groups[key])
    return strata


def _deal(groups: list[list[int]], folds: int) -> list[list[int]]:
    """The large groups go first, so that the small ones can even the folds out."""
    hands: list[list[int]] = [[] for _ in range(folds)]
    for group in sorted(groups, key=len, reverse=True):
        min(hands, key=len).extend(group)
    return hands


def _take(groups: list[list[int]], share: float) -> list[int]:
    """About `share` of the rows, with a group at least on each side."""
    wanted = share * sum(map(len, groups))
    taken: list[int] = []
    for group in groups[1:]:
        if len(taken) + len(group) / 2 <= wanted:
            taken += group
    return taken or min(groups, key=len)
