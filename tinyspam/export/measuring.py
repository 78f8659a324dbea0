"""What a module's pruning costs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..errors import TinyspamError
from ..model.model import Model


def cost(model: Model, module: bytes, examples: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """How `model` and its `module` do on labelled messages. This runs the module's code."""
    names: dict[str, Any] = {}
    exec(module, names)
    tallies: dict[str, Counter[str]] = {"model": Counter(), "module": Counter()}
    messages = different = 0
    for truth, text in examples:
        verdicts = model.classify(text), names["classify"](text)
        messages += 1
        different += verdicts[0][0] != verdicts[1][0]
        for tally, (label, probability) in zip(tallies.values(), verdicts):
            tally["errors"] += (probability >= 0.5) != (truth == "spam")
            tally["false_alarms"] += (label, truth) == ("spam", "ham")
            tally["caught"] += label == truth == "spam"
            tally["unsure"] += label == "unsure"
    if not messages:
        raise TinyspamError("there are no messages to measure the module on.")
    return {"messages": messages, "different": different, **{name: dict(t) for name, t in tallies.items()}}
