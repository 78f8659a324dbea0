"""Show what is in a model or in labelled files.

examples:
  tinyspam info
  tinyspam info my.model
  tinyspam info messages.csv --json
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from ..errors import TinyspamError
from ..model import file, load
from ..model.model import Model
from ..model.recipe import STAGES
from . import inputs, options, terminal


def configure(parser: ArgumentParser) -> None:
    options.add_model(parser)
    options.add_json(parser)
    inputs.add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    path = model_named(args)
    if path is None and inputs.paths(args):
        _show_corpus(inputs.examples(args), args.json)
    else:
        show_model(load(path), path or "built in", args.json)


def model_named(args: Namespace) -> str | None:
    """The path of `-m`, or of a model that is given as the only FILE."""
    paths = inputs.paths(args)
    if args.model is not None and paths:
        raise TinyspamError("name either a model or files of messages, not both.")
    # A look at the start of a pipe would take that away from the reader.
    if len(paths) == len(args.files) == 1 and os.path.isfile(paths[0]):
        return paths[0] if file.read(paths[0]).startswith(file.MAGIC) else None
    return args.model  # type: ignore[no-any-return]


def show_model(model: Model, name: str, as_json: bool) -> None:
    info = model.info()
    rows = [
        ("model", name),
        *((key, info[key]) for key in ("preset", *STAGES) if info[key] != "none"),
        ("trained on", f"{info['ham']:,} ham and {info['spam']:,} spam"),
        ("repeats left out", f"{info['repeats']:,}"),
        ("tokens", f"{info['tokens']:,}" + info["pruned"] * ", after the rarest were pruned to bound memory"),
        *([("scripts", ", ".join(info["scripts"]))] if info["scripts"] else []),
        ("cut-offs", terminal.bands(model.cutoffs)),
        ("corrections", f"{info['corrections']:,}"),
        ("can be merged", "yes" if info["mergeable"] else "no"),
    ]
    terminal.report(as_json, {"model": name, **info}, terminal.table(rows, "<<"))


def _show_corpus(examples: Iterable[tuple[str, str]], as_json: bool) -> None:
    from ..evaluation.splits import letters

    counts = {"ham": 0, "spam": 0}
    distinct: dict[str, set[bytes]] = {"ham": set(), "spam": set()}
    for label, text in examples:
        counts[label] += 1
        distinct[label].add(letters(text))
    data = {
        "messages": sum(counts.values()),
        **counts,
        "repeats": sum(counts.values()) - sum(map(len, distinct.values())),
        "under_both_labels": len(distinct["ham"] & distinct["spam"]),
    }
    rows = [(name.replace("_", " "), f"{count:,}") for name, count in data.items()]
    terminal.report(as_json, data, terminal.table(rows, "<>"))
