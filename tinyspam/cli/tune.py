"""Set a model's cut-offs for a budget of false alarms.

The messages must be ones that the model was not trained on.

examples:
  tinyspam tune new.csv -m my.model --max-false-alarms 0.1%
  tinyspam tune --ham-from inbox.txt --max-false-alarms 1% -o tuned.model
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..evaluation import tune
from . import inputs, options, outputs, terminal


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--max-false-alarms", type=options.small_share, required=True, metavar="RATE", help="such as 0.1%%")
    add("--confidence", type=options.share, default=0.95, metavar="SHARE", help="default: 95%%")
    options.add_model(parser, "the model to update, or with -o to start from")
    outputs.add_output(parser, required=False)
    options.add_json(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    examples = list(inputs.examples(args))  # Before the lock, so that a slow pipe holds nobody up.
    with outputs.updating(args, inputs.paths(args)) as model:
        result = tune(model, examples, args.max_false_alarms, args.confidence)
    rows = [
        ("ham below", result.cutoffs_before[0], result.cutoffs[0]),
        ("spam from", result.cutoffs_before[1], result.cutoffs[1]),
        _counts("ham", result.ham, result.false_alarms_before, result.false_alarms),
        _counts("spam", result.spam, result.caught_before, result.caught),
    ]
    confidence, bound = 100 * result.confidence, 100 * result.bound
    proof = f"At {confidence:g}% confidence, at most {bound:.3g}% of such ham is blocked."
    lines = [*terminal.table(rows, "<>>", ("", "before", "now")), "", proof]
    terminal.report(args.json, result._asdict(), lines)
    if not result.spam:
        terminal.note("there is no spam among the messages, so what the cut-off costs is unknown.")


def _counts(label: str, total: int, *blocked: int) -> tuple[str, ...]:
    return f"blocked, of {total:,} {label}", *(
        f"{n:,} ({n / total:.2%})" if total else "n/a" for n in blocked
    )
