"""Where an export comes from, and whose messages its weights come from."""

from __future__ import annotations

from .. import resources
from ..model import load
from ..model.model import Model

SIGNATURE = "# A spam filter exported by tinyspam"  # Near the start of every export.
FILE = ("export", "credit.txt")  # For the built-in model.


def credit_for(model: Model, given: str | None) -> str:
    """One printable line. A model that began as the built-in one keeps its credit."""
    built_in = model.trained.weights == load().trained.weights
    line = f"{resources.read(*FILE).decode() if built_in else ''} {given or ''}"
    return " ".join("".join(char if char.isprintable() else " " for char in line).split())
