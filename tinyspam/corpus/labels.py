"""The spellings of the two labels."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import CorpusError

# A column of ids, flags or statuses can hold these too, so they are weaker evidence than the other words.
_WEAK = {
    **dict.fromkeys(("0", "0.0", "false", "ok"), "ham"),
    **dict.fromkeys(("1", "1.0", "true"), "spam"),
}
_USUAL = {
    **dict.fromkeys(("ham", "genuine", "legitimate", "normal", "not spam", "not_spam", "not-spam"), "ham"),
    **dict.fromkeys(("spam", "smishing", "phishing", "scam", "junk"), "spam"),
    **_WEAK,
}


def plain(cell: object) -> str:
    """A label or a column's name, without the differences that typing and saving make."""
    return str(cell).strip().lstrip("\ufeff").casefold().removeprefix("__label__")


class Labels(dict[str, str]):
    """From a label's plain spelling to "ham" or "spam". The user's spellings override the usual ones."""

    def __init__(self, extra: Mapping[str, str]) -> None:
        super().__init__(_USUAL)
        for spelling, label in extra.items():
            if plain(label) not in ("ham", "spam"):
                raise CorpusError(f"the label {spelling!r} must stand for ham or spam, not {label!r}.")
            self[plain(spelling)] = plain(label)
        self.words = {spelling for spelling in self if spelling not in _WEAK and not spelling.isdigit()}
