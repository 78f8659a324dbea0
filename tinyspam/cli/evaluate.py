"""Measure a recipe on splits of labelled messages, or a model on all of them.

examples:
  tinyspam evaluate messages.csv
  tinyspam evaluate messages.csv --preset classic --holdout 20%
  tinyspam evaluate new.csv -m my.model --max-false-alarms 0.5% --min-recall 90%
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ..errors import TinyspamError
from ..evaluation import Evaluation, Row, evaluate
from ..model import load
from . import inputs, options, terminal
from .terminal import figure, paint

UNSURE = "Only the verdict spam blocks a message: unsure counts as let through."


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_model(parser, "test this model, which must not have seen the messages")
    add("--built-in", action="store_true", help="test the built-in model")
    add("--max-false-alarms", type=options.small_share, metavar="RATE", help="fail above this rate")
    add("--min-recall", type=options.share, metavar="RATE", help="fail if less of the spam is caught")
    add("--mistakes", type=options.count, default=5, metavar="N", help="of each kind to show (default: 5)")
    options.add_json(parser)
    options.add_recipe(parser)
    options.add_split(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    settings = options.given(args, *options.RECIPE, *options.SPLIT)
    if args.built_in:
        options.refuse(args, ("model",), "--built-in")
    if args.built_in or args.model is not None:
        options.refuse(args, tuple(settings), "a trained model, which is tested on every message")
        settings = {"model": load(args.model)}
    result = evaluate(inputs.examples(args), on_progress=terminal.progress, **settings)
    worst = [row for label in ("ham", "spam") for row in result.mistakes(label)[: args.mistakes]]
    data = {**summary(result), "mistakes": [row._asdict() for row in worst]}
    terminal.report(args.json, data, _lines(result, worst))
    if failures := list(_failures(result.metrics, args)):
        raise TinyspamError(f"{'; '.join(failures)}.")


def summary(result: Evaluation) -> dict[str, Any]:
    return {"recipe": result.recipe, "method": result.method, "cutoffs": result.cutoffs, **result.metrics}


def _lines(result: Evaluation, worst: list[Row]) -> Iterator[str]:
    metrics = result.metrics
    yield terminal.printable(f"{result.recipe}: {result.method}, {metrics['messages']:,} messages tested")
    yield terminal.bands(result.cutoffs) + "\n"
    counts = [(label, *(f"{n:,}" for n in row.values())) for label, row in metrics["confusion"].items()]
    yield from terminal.table(counts, "<>>>", ("label", "called ham", "called unsure", "called spam"))
    low, high = metrics["false_alarm_interval"] or (None, None)
    figures = [
        ("accuracy", figure(metrics["accuracy"]), "of all messages were rightly blocked or let through"),
        ("precision", figure(metrics["precision"]), "of what was blocked is spam"),
        ("recall", figure(metrics["recall"]), "of the spam was blocked"),
        (
            "false alarms",
            figure(metrics["false_alarm_rate"]),
            f"of the ham was blocked (95% interval: {figure(low)} to {figure(high)})",
        ),
        ("unsure", figure(metrics["unsure_share"]), "of all messages"),
        ("F1", figure(metrics["f1"], ".4f"), ""),
        ("MCC", figure(metrics["mcc"], ".4f"), ""),
    ]
    yield from ["", *terminal.table(figures, "<><"), "", UNSURE]
    if worst:
        rows = [
            (
                label,
                paint(verdict, verdict),
                terminal.probability(p, result.cutoffs),
                terminal.shorten(text, 51),
            )
            for label, text, p, verdict in worst
        ]
        yield from ["", *terminal.table(rows, "<<><", ("label", "called", "probability", "worst mistakes"))]


def _failures(metrics: dict[str, Any], args: Namespace) -> Iterator[str]:
    for name, value, limit, sign, label in (
        ("the false-alarm rate", metrics["false_alarm_rate"], args.max_false_alarms, 1, "ham"),
        ("recall", metrics["recall"], args.min_recall, -1, "spam"),
    ):
        if limit is not None and value is None:
            yield f"{name} cannot be checked without {label}"
        elif limit is not None and sign * value > sign * limit:
            yield f"{name} is {100 * value:g}%, past the stated {100 * limit:g}%"
