"""Add up models of one recipe that were trained apart.

examples:
  tinyspam merge january.model february.model -o both.model
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..errors import TinyspamError
from ..model import load, storage
from . import info, options, outputs, terminal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", metavar="MODEL", help="two or more")
    outputs.add_output(parser)
    options.add_json(parser)


def run(args: Namespace) -> None:
    if len(args.models) < 2:
        raise TinyspamError("name two or more models to merge.")
    outputs.check(args, args.models)
    with storage.locked(args.output):  # With --force it may be one of the parts, and be learning.
        parts = list(map(load, args.models))
        merged = parts[0].merge(*parts[1:])
        outputs.save(merged, args, args.models)
    if any(part.cutoffs != merged.cutoffs for part in parts):
        terminal.note("tuned cut-offs were reset to the preset's. Run tinyspam tune again.")
    info.show_model(merged, args.output, args.json)
