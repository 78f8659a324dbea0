"""Findings to HTML."""

from __future__ import annotations

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

import tinyspam
from tinyspam.cli import terminal

from . import charts, curves
from .findings import Findings


def render(findings: Sequence[Findings], files: Sequence[str]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(figure=terminal.figure, visible=_visible, number="{:,}".format, chance=_chance)
    return environment.get_template("page.html").render(
        findings=findings, files=files, charts=charts, curves=curves, version=tinyspam.__version__
    )


def _visible(text: str) -> str:
    """Controls and bidi marks as escapes: they can be the very reason for a verdict."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in text)


def _chance(probability: float) -> str:
    return f"{probability:.1%}".replace("100.0%", ">99.9%") if probability >= 0.001 else "<0.1%"
