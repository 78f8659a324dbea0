"""Measuring recipes and models on messages that they have not seen, and setting cut-offs by such messages."""

from .metrics import Evaluation, Row
from .trials import compare, evaluate
from .tuning import Tuning, tune

__all__ = ["Evaluation", "Row", "Tuning", "compare", "evaluate", "tune"]
