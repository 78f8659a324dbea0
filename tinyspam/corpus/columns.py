"""Which column holds the label and which the text, by name or else by content."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import CorpusError
from .labels import plain
from .source import Source

_TEXT_NAMES = {"text", "message", "sms", "body", "content", "msg", "comment", "v2"}
_TEXT_NAMES |= {kind + part for kind in ("sms", "msg", "message", "text") for part in _TEXT_NAMES - {"v2"}}
_LABEL_NAMES = {"label", "labels", "class", "category", "target", "spam", "isspam", "v1"}
_HAM_NAMES = {"ham", "notspam", "legit", "legitimate", "genuine", "normal", "ok"}


def _name(cell: str) -> str:
    return plain(cell).replace("_", "").replace(" ", "")


def is_name(source: Source, cell: str) -> bool:
    """Whether a header would call the text or the label this."""
    asked = [plain(name) for name in (source.label_column, source.text_column) if name is not None]
    return (
        _name(cell) in _TEXT_NAMES
        or _name(cell) in _LABEL_NAMES
        or (plain(cell) in asked and not cell.isdigit())
    )


def choose(source: Source, names: Sequence[str], sample: Sequence[Sequence[str]]) -> tuple[int | None, int]:
    """The index of the label, if any, and of the text. `names` are empty strings where there is no header."""
    cells = {at: [row[at] for row in sample if at < len(row) and row[at].strip()] for at in range(len(names))}
    label = _asked(source, source.label_column, names)
    text = _asked(source, source.text_column, names)
    if text is not None and text == label:
        raise CorpusError(f"{source.name}: one column cannot be both the label and the text.")
    if text is None:
        named = [at for at in cells if _name(names[at]) in _TEXT_NAMES and at != label]
        if named := [at for at in named if _name(names[at]) == "text"] or named:
            text = _only(source, "text", _wordiest({at: cells[at] for at in named}), names)
    cells = {at: column for at, column in cells.items() if at not in (label, text)}
    if label is None and len(cells) > (text is None):
        label = _label(source, names, cells)
    if text is None:
        text = _guessed_text(source, names, {at: cells[at] for at in cells if at != label}, label is not None)
    # One row to classify may just be an empty message.
    judged = label is not None and source.text_column is None and len(sample) > (not source.needs_labels)
    if judged and not any(row[text] for row in sample if text < len(row)):
        raise CorpusError(f"{source.name}: the text column is empty. Name the right one with --text-column.")
    if label is None and source.needs_labels:
        raise CorpusError(
            f"{source.name}: no column of known labels. Name it with --label-column and map its values with "
            "--label VALUE=spam, or give unlabelled messages with --ham-from or --spam-from."
        )
    return label, text


def _asked(source: Source, column: str | int | None, names: Sequence[str]) -> int | None:
    if column is None:
        return None
    for keys in (names, [plain(name) for name in names], [str(at + 1) for at in range(len(names))]):
        for key in (str(column), plain(column)):
            if key in keys:
                return keys.index(key)
    raise CorpusError(f"{source.name}: no column {column!r}; it has {_listed(range(len(names)), names)}.")


def _label(source: Source, names: Sequence[str], cells: dict[int, list[str]]) -> int | None:
    labels = source.labels
    values = {at: [plain(cell) for cell in column] for at, column in cells.items() if column}
    known = {at: sum(value in labels for value in column) / len(column) for at, column in values.items()}
    named = [at for at in cells if _name(names[at]) in _LABEL_NAMES]
    words = [at for at in known if known[at] > 0.5 and not labels.words.isdisjoint(values[at])]
    found = [at for at in named if at in words] or words or [at for at in named if known.get(at)] or named
    if not source.needs_labels:
        return found[0] if len(found) == 1 else None
    if not found:
        # Row numbers also start with 0 and 1, and in a column `is_ham` those mean the opposite.
        flags = [
            at
            for at, column in values.items()
            if known[at]
            and (len(column) < 3 or len(set(column)) < len(column) or not column[-1].isdigit())
            and _name(names[at]).removeprefix("is") not in _HAM_NAMES
        ]
        found = [at for at in flags if known[at] > 0.5] or [at for at in flags if known[at] > 0.1]
    if not found:
        return None
    label = _only(source, "label", found, names)
    if names[label] and label not in named and (named or label not in words):
        source.note(
            f"{source.name}: took column {names[label]!r} as the label; --label-column names another."
        )
    return label


def _guessed_text(source: Source, names: Sequence[str], cells: dict[int, list[str]], labelled: bool) -> int:
    """The wordiest column, unless that holds labels, ids or senders, as where the text is missing."""
    text = _only(source, "text", _wordiest(cells), names)
    column, name = cells[text], _listed([text], names)
    prose = any(map(is_prose, column))
    only_labels = source.labels.words.issuperset(map(plain, column))
    only_numbers = labelled and all(cell.isascii() and not _has_letters(cell) for cell in column)
    if column and not prose and (names[text] or only_labels or only_numbers):
        raise CorpusError(
            f"{source.name}: no column of messages. If it is {name}, name it with --text-column."
        )
    if len(cells) > 1 and (names[text] or not prose):
        source.note(f"{source.name}: took column {name} as the text; --text-column names another.")
    return text


def _wordiest(cells: dict[int, list[str]]) -> list[int]:
    """The columns with the most prose or, failing that, the most letters or characters."""
    for counts in (is_prose, _has_letters, bool):
        sizes = {at: sum(map(len, filter(counts, column))) for at, column in cells.items()}
        if most := max(sizes.values(), default=0):
            return [at for at in sizes if sizes[at] > most / 2]
    return list(cells)


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_prose(cell: str) -> bool:
    return (" " in cell.strip() or not cell.isascii()) and _has_letters(cell)


def _only(source: Source, role: str, found: list[int], names: Sequence[str]) -> int:
    if len(found) == 1:
        return found[0]
    cause = (
        f"columns {_listed(found, names)} could each be the {role}" if found else f"no column for the {role}"
    )
    raise CorpusError(f"{source.name}: {cause}. Name one with --{role}-column.")


def _listed(indexes: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(repr(names[at][:40]) if names[at] else str(at + 1) for at in indexes[:20])
