"""Corrections: an overlay that leaves the trained weights alone, so that undoing one is exact."""

from __future__ import annotations

from math import ceil, fsum, log2

from ..errors import TinyspamError
from ..text.rules import DISGUISED, LONGEST_WORD, SPACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .scoring import Scorer

# In log-odds: where a correction aims to put its message, and the least and the most that it moves it.
_AIM, _LEAST, _MOST = 3.0, 0.5, 10.0
_MOST_PER_TOKEN = 3.0


def digest(text: str) -> str:
    from hashlib import sha256  # Costs 4 MB, so only a model with corrections pays.

    return sha256(text.strip().encode("utf-8", "surrogatepass")).hexdigest()[:20]


class Corrections:
    """Each correction asks for one `step` in the weights of its message's rarer tokens.

    A step follows from the trained weights alone, so the order of corrections does not matter. A token
    moves by the mean of what is asked of it: a sum would let many corrections of one label tilt every
    message. To undo, the message itself says which tokens were moved.
    """

    def __init__(self) -> None:
        # digest: label, and moves (several only after a merge), each a step and a bit for each token moved
        self.remembered: dict[str, tuple[str, list[tuple[int, int]]]] = {}
        self.changes: dict[str, tuple[int, int]] = {}  # token: the sum of its steps, and their number

    def learn(self, scorer: Scorer, label: str, text: str) -> None:
        key = digest(text)
        tokens = _tokens(scorer, text)
        move = _plan(scorer, label, text, tokens)
        if key in self.remembered:
            self.unlearn(scorer, self.remembered[key][0], text)
        self._move(scorer, tokens, *move, 1)
        self.remembered[key] = label, [move]

    def unlearn(self, scorer: Scorer, label: str, text: str) -> None:
        key = digest(text)
        learned, moves = self.remembered.get(key, (None, []))
        if learned != label:
            cause = f"was learned as {learned}, not {label}" if learned else "was never given to learn"
            raise TinyspamError(f"nothing to undo: that message {cause}.")
        for move in moves:
            self._move(scorer, _tokens(scorer, text), *move, -1)
        del self.remembered[key]

    def apply(self, scorer: Scorer, tokens: Iterable[str]) -> None:
        """Bring `tokens` up to date in the scorer's table."""
        weights = scorer.trained.weights
        for token in tokens:
            if scorer.table is weights:
                scorer.table = dict(weights)
            if token in self.changes or token in weights:
                total, count = self.changes.get(token, (0, 1))
                scorer.table[token] = scorer.weight(token, weights) + total // count
            else:
                scorer.table.pop(token, None)

    def add(self, other: Corrections) -> None:
        for key, (label, moves) in other.remembered.items():
            own_label, own_moves = self.remembered.get(key, (label, []))
            if own_label != label:
                raise TinyspamError("cannot merge: one model learned a message as ham and another as spam.")
            self.remembered[key] = label, sorted(own_moves + moves)
        for token, change in other.changes.items():
            self._change(token, *change)

    def _move(self, scorer: Scorer, tokens: list[str], step: int, mask: int, times: int) -> None:
        moved = [token for token, bit in zip(tokens, reversed(f"{mask:b}")) if bit == "1"]
        for token in moved:
            self._change(token, step * times, times)
        self.apply(scorer, moved)

    def _change(self, token: str, step: int, times: int) -> None:
        total, count = self.changes.pop(token, (0, 0))
        if count + times > 0:
            self.changes[token] = total + step, count + times


def _tokens(scorer: Scorer, text: str) -> list[str]:
    return sorted(set(scorer.trained.pipeline.tokens(text.strip())))


def _plan(scorer: Scorer, label: str, text: str, tokens: list[str]) -> tuple[int, int]:
    """The step, and a mask of the `tokens` to move. Moving common ones would tilt every other message too."""
    trained = scorer.trained
    vector = scorer.vector(text.strip())
    # A new pair of words, or a very long word, would put the message itself into the model.
    movable = {
        token
        for token in (vector.keys() & tokens) - {DISGUISED, SPACED}
        if token in trained.weights or (" " not in token and len(token) <= LONGEST_WORD)
    }
    rare = movable - trained.common
    moved = rare or movable
    length, sign = scorer.length(vector), 1 if label == "spam" else -1
    per_unit = 2 * scorer.factors[length]
    log_odds = per_unit * fsum(scorer.terms(vector, trained.weights)) + 2 * scorer.offsets[length]
    distance = min(max(_AIM - sign * log_odds, _LEAST), _MOST, _MOST_PER_TOKEN * len(rare)) or _LEAST
    step = ceil(distance / per_unit / (fsum([abs(vector[token]) for token in moved]) or 1))
    # Few sizes of step, so that in the file the words of one message mingle with those of others.
    return sign * 2 ** min(round(log2(step)), 40), int(
        "0" + "".join(["01"[token in moved] for token in reversed(tokens)]), 2
    )
