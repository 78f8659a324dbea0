"""Which weights a module keeps, and the table that `runtime._Weights` reads them from."""

from __future__ import annotations

from binascii import crc32
from collections import Counter
from collections.abc import Mapping
from math import copysign, gcd, isqrt, sqrt
from typing import Any, NamedTuple

from ..model.model import Model
from ..text import rules

_DIGITS = range(35, 127)
_BASE = len(_DIGITS)
_SLOTS_PER_SEED = 3
_ROUNDED_WIDTH, _ROUNDED_MOST = 3, 63  # An unknown token then passes the check once in 6,131 times.
_EXACT_CHECKS = 10**7
_CORRECTION_COUNTS = 10  # as so many training messages
BYTES_PER_SLOT = _ROUNDED_WIDTH + 1 / _SLOTS_PER_SEED


class Packed(NamedTuple):
    values: dict[str, Any]
    kept: int
    step: float  # One level of a packed weight, in the model's units.


def usefulness(model: Model) -> dict[str, int]:
    """Each token's pull times how often it is met, the most useful first."""
    table = model.scorer.table
    seen: Counter[str] = Counter({token: sum(pair) for token, pair in model.counts().items()})
    if model.trained.subwords:  # Parts serve unknown words, which rare words stand in for.
        rare = [token for token in table if seen[token] <= 2 and rules.is_word(token)]
        parts = Counter(part for word in rare for part in rules.parts(word))
        seen.update({part: count // 2 for part, count in parts.items()})
    worth = {token: _pull(weight) * max(seen[token], 1) for token, weight in table.items()}
    for token in model.corrections.changes:
        worth[token] += _CORRECTION_COUNTS * _pull(table[token] - model.trained.weights.get(token, 0))
    return dict(sorted(worth.items(), key=lambda pair: (-pair[1], pair[0])))


def words(model: Model) -> list[str]:
    """The model's words, first those that show in most spam for their length."""
    counts = model.counts()
    found = [t for t in model.scorer.table if t == rules.LINK or (" " not in t and _could_be_word(t))]
    return sorted(found, key=lambda word: (-counts.get(word, (0, 0))[1] / (len(word.encode()) + 1), word))


def exact(model: Model) -> Packed:
    """Every weight as it is. The table has room to spare, so each finds a slot."""
    trained = model.trained.weights
    # Ungluing and the search for padding read the weights as trained. Here 0 stands for none.
    before = {"\t" + t: (trained[t] or 1) if t in trained else 0 for t in model.corrections.changes}
    table = {**model.scorer.table, **before}
    most = max(map(abs, table.values()), default=0)
    width = next(w for w in range(1, 20) if _BASE**w > (2 * most + 1) * _EXACT_CHECKS)
    values, kept = _packed(table, dict.fromkeys(sorted(table), 1), 2 * len(table) + 50, width, most)
    return Packed({"ROUNDED": False, **values}, kept - len(before), 1)


def rounded(table: Mapping[str, int], worth: Mapping[str, int], slots: int) -> Packed:
    """The most useful weights. A few more compete than there are slots, so that next to none stays empty."""
    chosen = dict(list(worth.items())[: int(slots * 1.1)])
    step = max([abs(table[token]) for token in chosen] + [1]) / _ROUNDED_MOST**2
    # A level is a weight's root, so that a few large weights leave enough levels for the many small ones.
    levels = {token: round(copysign(sqrt(abs(table[token]) / step), table[token])) for token in chosen}
    values, kept = _packed(levels, chosen, slots, _ROUNDED_WIDTH, _ROUNDED_MOST)
    return Packed({"ROUNDED": True, **values}, kept, step)


def _pull(weight: int) -> int:
    """Small weights mostly cancel out, so one large weight outranks two of half its size."""
    return isqrt(abs(weight) ** 3)


def _could_be_word(token: str) -> bool:
    return not token.isascii() or token.encode().translate(rules.WORDS).decode() == token


def _packed(
    table: Mapping[str, int], worth: Mapping[str, int], slots: int, width: int, most: int
) -> tuple[dict[str, Any], int]:
    """Tokens fall into small groups. Each group, the worthiest first, takes the seed that places it best."""
    levels = 2 * most + 1
    checks = (_BASE**width - 1) // levels
    seeds = bytearray(_DIGITS[:1]) * (slots // _SLOTS_PER_SEED + 1)
    while gcd(len(seeds), checks) > 1:  # Or a token's group would give away part of its check.
        seeds.append(_DIGITS[0])
    groups: dict[int, list[tuple[int, str]]] = {}
    for token in reversed(list(worth)):
        code = crc32(token.encode())
        groups.setdefault(code % len(seeds), []).append((code, token))
    numbers: dict[int, int] = {}
    for at, group in sorted(groups.items(), key=lambda item: -sum(worth[token] for _, token in item[1])):
        best: tuple[int, dict[int, tuple[int, str]]] = (-1, {})
        for seed in _DIGITS:
            placed = {slot: (code, t) for code, t in group if (slot := code // seed % slots) not in numbers}
            gain = sum(worth[token] for _, token in placed.values())
            if gain > best[0]:
                best, seeds[at] = (gain, placed), seed
            if len(placed) == len(group):
                break
        for slot, (code, token) in best[1].items():
            numbers[slot] = code % checks * levels + table[token] + most
    empty = _BASE**width - 1
    powers = [_BASE**power for power in reversed(range(width))]
    digits = bytes(_DIGITS[numbers.get(slot, empty) // p % _BASE] for slot in range(slots) for p in powers)
    values = {"WIDTH": width, "LEVELS": levels, "CHECKS": checks, "SEEDS": bytes(seeds), "SLOTS": digits}
    return values, len(numbers)
