"""The arguments that name files of messages, and reading them."""

from __future__ import annotations

import sys

from ..errors import CorpusError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterator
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
    given = ((None, args.files), ("ham", args.ham_from), ("spam", args.spam_from))
    options = _options(args)
    return chain.from_iterable(read(path, label=label, **options) for label, group in given for path in group)


def records(path: str, args: Namespace) -> Iterator[Record]:
    """Every row of one file, read as `add_reading_options` was told."""
    from .. import corpus

    return corpus.records(path, **_options(args))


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
        "on_note": _note,
    }


def _note(note: str) -> None:
    harmless = "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in note)
    print(f"tinyspam: {harmless}", file=sys.stderr)
