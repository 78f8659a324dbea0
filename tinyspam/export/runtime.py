"""What an exported module adds to the tokenizer's rules, in the Python that MicroPython has.

It judges as `SmsScorer.judge` does, but in whole millionths of log-odds, so that no float decides a verdict.
The definitions here replace those of the same name in text/tables.py.
"""

from __future__ import annotations

from binascii import crc32, hexlify
from hashlib import sha256

from ..limits import MESSAGE_CHARACTERS
from ..text.rules import LINK, SPACED, analyse, is_word, pairs, parts, spammiest, unglue
from ..text.scripts import script
from ..text.tables import _fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

UNIT = 1000000

# Each export gives these their values.
CONTEXT = SUBWORDS = ROUNDED = READS_UNKNOWN_SCRIPTS = False
GAIN = BIAS = PER_LENGTH = INTERCEPT = LONGEST = 0
HAM_BELOW = SPAM_FROM = MOST_HAM = MOST_UNSURE = 0
STRONG = LEAST_STRONG_WORDS = PART_HANDICAP = PIECES_HANDICAP = SURE = 0
WIDTH = LEVELS = CHECKS = 0
SEEDS = SLOTS = b""
SPELLED = STARTS = KINDS = FOLDS = COMPOSED = CORRECTED = BLANKS = ""
KIND_NAMES = SCRIPTS = ("",)


def classify(text: str) -> tuple[str, float]:
    if not isinstance(text, str):
        raise TypeError("a message is a str")
    if len(text) > MESSAGE_CHARACTERS:
        raise ValueError("the message is too long")
    try:
        score = _judge(text)
    except UnicodeError:
        score = None
    if CORRECTED:
        score = _corrected(text, score)
    if score is None:
        label, score = "unsure", HAM_BELOW
    else:
        label = "ham" if score < HAM_BELOW else "unsure" if score < SPAM_FROM else "spam"
    return label, 1 / (1 + 2.718281828 ** min(-score / UNIT, 40))


def _judge(text: str) -> int | None:
    words, markers, shapes = analyse(text, CONTEXT)
    glued = SPACED in markers and unglue(words, WEIGHTS)
    weights = {word: WEIGHTS.get(word) for word in set(words)}
    known = {word: weight for word, weight in weights.items() if weight is not None}
    total, length = sum(known.values()) + _total(markers), len(weights)
    if SUBWORDS:
        total += sum(_total(parts(word)) for word in weights if word not in known and is_word(word))
    if CONTEXT:
        more = {token for token in pairs(words) + shapes.split() if token not in weights}
        total += _total(more)
        length += len(more)
    link = [LINK] if LINK in markers else []
    score = _log_odds(total, length + len(link))
    if length > LONGEST and score < SURE and sum(w >= STRONG for w in known.values()) >= LEAST_STRONG_WORDS:
        part = spammiest(words, known)
        tokens = set(part + link + pairs(part) if CONTEXT else part + link)
        handicap = PIECES_HANDICAP if words[-1][-1] == "_" else PART_HANDICAP
        score = max(score, _log_odds(_total(tokens), len(tokens)) - handicap)
    words += link
    if READS_UNKNOWN_SCRIPTS and _in_unknown_script(words, known):
        return min(max(score, HAM_BELOW), MOST_UNSURE)
    evidence = known or (link and LINK in WEIGHTS)
    if glued and HAM_BELOW < SPAM_FROM and (score < HAM_BELOW or not evidence):
        return HAM_BELOW
    if not evidence:
        return min(score, MOST_HAM)
    # A hash can match by chance, so spam needs a word that is known for certain.
    if score > MOST_UNSURE and not any(" " + word + " " in SPELLED for word in words):
        return MOST_UNSURE
    return score


def _total(tokens: Collection[str]) -> int:
    return sum(WEIGHTS.get(token) or 0 for token in tokens)


def _log_odds(total: int, length: int) -> int:
    square = max(1, min(length, LONGEST)) * UNIT * UNIT
    root = 32 * UNIT
    while root * root > square:
        root = (root + square // root) // 2
    return (GAIN * total + BIAS) // root + PER_LENGTH * root // UNIT + INTERCEPT


def _in_unknown_script(words: list[str], known: Collection[str]) -> bool:
    def foreign(word: str) -> bool:
        return word not in known and (script(word) or SCRIPTS[0]) not in SCRIPTS

    if not any(map(foreign, words[:: -(len(words) // 5 + 1)])):
        return False
    return sum(map(foreign, set(words))) > sum(bool(script(word)) for word in known)


def _corrected(text: str, score: int | None) -> int | None:
    # MicroPython's `strip` takes bytes off, not characters.
    inner = [at for at, char in enumerate(text) if char not in BLANKS] or [0, -1]
    data = text[inner[0] : inner[-1] + 1].encode("utf-8", "surrogatepass")
    at = CORRECTED.find(hexlify(sha256(data).digest()[:10]).decode())
    if at < 0:
        return score
    return max(score or 0, SPAM_FROM, 0) if CORRECTED[at - 1] == "+" else min(score or 0, MOST_HAM)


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


class _Entries:
    def __init__(self, entries: str, key_length: int) -> None:
        self.entries, self.key_length = entries, key_length

    def get(self, key: str, default: str) -> str:
        at = self.entries.find("|" + key) + 1
        if not at or len(key) != self.key_length:
            return default
        return self.entries[at + len(key) : self.entries.find("|", at + len(key) + 1)]


WEIGHTS: Any = _Weights()
_plain_forms = _Entries(FOLDS, 1)
PAIRS = _Entries(COMPOSED, 2)


def folded(text: str) -> str:
    return "".join([char if char < "\x80" else _fold(char) for char in text])


def kind(char: str) -> str:
    if char < "\x80":
        return "latin" if char.isalpha() else "gap"
    low, high = 0, len(KINDS)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if char < STARTS[middle] else (middle, high)
    if KINDS[low] == "!":
        raise UnicodeError("pruned")
    return KIND_NAMES[ord(KINDS[low]) - 35]


def _isascii(text: str) -> bool:
    return not text or max(text) < "\x80"


def _translate(text: Any, table: Any, delete: bytes = b"") -> Any:
    if isinstance(text, str):
        return "".join([table.get(ord(char), char) for char in text])
    return bytes(table[byte] for byte in text if byte not in delete)
