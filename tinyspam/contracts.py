"""What each kind of stage must do.

A stage is named by a factory, usually its class, which is called with the parameters of `NAME:key=value,…`.
A factory raises `ValueError` for a parameter that it cannot take. Readers are described in `tinyspam.corpus`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

Vector = Mapping[str, float]


class Tokenizer(Protocol):
    """Text to tokens. An integer attribute `revision`, 1 if absent, must grow whenever its tokens change."""

    def __call__(self, text: str) -> list[str]: ...


class Stemmer(Protocol):
    def __call__(self, token: str) -> str: ...


class Vectorizer(Protocol):
    """Tokens to a sparse vector."""

    def fit(self, documents: Sequence[Sequence[str]], spam: Sequence[bool]) -> None: ...

    def transform(self, tokens: Sequence[str]) -> Vector: ...

    def state(self) -> Any:
        """What `fit` learned, as data that JSON can hold; `None` if it learns nothing."""

    def restore(self, state: Any) -> None: ...


class LinearClassifier(Protocol):
    """After `fit`, the log-odds of spam are `bias + sum(weights[token] * value)`.

    A model keeps just those numbers, so it loads without the classifier. A true attribute `binary` asks
    for every value to be 1, in training and in scoring.
    """

    bias: float
    weights: dict[str, float]

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None: ...


class OpaqueClassifier(Protocol):
    """A classifier without a table of weights. Its models cannot be explained, corrected or exported."""

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None: ...

    def log_odds(self, vectors: Sequence[Vector]) -> list[float]:
        """A finite number for each vector, positive for spam."""

    def state(self) -> Any:
        """What `fit` learned, as data that JSON can hold."""

    def restore(self, state: Any) -> None: ...
