"""Everything that training leaves behind."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..contracts import OpaqueClassifier
    from .pipeline import Pipeline


class Trained:
    """Plain data. The score of a vector is `(bias + Σ weights[token] × value) / scale`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.weights: dict[str, int] = {}
        self.bias = 0
        self.scale = 1
        self.subwords = False  # Whether an unknown word weighs as much as its parts.
        self.opaque: OpaqueClassifier | None = None  # A classifier that has no weights.
        # The defaults take a score as the log-odds. A message counts as at most `longest` tokens long.
        self.calibration = (1.0, 0.0, 0.0)
        self.longest = 1
        self.cutoffs = (0.5, 0.5)  # Ham below the first, spam from the second.
        self.scripts: frozenset[str] | None = None  # Those that the model knows; None for a textbook model.
        self.common: frozenset[str] = (
            frozenset()
        )  # Tokens too common for a correction to move; if opaque, all.
        # Each token's (ham, spam) count. Scoring does not need them, so a loaded model leaves them as bytes.
        self.counts: Mapping[str, tuple[int, int]] | bytes = b""
        self.mergeable = False  # Whether the weights follow from the counts.
        self.messages = (0, 0)  # ham, spam
        self.repeats = 0
        self.pruned = False
