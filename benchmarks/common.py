"""The messages, the timer and the table that the benchmarks share."""

from __future__ import annotations

import gc
import random
from collections.abc import Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any, Callable
from zlib import crc32

from data import corpora

Examples = list[tuple[str, str]]


def folds(corpus: str) -> Iterator[tuple[Examples, Examples]]:
    """Five (training, test) splits. Messages of the same letters count once, and go by their CRC-32."""
    distinct: dict[str, tuple[str, str]] = {}
    for label, text in corpora.examples(corpus):
        distinct.setdefault("".join(filter(str.isalpha, text.lower())) or text, (label, text))
    rows = [(crc32(letters.encode()) % 5, example) for letters, example in distinct.items()]
    for fold in range(5):
        yield [row for its, row in rows if its != fold], [row for its, row in rows if its == fold]


def texts(examples: Iterable[tuple[str, str]]) -> list[str]:
    return [text for _, text in examples]


def unseen() -> Examples:
    """Distinct messages that no model here was trained on, shuffled."""
    rows = list(dict.fromkeys(corpora.examples("nus") + corpora.examples("smishtank")))
    random.Random(0).shuffle(rows)
    return rows


def spliced(examples: Examples, count: int) -> Examples:
    """`count` distinct messages, each the first half of one and the second half of another of its label."""
    draw = random.Random(0)
    of_label = {label: [text for its, text in examples if its == label] for label in ("ham", "spam")}
    made: dict[str, str] = {}
    while len(made) < count:
        label, first = draw.choice(examples)
        second = draw.choice(of_label[label])
        made.setdefault(first[: _middle(first)] + second[_middle(second) :], label)
    return [(label, text) for text, label in made.items()]


def _middle(text: str) -> int:
    space = text.find(" ", len(text) // 2, len(text) // 2 + 15)
    return space if space > 0 else len(text) // 2


def race(*jobs: Callable[[], Callable[[], Any]], rounds: int = 7) -> list[float]:
    """The best time of each job, in seconds. A job gets ready, untimed, and returns what is to be timed.

    The jobs take turns, so that a slow spell of the machine falls on all.
    """
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for at, job in enumerate(jobs):
            timed = job()
            gc.collect()
            start = perf_counter()
            timed()
            best[at] = min(best[at], perf_counter() - start)
    return best


def ready(function: Callable[..., Any], *arguments: Any, **options: Any) -> Callable[[], Callable[[], Any]]:
    """A job for `race` that needs no getting ready."""
    return lambda: lambda: function(*arguments, **options)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row as soon as it is measured."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
