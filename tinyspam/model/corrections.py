"""Corrections: an overlay that leaves the trained weights alone, so that undoing one is exact."""

from __future__ import annotations

from ..errors import TinyspamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .scoring import Scorer

# In log-odds: where a correction aims to put its message, and the least and the most that it moves it.
_AIM, _LEAST, _MOST = 3.0, 0.5, 10.0
_MOST_PER_TOKEN = 8.0


def digest(text: str) -> str:
    from hashlib import sha256  # Costs 4 MB, so only a model with corrections pays.

    return sha256(text.strip().encode("utf-8", "surrogatepass")).hexdigest()[:20]


class Corrections:
    """Each correction adds one `step` to the weights of its message's rarer tokens.

    A step follows from the trained weights alone, so the order of corrections does not matter.
    Only the sum for each token is kept: which tokens stood together in a message is not.
    """

    def __init__(self) -> None:
        self.remembered: dict[str, tuple[str, int]] = {}  # digest: label, step
        self.changes: dict[str, int] = {}

    def learn(self, scorer: Scorer, label: str, text: str) -> None:
        key = digest(text)
        if key in self.remembered:
            self.unlearn(scorer, self.remembered[key][0], text)
        tokens, step = _plan(scorer, label, text)
        self._move(scorer, tokens, step)
        self.remembered[key] = label, step

    def unlearn(self, scorer: Scorer, label: str, text: str) -> None:
        key = digest(text)
        learned, step = self.remembered.get(key, (None, 0))
        if learned != label:
            cause = f"was learned as {learned}, not {label}" if learned else "was never given to learn"
            raise TinyspamError(f"nothing to undo: that message {cause}.")
        self._move(scorer, _plan(scorer, label, text)[0], -step)
        del self.remembered[key]

    def apply(self, scorer: Scorer, tokens: Iterable[str]) -> None:
        """Bring `tokens` up to date in the scorer's table."""
        trained = scorer.trained
        most = round(_MOST_PER_TOKEN * trained.scale / trained.calibration[0])
        for token in tokens:
            if scorer.table is trained.weights:
                scorer.table = dict(trained.weights)
            if token in self.changes or token in trained.weights:
                change = max(-most, min(self.changes.get(token, 0), most))
                scorer.table[token] = scorer.weight(token, trained.weights) + change
            else:
                scorer.table.pop(token, None)

    def add(self, other: Corrections) -> None:
        for key, (label, step) in other.remembered.items():
            own_label, own_step = self.remembered.get(key, (label, 0))
            if own_label != label:
                raise TinyspamError("cannot merge: one model learned a message as ham and another as spam.")
            self.remembered[key] = label, own_step + step
        for token, change in other.changes.items():
            self._change(token, change)

    def _move(self, scorer: Scorer, tokens: list[str], step: int) -> None:
        for token in tokens:
            self._change(token, step)
        self.apply(scorer, tokens)

    def _change(self, token: str, step: int) -> None:
        if total := self.changes.pop(token, 0) + step:
            self.changes[token] = total


def _plan(scorer: Scorer, label: str, text: str) -> tuple[list[str], int]:
    """The tokens to move, and how far. Moving common ones would tilt every other message too."""
    from math import ceil, fsum

    trained = scorer.trained
    vector = scorer.vector(text.strip())
    # A new pair of words, or a very long word, would put the message itself into the model.
    movable = [
        token for token in vector if token in trained.weights or (" " not in token and len(token) <= 40)
    ]
    rare = [token for token in movable if token not in trained.common]
    length, sign = scorer.length(vector), 1 if label == "spam" else -1
    total = fsum(scorer.terms(vector, trained.weights))
    margin = sign * 2 * (scorer.factors[length] * total + scorer.offsets[length])
    distance = max(_LEAST, min(_AIM - margin, _MOST)) if rare else _LEAST
    tokens = rare or movable
    per_step = 2 * scorer.factors[length] * (fsum([abs(vector[token]) for token in tokens]) or 1)
    return tokens, sign * min(ceil(distance / per_step), 2**40)
