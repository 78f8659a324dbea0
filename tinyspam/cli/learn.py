"""Correct a model: give messages their right label, and move similar ones too.

examples:
  tinyspam learn --ham "Your table is ready" -o my.model
  tinyspam learn --spam "Cheap loans today" -m my.model
  tinyspam learn --spam "Cheap loans today" -m my.model --undo
  tinyspam learn mistakes.csv -m my.model
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..errors import TinyspamError
from . import inputs, options, outputs, terminal


def configure(parser: ArgumentParser) -> None:
    for label in ("ham", "spam"):
        about = f"a message that is {label}; - is standard input; repeatable"
        parser.add_argument(f"--{label}", action="append", default=[], metavar="TEXT", help=about)
    parser.add_argument("--undo", action="store_true", help="take these corrections back")
    options.add_model(parser, "the model to update, or with -o to start from")
    outputs.add_output(parser, required=False)
    options.add_json(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    labels = _labels(args)  # Before the lock, so that a slow pipe holds nobody up.
    with outputs.updating(args, inputs.paths(args)) as model:
        for text, label in labels.items():
            try:
                (model.unlearn if args.undo else model.learn)(label, text)
            except TinyspamError as error:
                raise TinyspamError(
                    f'"{terminal.shorten(text, 40)}": {error} Nothing was changed.'
                ) from error
    spam = sum(label == "spam" for label in labels.values())
    path, ham, held = args.output or args.model, len(labels) - spam, model.info()["corrections"]
    data = {"model": path, "undo": args.undo, "ham": ham, "spam": spam, "corrections": held}
    verb = "Undid" if args.undo else "Learned"
    line = f"{verb} {ham:,} ham and {spam:,} spam. Corrections in {path}: {held:,}."
    terminal.report(args.json, data, [terminal.printable(line)])


def _labels(args: Namespace) -> dict[str, str]:
    """Each different message, and its label."""
    if [*args.ham, *args.spam, *inputs.paths(args)].count("-") > 1:
        raise TinyspamError("standard input can be read only once.")
    examples = list(inputs.examples(args)) if inputs.paths(args) else []
    for label in ("ham", "spam"):
        examples += [(label, inputs.message(text, args.encoding)) for text in getattr(args, label)]
    labels: dict[str, str] = {}
    for label, text in examples:
        if text.strip() and labels.setdefault(text.strip(), label) != label:
            raise TinyspamError(f'"{terminal.shorten(text, 40)}" is given both as ham and as spam.')
    if not labels:
        raise TinyspamError("no message to learn. Give --ham TEXT, --spam TEXT or a labelled FILE.")
    return labels
