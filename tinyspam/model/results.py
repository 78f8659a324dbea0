"""What a model answers."""

from __future__ import annotations


class Verdict(tuple[str, float]):
    """`(label, probability)`. Not a `namedtuple`, whose import would slow start-up."""

    __slots__ = ()

    @property
    def label(self) -> str:
        """One of "ham", "unsure" and "spam"."""
        return self[0]

    @property
    def probability(self) -> float:
        """Of spam, from 0 to 1."""
        return self[1]

    def __repr__(self) -> str:
        return f"Verdict(label={self[0]!r}, probability={self[1]!r})"


class Explanation(list[tuple[str, float]]):
    """`(token, share)` pairs, the most telling first. A positive share speaks for spam.

    The shares and `baseline` add up to the log-odds of spam, unless `rule` says what overruled them.
    """

    verdict: Verdict
    baseline: float
    rule: str | None
