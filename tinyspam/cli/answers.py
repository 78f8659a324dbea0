"""The forms in which `classify` answers a batch."""

from __future__ import annotations

import io
import re
import sys
from math import floor

from . import terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.model import Model
    from .batches import Batch

_OURS = ("label", "probability", "error")
_FORMULA, _CONTROL = r"^\s*[-+=@＝＋－＠]", r"[\x00-\x08\x0b-\x1f\x9b\x9d]"


class Plain:
    """Remembers the line for each probability of four decimals, since formatting one costs more."""

    def __init__(self, model: Model) -> None:
        self._model, self._lines = model, [""] * 10_001

    def spell(self, batch: Batch, probabilities: list[float]) -> str:
        known = self._lines
        lines = [known[floor(p * 1e4 + 0.5)] or self._line(p) for p in probabilities]
        for at in batch.errors:
            lines[at] = "error\t\n"
        return "".join(lines)

    def _line(self, probability: float) -> str:
        step = floor(probability * 1e4 + 0.5)
        below, label, above = self._model.labels([(step - 1) / 1e4, probability, (step + 1) / 1e4])
        if below != above:
            return f"{label}\t{terminal.probability(probability, self._model.cutoffs)}\n"
        self._lines[step] = f"{label}\t{step / 1e4:.4f}\n"
        return self._lines[step]


class Json:
    """In ASCII, which is safe in every encoding and on every terminal."""

    def __init__(self, model: Model) -> None:
        import json

        self._model, self._json, self._encode = model, json, json.JSONEncoder(allow_nan=False).encode

    def spell(self, batch: Batch, probabilities: list[float]) -> str:
        labels = self._model.labels(probabilities)
        members = [f'"label": "{label}", "probability": {p!r}' for label, p in zip(labels, probabilities)]
        for at, problem in batch.errors.items():
            members[at] = f'"error": {self._encode(problem)}'
        for at, record in enumerate(batch.records or ()):
            if fields := record.fields:
                members[at] += ", " + self._object(fields)[1:-1]
        return "{" + "}\n{".join(members) + "}\n"

    def _object(self, fields: dict[str, Any]) -> str:
        for name in _OURS:
            if name in fields:
                fields[_unused(name, fields)] = fields[name]
                del fields[name]
        try:
            return self._encode(fields)
        except ValueError:  # Python reads NaN, but JSON has none.
            return self._encode(self._json.loads(self._json.dumps(fields), parse_constant=lambda _: None))


class Csv:
    """The first batch settles the columns."""

    def __init__(self, model: Model) -> None:
        self._plain, self._on_terminal = Plain(model), terminal.is_terminal(sys.stdout)
        self._columns: tuple[str, ...] = ()
        self._left_out = False
        self._suspect = re.compile(f"{_FORMULA}|{_CONTROL}").search
        terminal.prepare(None if self._on_terminal else "utf-8")

    def spell(self, batch: Batch, probabilities: list[float]) -> str:
        import csv

        rows = [(r.columns, r.cells) for r in batch.records or ()] or [(None, [text]) for text in batch.texts]
        write = csv.writer(out := io.StringIO(), lineterminator="\n").writerow
        if not self._columns:
            self._columns = _columns(rows)
            names = [
                _unused(n, self._columns) if n in ("verdict", "probability") else n for n in self._columns
            ]
            write([*map(self._cell, names), "verdict", "probability"])
        for (columns, cells), answer in zip(rows, self._plain.spell(batch, probabilities).split("\n")):
            if columns and columns != self._columns:
                cells = self._rearranged(dict(zip(columns, cells)))
            write([*map(self._cell, cells), *answer.split("\t")])
        return out.getvalue()

    def _rearranged(self, row: dict[str, Any]) -> list[Any]:
        cells = [row.pop(name, None) for name in self._columns]
        if row and not self._left_out:
            self._left_out = True
            terminal.note(
                f"left out fields that the first rows lack, such as {min(row)!r:.40}. --json keeps all."
            )
        return cells

    def _cell(self, value: object) -> str:
        """Text that neither a spreadsheet nor a terminal will run."""
        if not isinstance(value, str):
            import json

            return "" if value is None else json.dumps(value)
        if self._suspect(value):
            value = re.sub(_CONTROL, lambda c: ascii(c[0])[1:-1], value.replace("\r\n", "\n"))
            if re.match(_FORMULA, value) and not re.fullmatch(r"[-+][0-9.]+", value):
                value = "'" + value
        return terminal.printable(value) if self._on_terminal else value


def _columns(rows: list[tuple[tuple[str, ...] | None, list[Any]]]) -> tuple[str, ...]:
    first, cells = rows[0]
    if first is None:
        return ("text",) if len(cells) == 1 else tuple(str(at + 1) for at in range(len(cells)))
    later = dict.fromkeys(name for columns, _ in rows if columns != first for name in columns or ())
    return (*first, *[name for name in later if name not in first][:1000])


def _unused(name: str, taken: Any) -> str:
    """A new name for an input field that is called as one of the answer's."""
    while name in taken:
        name = "input_" + name
    return name
