"""What an exported module adds to the tokenizer's rules, in the Python that MicroPython has.

It judges as `SmsScorer.judge` does, but in whole millionths of log-odds, so that no float decides a verdict.
The definitions here replace those of the same name in text/tables.py.
"""

from __future__ import annotations

import gc
from binascii import crc32, hexlify
from hashlib import sha256

from ..limits import MESSAGE_CHARACTERS
from ..text.rules import LINK, SPACED, analyse, is_word, pairs, parts, spammiest, unglue
from ..text.scripts import familiar
from ..text.tables import _fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

UNIT = 1000000

# Each export gives these their values.
CONTEXT = SUBWORDS = ROUNDED = READS_UNKNOWN_SCRIPTS = False
GAIN = BIAS = PER_LENGTH = INTERCEPT = LONGEST = 0
HAM_BELOW = SPAM_FROM = MOST_HAM = MOST_UNSURE = 0
STRONG = LEAST_FAMILIAR = LEAST_STRONG_WORDS = PART_HANDICAP = PIECES_HANDICAP = SURE = 0
WIDTH = LEVELS = CHECKS = 0
SEEDS = SLOTS = b""
SPELLED = STARTS = KINDS = FOLDS = COMPOSED = CORRECTED = BLANKS = ""
KIND_NAMES = SCRIPTS = TWINS = ("",)


def classify(text: str) -> tuple[str, float]:
    if not isinstance(text, str):
        raise TypeError("a message is a str")
    if len(text) > MESSAGE_CHARACTERS:
        raise ValueError("the message is too long")
    try:
        score = _judge_with_room(text)
    except _Pruned:
        score = None
    if CORRECTED:
        score = _corrected(text, score)
    if score is None:
        label, score = "unsure", HAM_BELOW
    else:
        label = "ham" if score < HAM_BELOW else "unsure" if score < SPAM_FROM else "spam"
    return label, 1 / (1 + 2.718281828 ** min(-score / UNIT, 40))


