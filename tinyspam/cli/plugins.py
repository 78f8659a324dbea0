"""List the stages, readers and commands, and what provides each.

examples:
  tinyspam plugins
  tinyspam plugins --json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from .. import registry
from ..model.recipe import PRESETS
from . import options, terminal


def configure(parser: ArgumentParser) -> None:
    options.add_json(parser)


def run(args: Namespace) -> None:
    found = {"presets": dict.fromkeys(PRESETS, "built in")}
    for kind in registry.BUILT_IN:
        optional = {"none": "built in"} if kind in ("stemmers", "stopwords") else {}
        found[kind] = {**optional, **registry.providers(kind)}
    rows = [
        ("" if at else kind, name, provider)
        for kind, names in found.items()
        for at, (name, provider) in enumerate(names.items())
    ]
    terminal.report(args.json, found, terminal.table(rows, "<<<", ("kind", "name", "provider")))
