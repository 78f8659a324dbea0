"""Say whether messages are ham, unsure or spam: one line out for each, in order.

examples:
  tinyspam classify "Claim your prize" "See you at six"
  tinyspam classify -m my.model < messages.txt
  tinyspam classify -i messages.csv --csv > verdicts.csv
  tinyspam classify --exit-status -- "$text" && echo blocked
"""

from __future__ import annotations

import os
import sys

from ..errors import TinyspamError
from ..model import load
from . import answers, batches, inputs, options, terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterable

_STATUS = {"spam": 0, "ham": 1, "unsure": 2}
_NOTED = 10


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("texts", nargs="*", metavar="TEXT", help="messages (default: each line of standard input)")
    add("-i", "--input", action="append", metavar="FILE", help="a file of messages; - is standard input")
    options.add_model(parser)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--json", action="store_true", help="print JSON Lines, with each row's other fields")
    either("--csv", action="store_true", help="print the input's columns and the verdict")
    add("--exit-status", action="store_true", help="for one message, exit 0 on spam, 1 on ham, 2 on unsure")
    inputs.add_reading_options(parser)


def run(args: Namespace) -> int:
    model = load(args.model)
    spell = (answers.Csv if args.csv else answers.Json if args.json else answers.Plain)(model).spell
    count = bad = 0
    last = 0.0
    # Answers on the terminal are their own progress.
    silent = terminal.is_terminal(sys.stdout) or not terminal.is_terminal(sys.stderr)
    for batch in _batches(args):
        if not (count or batch.records or args.texts or args.reader) and batch.texts[0].startswith('{"'):
            terminal.note("each line is taken as one message. To read JSON Lines, pass -i -.")
        probabilities = model.score_many(batch.texts)
        sys.stdout.write(spell(batch, probabilities))
        sys.stdout.flush()
        for problem in list(batch.errors.values())[: max(0, _NOTED - bad)]:
            terminal.note(problem)
        count, bad, last = count + len(probabilities), bad + len(batch.errors), probabilities[-1]
        if not silent and count // 5000 > (count - len(probabilities)) // 5000:
            terminal.progress(f"answered {count:,} messages")
    if bad > _NOTED:
        terminal.note(f"{bad:,} of the {count:,} messages could not be read.")
    if bad:
        return 3
    if args.exit_status and count != 1:
        raise TinyspamError(f"--exit-status takes one message, and there were {count:,}.")
    return _STATUS[model.labels([last])[0]] if args.exit_status else 0


def _batches(args: Namespace) -> Iterable[batches.Batch]:
    if args.texts and args.input:
        raise TinyspamError("give messages either as TEXT or with -i, not both.")
    if args.input and len(args.input) > 1:
        raise TinyspamError("-i takes one file.")
    if args.texts not in ([], ["-"]):
        if "." in args.texts[0] and os.path.isfile(args.texts[0]):
            terminal.note(f"{args.texts[0]} is taken as a message. To read that file, pass -i.")
        return [batches.Batch(args.texts)]
    layout = options.given(args, "reader", "separator", "quoting", "header", "text_column", "label_column")
    if args.input or (layout and layout != {"reader": "lines"}) or args.skip_bad_rows:
        path = args.input[0] if args.input else "-"
        return batches.of_records(inputs.records(path, args), live=not os.path.isfile(path))
    if terminal.is_terminal(sys.stdin):
        terminal.note(f"type one message on each line; Ctrl-{'Z' if os.name == 'nt' else 'D'} ends.")
    return batches.of_lines(inputs.standard_input(), args.encoding)
