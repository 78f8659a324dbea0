"""Show why a message gets its verdict: each token's share of the log-odds of spam.

examples:
  tinyspam explain "Claim your prize"
  tinyspam explain -m classic.model --stages "You've won two prizes"
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from ..model import load
from ..model.results import Explanation
from . import inputs, options, terminal
from .terminal import paint


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the message; - is all of standard input")
    options.add_model(parser)
    add("--stages", action="store_true", help="also show the message after each stage")
    add("--top", type=options.count, default=15, metavar="N", help="tokens in the table (default: 15)")
    add("--encoding", metavar="NAME", help="of standard input (default: UTF-8)")
    options.add_json(parser)


def run(args: Namespace) -> None:
    model, text = load(args.model), inputs.message(args.text, args.encoding)
    label, probability = model.classify(text)
    data: dict[str, Any] = {"label": label, "probability": probability}
    shown = terminal.probability(probability, model.cutoffs)
    lines = [f"{paint(label, label)} {shown} ({terminal.bands(model.cutoffs)})"]
    if args.stages:
        data["stages"] = steps = model.steps(text)
        rows = [(stage, model.recipe.stages[stage], _spelled(result)) for stage, result in steps.items()]
        lines += ["", *terminal.table(rows, "<<<", ("stage", "name", "result"))]
    if not (args.stages and model.trained.opaque):  # Such a model has stages to show, but no shares.
        why = model.explain(text)
        tokens = [{"token": token, "share": share} for token, share in why]
        data.update(rule=why.rule, baseline=why.baseline, tokens=tokens)
        lines += ["", *_shares(why, args.top), *([f"\nOverruled by a rule: {why.rule}."] if why.rule else [])]
    terminal.report(args.json, data, lines)


def _spelled(result: list[str] | dict[str, float]) -> str:
    if isinstance(result, dict):
        result = [f"{token}={value:.3g}" for token, value in result.items()]
    return " ".join(f"[{token}]" if " " in token else token for token in result)


def _shares(why: Explanation, top: int) -> list[str]:
    shares, rest = why[:top], [share for _, share in why[top:]]
    if rest:
        shares.append((f"({len(rest):,} more)", sum(rest)))
    shares.append(("(baseline)", why.baseline))
    largest = max(1, *(abs(share) for _, share in shares))
    rows = []
    for token, share in shares:
        mark, side = ("+", "spam") if share > 0 else ("-", "ham")
        bar = paint(mark * round(20 * abs(share) / largest), side)
        rows.append((terminal.shorten(token, 40), f"{share:+.2f}", bar))
    rows.append(("(total)", f"{why.baseline + sum(share for _, share in why):+.2f}", terminal.Styled()))
    return terminal.table(rows, "<><", ("token", "share", "+ spam, - ham"))
