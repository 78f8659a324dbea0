"""Write one HTML page on how well a recipe, a saved model, or several recipes do.

The page quotes your messages, so only you can read the file. --mistakes 0 leaves them out.

examples:
  tinyspam report messages.csv -o report.html
  tinyspam report new.csv -m my.model -o report.html
  tinyspam report messages.csv --preset default --preset accurate -o report.html
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from itertools import product

from tinyspam import load
from tinyspam.cli import inputs, options, outputs, terminal
from tinyspam.model import storage
from tinyspam.model.recipe import Recipe

from . import findings

_SIGNATURE = b'<meta name="generator" content="tinyspam report">'


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    outputs.add_output(parser, "PAGE")
    options.add_model(parser, "test this model, which must not have seen the messages")
    add("--built-in", action="store_true", help="test the built-in model")
    add("--mistakes", type=options.count, default=6, metavar="N", help="of each kind to show (default: 6)")
    options.add_recipe(parser, "append")
    options.add_split(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    from .page import render  # matplotlib is slow to import, and --help needs none of it.

    sources = [*inputs.paths(args), args.model]
    outputs.check(args, sources, _is_report)
    page = render(_study(args), [os.path.basename(os.path.normpath(path)) for path in inputs.paths(args)])
    usual = os.umask(0o077)
    try:
        storage.write(args.output, page.encode(errors="backslashreplace"))
    finally:
        os.umask(usual)
    terminal.progress("")
    print(terminal.printable(f"Wrote {args.output}."))


def _study(args: Namespace) -> list[findings.Findings]:
    if args.built_in:
        options.refuse(args, ("model",), "--built-in")
    if args.built_in or args.model is not None:
        options.refuse(args, options.RECIPE + options.SPLIT, "a trained model")
        name = "the built-in model" if args.built_in else os.path.basename(args.model)
        return [findings.of_model(load(args.model), name, list(inputs.examples(args)), args.mistakes)]
    choices = options.given(args, *options.RECIPE)
    recipes = [Recipe(**dict(zip(choices, chosen))) for chosen in product(*choices.values())]
    split = options.given(args, *options.SPLIT)
    return findings.of_recipes(recipes, list(inputs.examples(args)), args.mistakes, **split)


def _is_report(path: str) -> bool:
    with open(path, "rb") as file:
        return _SIGNATURE in file.read(500)
