"""Measure several recipes on the same splits.

With none named: every preset, and classic with every installed classifier.
Repeat --preset or a stage's option to try every combination.

examples:
  tinyspam compare messages.csv --preset default --preset accurate
  tinyspam compare messages.csv --recipe default --recipe "classic stemmer=none"
  tinyspam compare messages.csv --method classic
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from itertools import product

from ..evaluation import compare
from ..model.recipe import Recipe
from . import inputs, options, terminal
from .evaluate import UNSURE, summary

_PEERS = ("gaussian-nb", "svc", "logistic", "forest", "sgd", "gbdt", "tree")
# Each published method's share of test rows, and the changes to its preset that it tries.
_METHODS = {
    "classic": (
        0.2,
        [f"vectorizer={name}" for name in ("set", "bag", "tfidf", "tfidf:weighting=plain")]
        + [f"classifier=sklearn-{name}" for name in _PEERS],
    ),
    "keywords": (
        0.5,
        [f"classifier={name}" for name in ("bernoulli", "sklearn-forest:n_estimators=10", "svm")],
    ),
}
_COLUMNS = {
    "train acc": ("training_accuracy", ".2%"),
    "test acc": ("accuracy", ".2%"),
    "F1": ("f1", ".3f"),
    "MCC": ("mcc", ".3f"),
    "alarms": ("false_alarms", ","),
    "unsure": ("unsure_share", ".1%"),
    "seconds": ("seconds", ".2f"),
    "bytes": ("bytes", ","),
}
_LEGEND = "Alarms are false alarms. Seconds (train and test) and bytes are for one model."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--recipe", action="append", default=[], help="PRESET [STAGE=NAME ...]; repeatable")
    parser.add_argument(
        "--method", choices=_METHODS, help="a published method's table; needs tinyspam-sklearn"
    )
    options.add_json(parser)
    options.add_recipe(parser, "append")
    options.add_split(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    recipes, split = list(args.recipe), options.given(args, *options.SPLIT)
    if args.method:
        holdout, changes = _METHODS[args.method]
        recipes += [f"{args.method} {change}" for change in changes]
        split = split if "folds" in split else {"holdout": holdout, **split}
    if choices := options.given(args, *options.RECIPE):
        recipes += [Recipe(**dict(zip(choices, chosen))) for chosen in product(*choices.values())]
    results = compare(inputs.examples(args), recipes or None, on_progress=terminal.progress, **split)
    rows = [
        [*(terminal.figure(result.metrics[key], form) for key, form in _COLUMNS.values()), result.recipe]
        for result in results
    ]
    table = terminal.table(rows, ">" * len(_COLUMNS) + "<", [*_COLUMNS, "recipe"])
    title = f"{results[0].method}, {len(results[0].rows):,} messages tested"
    terminal.report(args.json, list(map(summary, results)), [title, "", *table, "", _LEGEND, UNSURE])
