"""Scoring and training inside one process."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Callable

import tinyspam
from data import corpora

from . import peers
from .common import Examples, folds, race, ready, spliced, table, texts, unseen

Job = Callable[[], Callable[[], Any]]


def _fresh(data: bytes, work: Callable[[tinyspam.Model], Any]) -> Job:
    return lambda: partial(work, tinyspam.Model.from_bytes(data))


def _rows(
    what: str, count: int, ours: Job, others: dict[str, Job], rounds: int = 7
) -> Iterator[Sequence[object]]:
    own, *times = (seconds / count * 1e6 for seconds in race(ours, *others.values(), rounds=rounds))
    for peer, time in zip(others, times):
        yield what, f"{own:.1f}", peer, f"{time:.1f}", f"{time / own:.2f}"


def _fast_text(training: Examples, messages: list[str], subwords: bool) -> dict[str, Job]:
    model = peers.fast_text(training, subwords)
    return {
        "fastText, on prepared text": ready(model.predict, peers.prepared(messages)),
        "fastText, preparing included": ready(lambda: model.predict(peers.prepared(messages))),
    }


def _measure() -> Iterator[Sequence[object]]:
    uci, messages = corpora.examples("uci"), texts(unseen())
    default, accurate = (tinyspam.train(uci, preset).to_bytes() for preset in ("default", "accurate"))
    bayes, svm = peers.sklearn_nb(uci), peers.sklearn_svm(uci)

    def score_all(model: tinyspam.Model) -> None:
        model.score_many(messages)

    others = {"sklearn NB": ready(bayes.predict_proba, messages), **_fast_text(uci, messages, subwords=False)}
    yield from _rows("`score_many`", len(messages), _fresh(default, score_all), others, rounds=15)
    few = messages[:3000]
    singly = _fresh(default, lambda model: [model.classify(text) for text in few])
    others = {"sklearn NB": ready(lambda: [bayes.predict_proba([text]) for text in few])}
    yield from _rows("`classify`", len(few), singly, others)
    many = spliced(unseen(), 130_000)
    others = {"sklearn NB": ready(peers.sklearn_nb, many)}
    yield from _rows("Training on 130,000", len(many), ready(tinyspam.train, many), others, rounds=5)

    others = {"sklearn char SVM": ready(svm.decision_function, messages)}
    yield from _rows("`accurate`, `score_many`", len(messages), _fresh(accurate, score_all), others, rounds=3)
    others = {"sklearn char SVM": ready(peers.sklearn_svm, uci)}
    yield from _rows(
        "`accurate`, training", len(uci), ready(tinyspam.train, uci, "accurate"), others, rounds=3
    )

    for corpus in "chinese", "thai", "telegram":
        training, test = next(folds(corpus))
        messages = texts(spliced(test, 5000))
        ours = _fresh(tinyspam.train(training).to_bytes(), score_all)
        yield from _rows(f"`score_many`, {corpus}", 5000, ours, _fast_text(training, messages, subwords=True))


def main() -> None:
    table("Speed, in µs a message", ["What", "tinyspam", "Peer", "Its time", "Times as fast"], _measure())
