"""One message, as a reader found it."""

from __future__ import annotations

from typing import Any, NamedTuple


class Layout(NamedTuple):
    """What the records of one file share. The key is an index into a table's row, or a field's name."""

    source: str
    header: tuple[str, ...] | None = None
    text_key: int | str | None = None


class Record:
    """A message and the row that held it. `error` says why a row is bad, and is None for a good one."""

    __slots__ = ("_layout", "_position", "_row", "error", "label", "text")

    def __init__(
        self,
        text: str,
        label: str | None,
        layout: Layout,
        position: int | str,
        row: list[str] | dict[str, Any] | None = None,
        error: str | None = None,
    ) -> None:
        self.text = text
        self.label = label
        self.error = error
        self._layout = layout
        self._position = position
        self._row = row

    @property
    def place(self) -> str:
        """Such as `spam.csv, line 6`."""
        position = f"line {self._position}" if isinstance(self._position, int) else self._position
        return f"{self._layout.source}, {position}" if position else self._layout.source

    @property
    def columns(self) -> tuple[str, ...] | None:
        """The names of `cells`, or None where the file has none."""
        return tuple(self._row) if isinstance(self._row, dict) else self._layout.header

    @property
    def cells(self) -> list[Any]:
        """The whole row in the file's order, with its text and its label as written."""
        if self._row is None:
            return [self.text]
        return list(self._row.values() if isinstance(self._row, dict) else self._row)

    @property
    def fields(self) -> dict[str, Any]:
        """The row without its text. A column with no name of its own goes by its number, from 1."""
        if isinstance(self._row, dict):
            return {name: value for name, value in self._row.items() if name != self._layout.text_key}
        names, fields = self._layout.header or (), {}
        for index, cell in enumerate(self._row or ()):
            if index != self._layout.text_key:
                name = names[index] if index < len(names) else ""
                fields[name if name and name not in fields else str(index + 1)] = cell
        return fields

    def __repr__(self) -> str:
        return f"<Record {self.place}: {self.error or (self.label, self.text)!r}>"
