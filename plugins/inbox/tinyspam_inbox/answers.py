"""The labelled file that a review fills."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from tinyspam.errors import CorpusError
from tinyspam.model import storage

Answer = tuple[str, str]


class Answers:
    """Each change is made to the file as it is then, so other reviews and an editor can share it."""

    def __init__(self, path: str) -> None:
        if not path.lower().endswith(".jsonl"):
            raise CorpusError(f"answers are kept as JSON Lines: give -o a name in .jsonl, not {path!r}.")
        self.path = path

    def read(self) -> list[Answer]:
        return [answer for answer, _ in self._lines()]

    def add(self, label: str, text: str) -> None:
        line = json.dumps({"label": label, "text": text}, ensure_ascii=False)
        with self._editing() as lines:
            lines.append(((label, text), line.encode(errors="backslashreplace")))

    def remove(self, label: str, text: str) -> None:
        with self._editing() as lines:
            for found in [line for line in lines if line[0] == (label, text)][-1:]:
                lines.remove(found)

    @contextmanager
    def _editing(self) -> Iterator[list[tuple[Answer, bytes]]]:
        with storage.locked(self.path):
            lines = self._lines()
            yield lines
            usual = os.umask(0o077)  # These are someone's private messages.
            try:
                storage.write(self.path, b"".join(line + b"\n" for _, line in lines))
            finally:
                os.umask(usual)

    def _lines(self) -> list[tuple[Answer, bytes]]:
        try:
            with open(self.path, "rb") as file:
                lines = file.read().splitlines()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise CorpusError(f"{self.path}: cannot read it: {error.strerror}.") from error
        return [(self._parse(line, number), line) for number, line in enumerate(lines, 1) if line.strip()]

    def _parse(self, line: bytes, number: int) -> Answer:
        try:
            row = json.loads(line.decode("utf-8-sig"))
            label, text = row["label"].strip().lower(), row["text"]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            label = text = None
        if label not in ("ham", "spam") or not isinstance(text, str):
            raise CorpusError(
                f'{self.path}, line {number}: not an answer such as {{"label": "ham", "text": "Hi"}} '
                "in UTF-8. Mend it, or name another file with -o."
            )
        return label, text
