"""From verdicts to figures. Only `spam` blocks a message, so `unsure` counts as let through, like `ham`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from .binomial import interval
from .splits import LABELS, letters

VERDICTS = ("ham", "unsure", "spam")


class Row(NamedTuple):
    """A message, its true `label`, and what the model made of it."""

    label: str
    text: str
    probability: float
    verdict: str


class Evaluation(NamedTuple):
    """`rows` are the tested ones, in the input's order. `metrics` is data that JSON can hold."""

    recipe: str
    method: str
    cutoffs: tuple[float, float]
    metrics: dict[str, Any]
    rows: list[Row]

    def mistakes(self, label: str) -> list[Row]:
        """The false alarms ("ham") or the spam let through ("spam"): the worst first, and each once."""
        is_spam = label == "spam"
        wrong = [row for row in self.rows if row.label == label and (row.verdict == "spam") != is_spam]
        distinct: dict[bytes, Row] = {}
        for row in sorted(wrong, key=lambda row: (row.probability * (1 if is_spam else -1), row.text)):
            distinct.setdefault(letters(row.text), row)
        return list(distinct.values())


def measure(rows: Sequence[Row]) -> dict[str, Any]:
    """A figure that would divide by zero, such as recall where there is no spam, is None."""
    counts = Counter((row.label, row.verdict) for row in rows)
    confusion = {label: {verdict: counts[label, verdict] for verdict in VERDICTS} for label in LABELS}
    ham, spam = (sum(confusion[label].values()) for label in LABELS)
    alarms, caught = counts["ham", "spam"], counts["spam", "spam"]
    blocked = alarms + caught
    return {
        "messages": len(rows),
        "confusion": confusion,
        "accuracy": _ratio(caught + ham - alarms, len(rows)),
        "precision": _ratio(caught, blocked),
        "recall": _ratio(caught, spam),
        "f1": _ratio(2 * caught, spam + blocked),
        "mcc": _ratio(caught * ham - alarms * spam, sqrt(ham * spam * blocked * (len(rows) - blocked))),
        "false_alarms": alarms,
        "false_alarm_rate": _ratio(alarms, ham),
        "false_alarm_interval": _false_alarm_interval(rows, alarms / ham) if ham else None,
        "unsure_share": _ratio(counts["ham", "unsure"] + counts["spam", "unsure"], len(rows)),
    }


def _false_alarm_interval(rows: Sequence[Row], rate: float) -> list[float]:
    """A repeat is no new evidence, so it counts once. Widened, if need be, to hold the rate of all rows."""
    ham = {letters(row.text) for row in rows if row.label == "ham"}
    alarms = {letters(row.text) for row in rows if row.label == "ham" and row.verdict == "spam"}
    low, high = interval(len(alarms), len(ham))
    return [min(low, rate), max(high, rate)]


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
