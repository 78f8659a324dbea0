"""The arguments that name files of messages, and reading them."""

from __future__ import annotations

import sys

from .. import limits
from ..errors import CorpusError, LimitError
from . import terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterator
    from io import BufferedReader
    from typing import Any

    from ..corpus import Record

_ANSWERS = {"yes": True, "no": False}


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading files").add_argument
    add("--encoding", metavar="NAME", help="such as cp1252, gb18030 or utf-16 (default: UTF-8)")
    add("--label", action="append", default=[], metavar="VALUE=LABEL", help="such as promo=spam; repeatable")
    add("--label-column", metavar="COLUMN", help="the label's column, by name or by number from 1")
    add("--text-column", metavar="COLUMN", help="the text's column, by name or by number from 1")
    add("--skip-bad-rows", action="store_true", help="leave bad rows out, with a note")
    add("--reader", metavar="NAME", help="table, json, fasttext, lines, or a plugin's")
    add("--separator", metavar="CHARACTER", help="what stands between cells, such as ';' or tab")
    add("--quoting", choices=_ANSWERS, help="whether quotes enclose cells, or are just text")
    add("--header", choices=_ANSWERS, help="whether the first row names the columns")


def add_corpus_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="labelled messages; - is standard input")
    for label in ("ham", "spam"):
        about = f"messages that are all {label}, such as one on each line; repeatable"
        parser.add_argument(f"--{label}-from", action="append", default=[], metavar="PATH", help=about)
    add_reading_options(parser)


def paths(args: Namespace) -> list[str]:
    """Every path that `add_corpus_arguments` took."""
    return [*args.files, *args.ham_from, *args.spam_from]


def examples(args: Namespace) -> Iterator[tuple[str, str]]:
    """The `(label, text)` pairs of all those paths, read as they are needed."""
    from itertools import chain

    from ..corpus import read

    if not paths(args):
        raise CorpusError("no messages. Name a labelled FILE, or --ham-from PATH and --spam-from PATH.")
    if paths(args).count("-") > 1:
        raise CorpusError("standard input can be read only once.")
    given = ((None, args.files), ("ham", args.ham_from), ("spam", args.spam_from))
    options = _options(args)
    pairs = chain.from_iterable(
        read(path, label=label, **options) for label, group in given for path in group
    )
    return _counted(pairs) if terminal.is_terminal(sys.stderr) else pairs


def records(path: str, args: Namespace) -> Iterator[Record]:
    """Every row of one file, read as `add_reading_options` was told."""
    from .. import corpus

    return corpus.records(path, **_options(args))


def standard_input() -> BufferedReader:
    if sys.stdin is None:
        raise CorpusError("standard input is closed.")
    return sys.stdin.buffer  # type: ignore[return-value]


def message(text: str, encoding: str | None = None) -> str:
    """A TEXT argument, where - stands for all of standard input."""
    if text != "-":
        return text
    most = 4 * limits.MESSAGE_CHARACTERS
    if len(data := standard_input().read(most + 1)) > most:
        raise LimitError(f"standard input is past the limit of {limits.MESSAGE_CHARACTERS:,} characters.")
    try:
        return data.decode(encoding or "utf-8-sig").rstrip("\r\n")
    except (LookupError, ValueError):
        raise CorpusError(f"standard input is not {encoding or 'UTF-8'}. Name its --encoding.") from None


def _counted(pairs: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    count = 0
    for count, pair in enumerate(pairs, 1):
        if not count % 5000:
            terminal.progress(f"read {count:,} messages")
        yield pair
    terminal.progress(f"working on {count:,} messages")


def _options(args: Namespace) -> dict[str, Any]:
    labels = {}
    for mapping in args.label:
        spelling, equals, label = mapping.rpartition("=")
        if not equals:
            raise CorpusError(f"--label takes VALUE=ham or VALUE=spam, not {mapping!r}.")
        labels[spelling] = label
    same = ("encoding", "label_column", "text_column", "skip_bad_rows", "reader")
    return {
        **{name: getattr(args, name) for name in same},
        "labels": labels,
        "separator": "\t" if args.separator in ("tab", r"\t") else args.separator,
        "quoting": _ANSWERS.get(args.quoting),
        "header": _ANSWERS.get(args.header),
        "on_note": terminal.note,
    }
