"""Make a model from labelled messages.

examples:
  tinyspam train messages.csv -o my.model
  tinyspam train --ham-from friends.txt --spam-from junk.txt -o my.model
  tinyspam train messages.csv --preset classic --vectorizer tfidf -o my.model
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..model import train
from . import info, inputs, options, outputs


def configure(parser: ArgumentParser) -> None:
    outputs.add_output(parser)
    options.add_json(parser)
    options.add_recipe(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    outputs.check(args, inputs.paths(args))
    model = train(inputs.examples(args), **options.given(args, *options.RECIPE))
    outputs.save(model, args, inputs.paths(args))
    info.show_model(model, args.output, args.json)
