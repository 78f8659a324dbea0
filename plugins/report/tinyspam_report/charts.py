"""The charts, as SVG for a page. They hold no user's text, and take their colours from the style sheet."""

from __future__ import annotations

import io
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from math import floor, log10
from typing import Any

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tinyspam.evaluation import Evaluation
from tinyspam.evaluation.binomial import interval

from . import curves

SERIES = 6
# matplotlib draws in stand-in colours, which then become the style sheet's variables.
_NAMES = ["ham", "spam", "unsure", "muted", "line", "card", *(f"series{n}" for n in range(SERIES))]
_COLOUR = {name: f"#0101{number:02x}" for number, name in enumerate(_NAMES)}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.edgecolor": _COLOUR["line"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": _COLOUR["line"],
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "ytick.minor.size": 0,
    "xtick.major.pad": 6,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _COLOUR["muted"]),
}
_EDGE = 4.0  # The axis of scores ends at odds of 10,000 to 1.


def svg(draw: Callable[[Axes, Any], None], subject: Any, name: str) -> Markup:
    """`name` must be the only one of its kind in the page."""
    with style.context(["default", {**_STYLE, "svg.hashsalt": name}]):
        figure = Figure(figsize=(4.7, 3.05))
        draw(figure.add_axes((0.135, 0.155, 0.825, 0.79)), subject)
        written = io.StringIO()
        figure.savefig(written, format="svg", transparent=True)
    # The page sets the size and the font. Group ids would recur in every chart.
    unwanted = r'<metadata>.*?</metadata>|<style.*?</style>|(?<=<g) id="[^"]+"|font(-family)?: [^;"]*;? ?'
    text = re.sub(unwanted, "", written.getvalue(), flags=re.DOTALL)
    text = re.sub(r'\A.*?<svg .*?(viewBox="[^"]*").*?>', r'<svg role="img" \1>', text, flags=re.DOTALL)
    for variable, colour in _COLOUR.items():
        text = text.replace(colour, f"var(--{variable})")
    return Markup(re.sub(r"\s+", " ", text))


def scores(axes: Axes, result: Evaluation) -> None:
    low, high = map(_odds, result.cutoffs)
    edges = []
    for start, end in (-_EDGE - 0.25, low), (low, high), (high, _EDGE + 0.25):  # No bar straddles a cut-off.
        bars = max(round((end - start) * 4), end > start)
        edges += [start + (end - start) * bar / bars for bar in range(bars)]
    edges.append(_EDGE + 0.25)
    tallest = 10
    for label, sign in ("ham", 1), ("spam", -1):
        counts = Counter(bisect_right(edges, _odds(r.probability)) for r in result.rows if r.label == label)
        for at, count in sorted(counts.items()):
            width = edges[at] - edges[at - 1]
            axes.bar(edges[at] - width / 2, sign * count, width * 0.86, color=_COLOUR[label], linewidth=0)
            tallest = max(tallest, count)
    axes.axvspan(low, high, color=_COLOUR["unsure"], alpha=0.14, linewidth=0, zorder=0)
    for cutoff in {low, high}:
        axes.axvline(cutoff, color=_COLOUR["unsure"], linewidth=1, dashes=(3, 2))
    axes.set_yscale("symlog", linthresh=1, linscale=0.4)
    powers = [sign * 10**power for power in range(int(log10(tallest)) + 1) for sign in (1, -1)]
    axes.set_yticks(powers, [f"{abs(power):,}" for power in powers])
    axes.set_xticks([-4, -2, 0, 2, 4], ["≤0.01%", "1%", "50%", "99%", "≥99.99%"])
    axes.set(xlim=(edges[0], edges[-1]), ylim=(-1.6 * tallest, 1.6 * tallest))
    axes.set(xlabel="Probability of spam", ylabel="Messages")
    axes.grid(False, axis="x")


def precision_recall(axes: Axes, results: Sequence[Evaluation]) -> None:
    least = 1.0
    for number, result in enumerate(results):
        points, colour = curves.precision_recall(result.rows), _COLOUR[f"series{number % SERIES}"]
        recalls, precisions = zip((0, points[0][1]), *points)
        dashes = "--" if number >= SERIES else "-"
        axes.plot(recalls, precisions, dashes, drawstyle="steps-pre", color=colour, linewidth=1.8)
        chosen = result.metrics["recall"], result.metrics["precision"] or 0
        if chosen[0]:
            axes.plot(*chosen, "o", color=colour, markersize=8, mec=_COLOUR["card"], mew=1.5, zorder=3)
        least = min(least, *chosen)
    start = max(floor(least * 10 - 1) / 10, 0)  # Good filters differ only in the corner.
    _percentages(axes, start, "Recall: spam that is blocked", "Precision")


def calibration(axes: Axes, result: Evaluation) -> None:
    axes.plot([0, 1], [0, 1], color=_COLOUR["muted"], linewidth=1, dashes=(3, 3))
    colour = _COLOUR["series0"]
    for said, spam, size in curves.reliability(result.rows):
        axes.plot([said, said], interval(spam, size), color=colour, alpha=0.3, linewidth=2.5)
        axes.plot(said, spam / size, "o", color=colour, markersize=7, mec=_COLOUR["card"], clip_on=False)
    _percentages(axes, 0, "Probability that was given", "Share that is spam")


def _percentages(axes: Axes, start: float, across: str, up: str) -> None:
    limits = start, 1 + (1 - start) * 0.03
    axes.set(xlim=limits, ylim=limits, xlabel=across, ylabel=up)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(PercentFormatter(1, 0))


def _odds(probability: float) -> float:
    """As a power of ten."""
    return max(-_EDGE, min(log10(max(probability, 1e-9) / max(1 - probability, 1e-9)), _EDGE))
