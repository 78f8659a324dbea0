"""Which message to ask about next."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from zlib import crc32

from tinyspam import Model
from tinyspam.corpus import Record
from tinyspam.model import training
from tinyspam.model.recipe import Recipe
from tinyspam.text.sms import SmsTokenizer

from .answers import Answer

_ENOUGH = 3  # Answers of each label, from which a model of their own takes over.
_ONE_SIDED = 5  # Answers, all alike, after which the other label is looked for.
_RANDOM_EVERY = 4  # A model that sees only hard cases is unsure of the easy ones too.
_POOL = 2000  # Messages scored anew after an answer, so that a large inbox is as quick as a small one.

_tokens = SmsTokenizer()


class Order:
    """`model` ranks the messages: `start` at first, then one that is trained on the answers.

    Corrections to `start` would not do, since they cannot teach it a script.
    """

    def __init__(self, records: Iterable[Record], start: Model, answers: list[Answer]) -> None:
        answered = {_gist(text) for _, text in answers}
        distinct = {_gist(record.text): record for record in records if record.text.strip()}
        self._waiting = [record for gist, record in distinct.items() if gist not in answered]
        self.start = self.model = start
        self._hunting = False
        self.update(answers, len(self._waiting))

    def __len__(self) -> int:
        return len(self._waiting)

    def take(self) -> Record:
        at_random = self._answers % _RANDOM_EVERY == _RANDOM_EVERY - 1 and not self._hunting
        return self._waiting.pop(Random(len(self)).randrange(len(self)) if at_random else 0)

    def put_back(self, record: Record) -> None:
        self._waiting.insert(0, record)

    def update(self, answers: list[Answer], pool: int = _POOL) -> None:
        self._answers = len(answers)
        spam = sum(label == "spam" for label, _ in answers)
        fewer = min(spam, len(answers) - spam)
        self.model = Model(training.train(answers, Recipe())) if fewer >= _ENOUGH else self.start
        self._hunting = not fewer and len(answers) >= _ONE_SIDED
        aim = float(not spam) if self._hunting else 0.5
        scored = self._waiting[:pool]
        scores = dict(zip(scored, self.model.score_many(record.text for record in scored)))
        # An unknown script gives many ties. In the file's order they would all be from one conversation.
        scored.sort(key=lambda r: (abs(scores[r] - aim), crc32(r.text.encode(errors="replace"))))
        # The more certain half goes to the back, so every message gets its turn in the pool.
        self._waiting = scored[: pool // 2] + self._waiting[pool:] + scored[pool // 2 :]


def _gist(text: str) -> str:
    """What a model sees. A hundred login codes from one bank are one question."""
    return " ".join(sorted(set(_tokens(text))))
