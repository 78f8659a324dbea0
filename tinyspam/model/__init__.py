"""Recipes, the Model, its file, and the built-in model."""

from __future__ import annotations

import os

from .. import resources
from . import file
from .model import Model
from .recipe import Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from contextlib import AbstractContextManager

BUILT_IN = "builtin.model"


def load(path: str | os.PathLike[str] | None = None) -> Model:
    """The model saved at `path`; without one, a fresh copy of the built-in model."""
    if path is None:
        return Model.from_bytes(resources.read("model", BUILT_IN), "the built-in model")
    return Model.from_bytes(file.read(os.fspath(path)), os.fspath(path))


def train(examples: Iterable[tuple[str, str]], preset: str = "default", **stages: str | None) -> Model:
    """A model from `(label, text)` pairs.

    `tokenizer`, `stemmer`, `stopwords`, `vectorizer` and `classifier` each replace that stage of the preset.
    """
    from . import training

    model = Model(training.train(examples, Recipe(preset, **stages)))
    if warning := training.shortage(model.trained.messages):
        import warnings

        warnings.warn(warning, stacklevel=2)
    return model


def editing(path: str | os.PathLike[str]) -> AbstractContextManager[Model]:
    """`with editing(path) as model:` loads it, and saves it if all goes well. Other writers wait."""
    from contextlib import contextmanager

    from .storage import locked

    @contextmanager
    def edit():  # type: ignore[no-untyped-def]
        with locked(os.fspath(path)):
            model = load(path)
            yield model
            model.save(path)

    return edit()
