"""A model as one Python file, for CPython and MicroPython."""

from __future__ import annotations

from itertools import accumulate
from math import ceil, log
from textwrap import wrap
from typing import Any

from .. import __version__
from ..errors import TinyspamError
from ..model import sms_scoring
from ..model.model import Model
from ..model.scoring import JUST_UNDER, LEAST_FAMILIAR
from . import characters, weights
from .credit import SIGNATURE, credit_for
from .linker import link
from .runtime import UNIT

_FEWEST_SLOTS = 100
_SPELLED_SHARE = 0.05  # of the room for weights
_CERTAIN = 37  # The log-odds at which a float's probability reaches 1.
_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001))))


def to_module(
    model: Model, max_bytes: int | None = None, credit: str | None = None, plain: bool = False
) -> bytes:
    """The source of a module whose `classify(text)` gives `(label, probability)`, pruned to `max_bytes`.

    Such a pruned one compiles its code in pieces, for a small heap, unless it is to be `plain`.
    """
    _check(model)
    table, words = model.scorer.table, weights.words(model)
    credit, in_pieces = credit_for(model, credit), max_bytes is not None and not plain

    def source(tables: characters.Characters, packed: weights.Packed, spelled: list[str]) -> bytes:
        values = settings(model, tables, packed, spelled)
        rewrites = dict(tables.rewrites)
        if not model.corrections.remembered:
            rewrites["CORRECTED"] = "False"
        return (_header(model, tables, packed, credit) + link(values, rewrites, in_pieces)).encode()

    *larger, smallest = characters.choices(model.trained.scripts or (), words)
    if max_bytes is None or max_bytes > 10 * len(table):
        whole = source(larger[0], weights.exact(model), words)
        if max_bytes is None or len(whole) <= max_bytes:
            return whole
    worth = weights.usefulness(model)
    fewest = weights.rounded(table, worth, _FEWEST_SLOTS)
    for tables in *larger, smallest:
        least = len(source(tables, fewest, words[:20]))
        if 2 * least <= max_bytes:  # Weights matter more than rare characters.
            break
    if least > max_bytes:
        raise TinyspamError(f"this model needs at least {least:,} bytes as a module, not {max_bytes:,}.")
    room = max_bytes - least
    slots = min(int(room * (1 - _SPELLED_SHARE) / weights.BYTES_PER_SLOT), 2 * len(table))
    room -= int(slots * weights.BYTES_PER_SLOT)
    sizes = accumulate(len(word.encode()) + 1 for word in words[20:])
    count = 20 + sum(size <= room for size in sizes)
    while True:
        result = source(tables, weights.rounded(table, worth, _FEWEST_SLOTS + slots), words[:count])
        if len(result) <= max_bytes:
            return result
        if slots:
            slots = max(0, slots - ceil((len(result) - max_bytes) / weights.BYTES_PER_SLOT))
        else:
            count -= 1


def kept(module: bytes) -> str:
    """The line of a module's header that says what it holds."""
    return module.split(b"\n", 2)[1][2:].decode()


def settings(
    model: Model, tables: characters.Characters, packed: weights.Packed, spelled: list[str]
) -> dict[str, Any]:
    """The values for the constants of runtime.py."""
    trained = model.trained
    slope, per_length, intercept = trained.calibration
    low, high = model.cutoffs
    per_weight = slope / trained.scale
    remembered = sorted(model.corrections.remembered.items())
    return {
        "CONTEXT": trained.pipeline.tokenizer.context,
        "SUBWORDS": trained.subwords,
        "HAM_BELOW": _log_odds(low),
        "SPAM_FROM": _log_odds(high),
        "MOST_HAM": _log_odds(JUST_UNDER * min(low, 0.5)),
        "MOST_UNSURE": _log_odds(JUST_UNDER * min(high, 0.5)),
        "GAIN": round(UNIT * UNIT * per_weight * packed.step),
        "BIAS": round(UNIT * UNIT * per_weight * trained.bias),
        "PER_LENGTH": round(UNIT * per_length),
        "INTERCEPT": round(UNIT * intercept),
        "LONGEST": trained.longest,
        "SURE": _log_odds(0.99),
        "STRONG": ceil(sms_scoring.STRONG / per_weight / packed.step),
        "LEAST_FAMILIAR": LEAST_FAMILIAR,
        "LEAST_STRONG_WORDS": sms_scoring.LEAST_STRONG_WORDS,
        "PART_HANDICAP": round(UNIT * sms_scoring.PART_HANDICAP),
        "PIECES_HANDICAP": round(UNIT * sms_scoring.PIECES_HANDICAP),
        "BLANKS": _BLANKS,
        "CORRECTED": "".join(("+" if label == "spam" else "-") + key for key, (label, _) in remembered),
        **tables.values,
        "SPELLED": " ".join(["", *spelled, ""]),
        **packed.values,
    }


def _log_odds(probability: float) -> int:
    return ceil(UNIT * (log(probability / (1 - probability)) if probability < 1 else _CERTAIN))


def _check(model: Model) -> None:
    if isinstance(model.scorer, sms_scoring.SmsScorer):
        return
    model.need_weights("export a module")
    raise TinyspamError(
        f"cannot export a module from the recipe {model.recipe}: a module has only the sms tokenizer and a "
        "calibrated set of words. Train with the preset default or accurate, or export --to pyz."
    )


def _header(model: Model, tables: characters.Characters, packed: weights.Packed, credit: str) -> str:
    ham, spam = model.trained.messages
    about = wrap(f"Model: {model.recipe}, from {ham:,} ham and {spam:,} spam. {credit}", 116)
    lines = [
        f"{SIGNATURE} {__version__} (MIT licence): classify(text) gives (label, probability).",
        f"# Kept: {packed.kept:,} of {len(model.scorer.table):,} weights, "
        f"{'rounded' if packed.values['ROUNDED'] else 'exact'}; {tables.about}.",
        *(f"# {line}" for line in about),
    ]
    return "\n".join(lines) + "\n\n"
