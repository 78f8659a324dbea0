"""Checking `(label, text)` pairs."""

from __future__ import annotations

from ..errors import TinyspamError
from .pipeline import batches, check_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    Batches = Iterator[tuple[Sequence[bool], Sequence[str]]]

_IS_SPAM = {"ham": False, "spam": True}


def checked_batches(examples: Iterable[tuple[str, str]]) -> Batches:
    """For each batch of examples: which are spam, and their texts."""
    for batch in batches(examples):
        try:
            spam = [_IS_SPAM[label] for label, _ in batch]
        except (KeyError, TypeError, ValueError):
            raise _bad_example(batch) from None
        texts = [text for _, text in batch]
        check_all(texts)
        yield spam, texts


def _bad_example(batch: list[Any]) -> Exception:
    if not all(isinstance(example, (tuple, list)) and len(example) == 2 for example in batch):
        return TypeError('examples are (label, text) pairs, as in train(tinyspam.read("messages.csv"))')
    label = next(label for label, _ in batch if label not in ("ham", "spam"))
    return TinyspamError(f'an example is (label, text), with the label "ham" or "spam", not {label!r:.40}.')
