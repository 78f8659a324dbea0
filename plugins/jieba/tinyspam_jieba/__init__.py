"""Chinese word segmentation for tinyspam."""

from __future__ import annotations

import rjieba


class JiebaTokenizer:
    """The words of jieba's dictionary; with `hmm`, also its guesses at words that are not in it."""

    revision = 1

    def __init__(self, hmm: bool = True) -> None:
        if not isinstance(hmm, bool):
            raise ValueError(f"hmm must be true or false, not {hmm!r}")
        self.hmm = hmm

    def __call__(self, text: str) -> list[str]:
        # rjieba refuses the lone surrogates that a Python string can hold.
        text = text.lower().encode(errors="replace").decode()
        return [word for word in rjieba.cut(text, self.hmm) if not word.isspace()]
