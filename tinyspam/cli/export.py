"""Write a model and its code as one file, to copy anywhere.

Labelled messages, if named, measure what a module's pruning costs.

examples:
  tinyspam export --to pyz -o spam.pyz
  tinyspam export --to module -m my.model --max-bytes 20000 -o spam_filter.py
  tinyspam export --to module --max-bytes 20000 -o spam_filter.py new.csv
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import Any

from .. import export
from ..errors import TinyspamError
from ..model import load, storage
from . import inputs, options, outputs, terminal

_ROWS = {
    "errors": "errors at 0.5",
    "false_alarms": "ham blocked",
    "caught": "spam blocked",
    "unsure": "unsure",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", choices=("pyz", "module"), required=True, help="a zip application, or one .py file")
    add("--max-bytes", type=options.count, metavar="N", help="prune the module to this size")
    add("--plain", action="store_true", help="a module without exec, best for mpy-cross")
    add("--credit", metavar="TEXT", help="whose messages the model was trained on")
    options.add_model(parser)
    outputs.add_output(parser, "FILE")
    options.add_json(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    corpus = inputs.paths(args)
    if args.to == "pyz" and (corpus or args.plain or args.max_bytes is not None):
        raise TinyspamError("a pyz is never pruned: --max-bytes, --plain and messages go with --to module.")
    sources = [args.model, *corpus]
    outputs.check(args, sources, _is_export)
    model = load(args.model)
    if args.to == "pyz":
        content = export.to_pyz(model, args.credit)
    else:
        content = export.to_module(model, args.max_bytes, args.credit, args.plain)
    data: dict[str, Any] = {"file": args.output, "bytes": len(content)}
    lines = [terminal.printable(f"{args.output}: {len(content):,} bytes")]
    if args.to == "module":
        data["kept"] = export.kept(content)
        lines.append(data["kept"])
    if corpus:
        cost = data["cost"] = export.cost(model, content, inputs.examples(args))
        rows = [(title, cost["model"][key], cost["module"][key]) for key, title in _ROWS.items()]
        lines += ["", *terminal.table(rows, "<>>", ("", "model", "module"))]
        lines += ["", f"The verdicts differ on {cost['different']:,} of {cost['messages']:,} messages."]
    with storage.locked(args.output):
        outputs.check(args, sources, _is_export)
        storage.write(args.output, content)
    if args.to == "pyz":
        with suppress(OSError):  # Some disks have no modes.
            mode = os.stat(args.output).st_mode
            os.chmod(args.output, mode | (mode & 0o444) >> 2)
    terminal.report(args.json, data, lines)


def _is_export(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as stream:
        return export.SIGNATURE.encode() in stream.read(80)
    return False
