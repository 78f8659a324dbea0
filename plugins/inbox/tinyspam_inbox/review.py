"""Label your own messages, the least certain first. Each answer is saved at once.

keys:
  s or 1  spam      enter   skip      q  quit; the same command resumes
  h or 0  ham       u or 9  undo

examples:
  tinyspam review sms-backup.xml
  tinyspam review Inbox.mbox Junk.mbox -o mail.jsonl
  tinyspam train answers.jsonl -o my.model
"""

from __future__ import annotations

import os
import shlex
import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator

import tinyspam
from tinyspam.cli import inputs, options, terminal
from tinyspam.cli.terminal import paint
from tinyspam.corpus import Record
from tinyspam.model import storage
from tinyspam.model.scoring import UNKNOWN_SCRIPT

from . import keys
from .answers import Answers
from .order import Order

_SHOWN_COLUMNS = 1000
_SHOWN_TOKENS = 5
_ADVISED = 20


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a phone backup, mail, or any file of messages")
    add("-o", "--output", default="answers.jsonl", help="the labelled file to add to (default: %(default)s)")
    options.add_model(parser, "picks the first messages (default: the built-in one)")
    inputs.add_reading_options(parser)


def run(args: Namespace) -> None:
    if "-" in args.files:
        raise tinyspam.TinyspamError("review takes your answers from standard input. Name a file, not -.")
    answers = Answers(args.output)
    with storage.locked(answers.path):  # A missing folder shows now, and not after the first answer.
        earlier = answers.read()
    order = Order(_messages(args), tinyspam.load(args.model), earlier)
    try:
        with keys.keyboard() as read:
            _review(order, answers, read)
    finally:
        print("", *_advice(answers), sep="\n")


def _messages(args: Namespace) -> Iterator[Record]:
    args.skip_bad_rows = True
    for path in args.files:
        terminal.progress(f"reading {path}")
        yield from inputs.records(path, args)
    terminal.progress("")


def _review(order: Order, answers: Answers, read: Callable[[], bytes]) -> None:
    history: list[tuple[str, Record]] = []
    record = order.take() if order else None
    while True:
        if record:
            print("", *_card(record, order, _tally(answers)), sep="\n")
        else:
            print("\nNo message is left." + (" u takes back the last answer." if history else ""))
        action = keys.ask(read) if record or history else "quit"
        if action == "quit" or (action != "undo" and not record):
            return
        if action == "undo" and not history:
            print(terminal.printable(f"Nothing to undo. To change an earlier answer, edit {answers.path}."))
        elif action == "undo":
            if record:
                order.put_back(record)
            undone, record = history.pop()
            if undone != "skip":
                answers.remove(undone, record.text)
                order.update(answers.read())
        elif record:
            history.append((action, record))
            if action != "skip":
                answers.add(action, record.text)
                order.update(answers.read())
            record = order.take() if order else None


def _tally(answers: Answers) -> Counter[str]:
    return Counter(label for label, _ in answers.read())


def _card(record: Record, order: Order, tally: Counter[str]) -> Iterator[str]:
    columns = max(min(shutil.get_terminal_size().columns, 100) - 4, 20)
    origin = [str(record.fields[name]) for name in ("from", "date") if record.fields.get(name)]
    yield paint(f"{len(order) + 1:,} left; so far {tally['ham']:,} ham, {tally['spam']:,} spam", "heading")
    yield terminal.shorten("  ".join(origin) or record.place, columns)
    text = terminal.shorten(record.text, _SHOWN_COLUMNS)
    # Narrower where characters are wide.
    lines = textwrap.wrap(text, max(columns * len(text) // max(terminal.width(text), len(text), 1), 1))
    yield from ["", *(f"  {line}" for line in lines), ""]
    yield from _evidence(record.text, order)


def _evidence(text: str, order: Order) -> Iterator[str]:
    label, probability = order.model.classify(text)
    why = None if order.model.trained.opaque else order.model.explain(text)
    if why is not None and why.rule == UNKNOWN_SCRIPT:
        yield "No guess: this script is new to the model. Your answers will teach it."
        return
    source = "the starting model" if order.model is order.start else "your answers"
    yield f"Guess from {source}: {paint(label, label)} ({probability:.0%} spam)"
    for side, sign in ("spam", 1), ("ham", -1):
        shares = [pair for pair in why or () if sign * pair[1] >= 0.05][:_SHOWN_TOKENS]
        if shares:
            listed = "  ".join(f"{paint(terminal.shorten(t, 20), side)} {share:+.1f}" for t, share in shares)
            yield f"  for {side + ':':5} {listed}"


def _advice(answers: Answers) -> Iterator[str]:
    tally = _tally(answers)
    path = terminal.printable(answers.path if os.name == "nt" else shlex.quote(answers.path))
    if not tally:
        yield "No answers yet."
        return
    yield f"{path} holds {tally['ham']:,} ham and {tally['spam']:,} spam. The same command resumes."
    if min(tally["ham"], tally["spam"]) < _ADVISED:
        yield f"A model of your own needs {_ADVISED} of each, and does better with 100."
    else:
        yield f"To make a model of your own:    tinyspam train {path} -o my.model"
    yield f"To correct the built-in model:  tinyspam learn {path} -o corrected.model"
