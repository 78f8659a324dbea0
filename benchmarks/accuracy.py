"""Errors, calibration and disguises, on the corpora that tinyspam was developed on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import geometric_mean
from typing import Callable

from sklearn.metrics import matthews_corrcoef

import tinyspam
from data import corpora

from . import peers
from .common import Examples, folds, table, texts
from .disguises import DISGUISES

CORPORA = ("uci", "smishx", "youtube", "indonesian", "thai", "telegram", "chinese")
PRESETS = ("default", "accurate")

Filter = Callable[[Examples, list[str]], Sequence[str]]


def _ours(preset: str, **stages: str) -> Filter:
    """The peers have no `unsure`, so spam is a probability of 0.5 or more."""
    return lambda training, test: [
        "spam" if score >= 0.5 else "ham"
        for score in tinyspam.train(training, preset, **stages).score_many(test)
    ]


def _fast_text(training: Examples, test: list[str]) -> list[str]:
    answers, _ = peers.fast_text(training, subwords=True).predict(peers.prepared(test))
    return [answer[0].removeprefix("__label__") for answer in answers]


FILTERS: dict[str, Filter] = {
    "sklearn NB": lambda training, test: list(peers.sklearn_nb(training).predict(test)),
    "fastText": _fast_text,
    "sklearn char SVM": lambda training, test: list(peers.sklearn_svm(training).predict(test)),
    **{preset: _ours(preset) for preset in PRESETS},
}


def _errors(judge: Filter, corpus: str) -> tuple[int, int]:
    """Of how many messages, too."""
    wrong = [
        answer != label
        for training, test in folds(corpus)
        for answer, (label, _) in zip(judge(training, texts(test)), test)
    ]
    return sum(wrong), len(wrong)


def _seven() -> Iterator[Sequence[object]]:
    errors: dict[str, list[int]] = {name: [] for name in FILTERS}
    for corpus in CORPORA:
        for name, judge in FILTERS.items():
            wrong, messages = _errors(judge, corpus)
            errors[name].append(wrong)
        yield corpus, messages, *(column[-1] for column in errors.values())
    for peer in "sklearn NB", "sklearn char SVM":
        ratios = (geometric_mean(column) / geometric_mean(errors[peer]) for column in errors.values())
        yield f"geometric mean, against {peer}", "", *(f"{ratio:.3f}" for ratio in ratios)
    rows = corpora.examples("uci")
    training, test = rows[:1674], rows[1674:]
    scores = (
        matthews_corrcoef(peers.labels(test), judge(training, texts(test))) for judge in FILTERS.values()
    )
    yield "MCC on the 2011 paper's split of uci", len(test), *(f"{score:.4f}" for score in scores)


def _calibration_and_disguises(preset: str) -> list[str]:
    gaps, tally = [0.0] * 10, Counter[tuple[str, str]]()
    draw = Random(0)
    for training, test in folds("uci"):
        model = tinyspam.train(training, preset)
        verdicts = model.classify_many(texts(test))
        for (label, _), (_, probability) in zip(test, verdicts):
            gaps[min(int(probability * 10), 9)] += probability - (label == "spam")
        ham = [text for label, text in test if label == "ham"]
        caught = [text for (label, text), verdict in zip(test, verdicts) if label == verdict.label == "spam"]
        tally.update({("all", ""): len(test), ("all", "ham"): len(ham), ("all", "spam"): len(caught)})
        for name, disguise in DISGUISES.items():
            for label, plain in ("spam", caught), ("ham", ham):
                answers = model.classify_many(disguise(text, draw, ham) for text in plain)
                tally[name, label] += sum(answer.label == "spam" for answer in answers)
    return [
        f"{sum(map(abs, gaps)) / tally['all', '']:.4f}",
        *(
            " / ".join(f"{tally[name, x] / tally['all', x]:.1%}" for x in ("spam", "ham"))
            for name in DISGUISES
        ),
    ]


def _textbook() -> Iterator[Sequence[object]]:
    for preset, vectorizer in ("classic", "set"), ("classic", "bag"), ("classic", "tfidf"), ("keywords", ""):
        stages = {"vectorizer": vectorizer} if vectorizer else {}
        wrong, messages = _errors(_ours(preset, **stages), "uci")
        yield f"{preset} {vectorizer}", f"{1 - wrong / messages:.2%}"


def main() -> None:
    table("Errors", ["Corpus", "Messages", *FILTERS], _seven())
    names = ["Expected calibration error", *DISGUISES]
    title = "On uci: calibration; spam still caught in disguise / disguised ham called spam"
    table(title, ["", *PRESETS], zip(names, *map(_calibration_and_disguises, PRESETS)))
    table("The textbook presets on uci", ["Recipe", "Accuracy"], _textbook())
