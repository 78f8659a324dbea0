"""Text to tokens to a vector, by a recipe's stages."""

from __future__ import annotations

from .. import limits, registry
from ..errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from ..contracts import Vector
    from .recipe import Recipe

BATCH = 128  # Small enough to stay in the processor's cache.


class Pipeline:
    """`stopwords` are those stored in a model, which then needs nothing of the list's plugin."""

    def __init__(self, recipe: Recipe, stopwords: Iterable[str] | None = None) -> None:
        self.recipe = recipe
        self.tokenizer = recipe.build("tokenizer")
        self.stemmer = recipe.build("stemmer")
        self.stopwords = frozenset((recipe.build("stopwords") or ()) if stopwords is None else stopwords)
        self.vectorizer = recipe.build("vectorizer")
        self.binary = False  # Whether the classifier wants every value to be 1.
        self.revision = getattr(self.tokenizer, "revision", 1)
        self._foreign = recipe.name("tokenizer") not in registry.BUILT_IN["tokenizers"]
        self.sms_alone = recipe.name("tokenizer") == "sms" and not self.stemmer and not self.stopwords

    def steps(self, text: str) -> dict[str, Any]:
        """A message after each stage."""
        check(text)
        split = self._split(text)
        kept = [token for token in split if token not in self.stopwords]
        tokens = self.tokens(text)
        return {"tokenizer": split, "stopwords": kept, "stemmer": tokens, "vectorizer": self.vector(tokens)}

    def tokens(self, text: str) -> list[str]:
        tokens = self._split(text)
        if self.stopwords:
            tokens = [token for token in tokens if token not in self.stopwords]
        return list(filter(None, map(self.stemmer, tokens))) if self.stemmer else tokens

    def tokens_many(self, texts: Sequence[str]) -> Iterable[list[str]]:
        if self.sms_alone:
            return self.tokenizer.many(texts)  # type: ignore[no-any-return]
        return map(self.tokens, texts)

    def vector(self, tokens: Sequence[str]) -> Vector:
        vector: Vector = self.vectorizer.transform(tokens)
        return dict.fromkeys(vector, 1) if self.binary else vector

    def _split(self, text: str) -> list[str]:
        tokens: list[str] = self.tokenizer(text)
        return [t if t.isalpha() else _storable(t) for t in tokens if t] if self._foreign else tokens


def _storable(token: str) -> str:
    """A plugin's token without a phone number, a tab or a line end."""
    token = token.replace("\t", " ").replace("\n", " ")
    if sum(map(str.isdigit, token)) > 4:
        return "".join("0" if char.isdigit() else char for char in token)
    return token


def check(text: str) -> None:
    if not isinstance(text, str):
        hint = (
            "decode it first: classify(data.decode())"
            if isinstance(text, bytes)
            else 'as in classify("Hello")'
        )
        raise TypeError(f"a message is a str, not {type(text).__name__}; {hint}")
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise LimitError(
            f"a message of {len(text):,} characters is past the limit of {limits.MESSAGE_CHARACTERS:,}."
        )


def check_all(texts: Sequence[str]) -> None:
    try:
        if max(map(str.__len__, texts), default=0) <= limits.MESSAGE_CHARACTERS:
            return
    except TypeError:
        pass
    for text in texts:
        check(text)


def batches(items: Iterable[Any], size: int = BATCH) -> Iterator[list[Any]]:
    from itertools import islice

    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
