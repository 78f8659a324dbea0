"""Adding up models that were trained apart."""

from __future__ import annotations

from collections import Counter
from math import fsum

from ..classifiers import emphasis
from ..errors import ModelFileError, TinyspamError
from . import file, training
from .trained import Trained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def merge(parts: Sequence[Trained]) -> Trained:
    """Counts are added, calibrations averaged by message count, and cut-offs reset."""
    pipeline = parts[0].pipeline
    recipe = pipeline.recipe
    for part in parts:
        if part.pipeline.recipe != recipe:
            raise TinyspamError(f"cannot merge different recipes: {recipe}, and {part.pipeline.recipe}.")
        shorter, longer = sorted([part.longest, parts[0].longest])
        if part.scripts != parts[0].scripts and longer > 2.5 * shorter:
            # Overlapping pieces need another calibration than words. An average would block real messages.
            raise TinyspamError(
                "cannot merge models of such different scripts. Train on all the messages together."
            )
        if part.pipeline.stopwords != pipeline.stopwords:
            raise TinyspamError("cannot merge: the models were trained with different stop words.")
        if not (part.mergeable and hasattr(classifier := recipe.build("classifier"), "fit_counts")):
            raise TinyspamError(
                f"cannot merge a model of the recipe {recipe}: its weights are not counts that add up. "
                "Train on all the messages together, or use naive Bayes on a set or a bag of words."
            )
    tables = [file.counts(part) for part in parts]
    counts: emphasis.Counts = Counter(), Counter()
    for table in tables:
        for token, pair in table.items():
            for side in 0, 1:
                if pair[side]:
                    counts[side][token] += pair[side]

    merged = Trained(pipeline)
    merged.messages = sum(part.messages[0] for part in parts), sum(part.messages[1] for part in parts)
    merged.repeats = sum(part.repeats for part in parts)
    merged.pruned = any(part.pruned for part in parts)
    merged.common = frozenset().union(*(part.common for part in parts))
    if training.streams(recipe):
        weights = emphasis.pooled(tables, classifier.alpha or emphasis.ALPHA)
        training.set_counted_weights(merged, weights, emphasis.paired(counts))
    else:
        try:
            classifier.fit_counts(emphasis.paired(counts), merged.messages)
        except ValueError as error:
            raise ModelFileError("a model's counts are not valid.") from error
        training.set_linear_weights(merged, classifier)
    if not recipe.textbook:
        shares = [sum(part.messages) / sum(merged.messages) for part in parts]
        slope, per_length, intercept = (
            round(fsum(value * share for value, share in zip(values, shares)), 4)
            for values in zip(*(part.calibration for part in parts))
        )
        merged.calibration = slope, per_length, intercept
        merged.longest = max(part.longest for part in parts)
        merged.scripts = frozenset().union(*(part.scripts or () for part in parts))
        merged.cutoffs = training.CUTOFFS
    return merged