def _judge_with_room(text: str, heap: Any = gc) -> int:
    if len(text) > 80 and hasattr(heap, "threshold"):  # pragma: no cover (MicroPython)
        # Garbage would scatter the tokens all over a small heap. Collecting often keeps them together.
        usual = heap.threshold()
        try:
            heap.collect()
            heap.threshold(heap.mem_free() // 16)
            return _judge(text)
        finally:
            heap.threshold(usual)
    return _judge(text)


def _judge(text: str) -> int:
    words, markers, shapes = analyse(text, CONTEXT)
    glued = SPACED in markers and unglue(words, TRAINED, text)
    known = {}
    distinct = set(words)
    total, length = _tally(markers)[0], len(distinct)
    for word in distinct:
        weight = WEIGHTS.get(word)
        if weight is not None:
            known[word] = weight
        elif SUBWORDS:
            total += _tally(parts(word))[0] if is_word(word) else 0
    total += sum(known.values())
    if CONTEXT:
        more, count = _tally(shape for shape in shapes.split() if shape not in distinct)
        of_pairs, pair_count = _tally(pairs(words))
        total, length = total + more + of_pairs, length + count + pair_count
    link = [LINK] if LINK in markers else []
    score = _log_odds(total, length + len(link))
    if length > LONGEST and score < SURE and sum(map(_is_strong, known)) >= LEAST_STRONG_WORDS:
        part = spammiest(words, known)
        total, length = _tally(part + link)
        if CONTEXT:
            more, count = _tally(pairs(part))
            total, length = total + more, length + count
        handicap = PIECES_HANDICAP if words[-1].endswith("_") else PART_HANDICAP
        score = max(score, _log_odds(total, length) - handicap)
    words += link
    if READS_UNKNOWN_SCRIPTS and _in_unknown_script(words, known):
        score = min(score, MOST_UNSURE)
        return max(score, HAM_BELOW) if HAM_BELOW < SPAM_FROM else score
    evidence = known or (link and LINK in WEIGHTS)
    if glued and HAM_BELOW < SPAM_FROM and (score < HAM_BELOW or not evidence):
        return HAM_BELOW
    if not evidence:
        return min(score, MOST_HAM)
    # A hash can match by chance, so spam needs a word that is known for certain.
    if score > MOST_UNSURE and not any(" " + word + " " in SPELLED for word in words):
        return MOST_UNSURE
    return score


def _is_strong(word: str) -> bool:
    return bool((TRAINED.get(word) or 0) >= STRONG)


def _tally(tokens: Iterable[str]) -> tuple[int, int]:
    """The total weight and the number of distinct tokens. Their hashes take less room than they would."""
    seen = set()
    total = 0
    for token in tokens:
        code = crc32(token.encode()) >> 2
        if code not in seen:
            seen.add(code)
            total += WEIGHTS.get(token) or 0
    return total, len(seen)


def _log_odds(total: int, length: int) -> int:
    square = max(1, min(length, LONGEST)) * UNIT * UNIT
    root = 32 * UNIT
    while root * root > square:
        root = (root + square // root) // 2
    return (GAIN * total + BIAS) // root + PER_LENGTH * root // UNIT + INTERCEPT


def _in_unknown_script(words: list[str], known: dict[str, int]) -> bool:
    found = familiar(words, known, SCRIPTS)
    if found is None or len(found) < LEAST_FAMILIAR:
        return found is not None
    return _log_odds(sum(known[word] for word in found), len(found)) < 0


def _corrected(text: str, score: int | None) -> int | None:
    # MicroPython's `strip` takes bytes off, not characters.
    inner = [at for at, char in enumerate(_characters(text)) if char not in BLANKS] or [0, -1]
    data = text[inner[0] : inner[-1] + 1].encode("utf-8", "surrogatepass")
    at = CORRECTED.find(hexlify(sha256(data).digest()[:10]).decode())
    if at < 0:
        return score
    return max(score or 0, SPAM_FROM, 0) if CORRECTED[at - 1] == "+" else min(score or 0, MOST_HAM)


class _Pruned(Exception):
    pass


class _Weights:
    # A perfect hash table. A slot holds a check and a weight, as a number in base 92.
    def get(self, token: str) -> int | None:
        code = crc32(token.encode())
        at = code // SEEDS[code % len(SEEDS)] % (len(SLOTS) // WIDTH) * WIDTH
        number = 0
        for digit in SLOTS[at : at + WIDTH]:
            number = number * 92 + digit - 35
        if number // LEVELS != code % CHECKS:
            return None
        level = number % LEVELS - LEVELS // 2
        return level * abs(level) if ROUNDED else level

    def __contains__(self, token: str) -> bool:
        return self.get(token) is not None


class _Uncorrected(_Weights):
    def get(self, token: str) -> int | None:
        before = super().get("\t" + token)
        return super().get(token) if before is None else before or None


class _Entries:
    def __init__(self, entries: str, key_length: int) -> None:
        self.entries, self.key_length = entries, key_length

    def get(self, key: str, default: str) -> str:
        at = self.entries.find("|" + key) + 1
        if not at or len(key) != self.key_length:
            return default
        return self.entries[at + len(key) : self.entries.find("|", at + len(key) + 1)]


WEIGHTS: Any = _Weights()
TRAINED: Any = _Uncorrected() if CORRECTED else WEIGHTS
_plain_forms = _Entries(FOLDS, 1)
PAIRS = _Entries(COMPOSED, 2)
LOOK_ALIKES = [_Entries(twins, 1) for twins in TWINS]
TO_LATIN = LOOK_ALIKES[-1]


def folded(text: str) -> str:
    return _respelled(text, lambda char: char if char < "\x80" else _fold(char))


def kind(char: str) -> str:
    if char < "\x80":
        return "latin" if char.isalpha() else "gap"
    low, high = 0, len(KINDS)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if char < STARTS[middle] else (middle, high)
    if KINDS[low] == "!":
        raise _Pruned
    return KIND_NAMES[ord(KINDS[low]) - 35]


def _isascii(text: str) -> bool:
    return len(text.encode("utf-8", "surrogatepass")) == len(text)


def _translate(text: Any, table: Any, delete: bytes = b"") -> Any:
    if isinstance(text, str):
        return _respelled(text, lambda char: table.get(ord(char) if isinstance(table, dict) else char, char))
    return bytes(table[byte] for byte in text if byte not in delete)


# MicroPython keeps for good each character that comes from a loop over a string, an index or `chr`.
def _characters(text: str) -> Iterator[str]:
    return (text[at : at + 1] for at in range(len(text)))


def _chr(code: int) -> str:
    if code < 128:
        return "%c" % code  # noqa: UP031 (an export turns `chr` into this function)
    data, room = b"", 64
    while code >= room:
        data, code, room = bytes([128 | code & 63]) + data, code >> 6, room >> 1
    return (bytes([256 - 2 * room | code]) + data).decode()


def _respelled(text: str, spell: Callable[[str], str]) -> str:
    data = bytearray()
    for char in _characters(text):
        data.extend(spell(char).encode("utf-8", "surrogatepass"))
    return str(data, "utf-8", "surrogatepass")
