"""List the most telling words of labelled files, or of a model.

examples:
  tinyspam keywords messages.csv --top 20
  tinyspam keywords chinese.csv --tokenizer sms
  tinyspam keywords -m my.model
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from math import sqrt
from typing import Any

from ..model import load
from ..model.model import Model
from ..model.pipeline import Pipeline
from ..model.recipe import Recipe
from ..vectors.keywords import rank
from . import info, inputs, options, terminal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--top", type=options.count, default=20, metavar="N", help="default: 20; 0 is all")
    options.add_model(parser)
    options.add_json(parser)
    options.add_recipe(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    path = info.model_named(args)
    if path is None and inputs.paths(args):
        _show_corpus(args)
        return
    options.refuse(args, options.RECIPE, "a trained model")
    words = telling_words(load(path), args.top or None)
    lines = []
    for label, found in words.items():
        rows = [(row["word"], f"{row['weight']:+.2f}") for row in found]
        lines += ["", *terminal.table(rows, "<>", (f"for {label}", "weight"))]
    terminal.report(args.json, words, lines[1:])


def telling_words(model: Model, top: int | None) -> dict[str, list[dict[str, Any]]]:
    """For spam and for ham. By weight alone, words that training saw once or twice would lead."""
    weights, counts = model.weights(), model.counts()  # Those may be weighted: fit to rank by, not to show.
    words = [word for word in counts if word in weights and not word.startswith("~ ")]  # Not a word's parts.
    words.sort(key=lambda word: (-abs(weights[word]) * sqrt(sum(counts[word])), word))
    rows: list[dict[str, Any]] = [{"word": word, "weight": weights[word]} for word in words]
    signs = {"spam": 1, "ham": -1}
    return {label: [row for row in rows if sign * row["weight"] > 0][:top] for label, sign in signs.items()}


def _show_corpus(args: Namespace) -> None:
    pipeline = Pipeline(Recipe(**{"preset": "keywords", **options.given(args, *options.RECIPE)}))
    examples = list(inputs.examples(args))
    documents = list(pipeline.tokens_many([text for _, text in examples]))
    spam = [label == "spam" for label, _ in examples]
    ranked = rank(documents, spam, getattr(pipeline.vectorizer, "n", "messages"), args.top or None)
    if 4 * documents.count([]) > len(documents):
        terminal.note("many of the messages gave no word. --tokenizer sms reads any script.")
    rows = [(at, word, *(f"{value:.4f}" for value in values)) for at, (word, *values) in enumerate(ranked, 1)]
    table = terminal.table(rows, "><>>>>", ("rank", "word", "score", "spam tf", "ham tf", "idf"))
    terminal.report(args.json, [row._asdict() for row in ranked], table)
