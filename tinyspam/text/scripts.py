"""The `sms` tokenizer's rules for text beyond ASCII.

Exported modules run this file on MicroPython, so it keeps to what that has, plus `translate` and `isascii`.
"""

from __future__ import annotations

from .tables import COMBINING, FOLDS, HIDDEN, LOOK_ALIKES, PIECE_LENGTHS, SCRIPTS, STYLED, TO_LATIN, compose

# From the first byte of each character in UTF-8: Latin, Greek, Cyrillic (or Armenian), or something else.
_ALPHABETS = b" " * 65 + (b"l" * 26 + b" " * 6) * 2 + b" " * 76 + b"g" * 3 + b"c" * 7 + b" " * 41
_LATER_BYTES = bytes(range(128, 192))
_ONLY_ASCII = bytes(range(128)) + b" " * 128
_NO_ASCII = b" " * 128 + bytes(range(128, 256))


def fold(text: str) -> tuple[str, bool]:
    """`text` with one form for each letter, and whether it was in disguise."""
    plain = text.translate(FOLDS)
    disguised = STYLED in plain
    if HIDDEN in plain:
        # Invisible characters have honest uses, but not in front of a Latin letter inside a text.
        disguised = disguised or any("A" <= part[:1] <= "z" for part in plain.strip(HIDDEN).split(HIDDEN)[1:])
    plain = _without_flags(plain)
    if _is_mixed(plain):
        return _without_flags(_unmix(text).translate(FOLDS)), True
    return plain, disguised


def split(words: str) -> list[str]:
    """Words between spaces; those of a script that has none become overlapping pieces."""
    tokens = []
    unspaced = []
    for word in words.split():
        if word.isascii() or SCRIPTS[ord(max(word))] not in PIECE_LENGTHS:
            tokens.append(word)
        else:
            unspaced.append(word)
    if unspaced:
        data = " ".join(unspaced).encode()
        tokens += data.translate(_ONLY_ASCII).decode().split()
        for run in data.translate(_NO_ASCII).decode().split():
            length = PIECE_LENGTHS.get(SCRIPTS[ord(run[0])], 2)
            run = "_" + run + "_"
            tokens += [run[start : start + length] for start in range(len(run) - length + 1)]
    return tokens


def script(token: str) -> str:
    """The script of a word or piece; "symbol" or "gap" for other tokens."""
    return "gap" if token[0] == "<" else SCRIPTS[ord(max(token))]


def among(text: str) -> set[str]:
    """The scripts of the characters of `text`."""
    return set(map(SCRIPTS.__getitem__, map(ord, text)))


def _without_flags(text: str) -> str:
    text = text.replace(STYLED, "").replace(HIDDEN, "")
    if COMBINING not in text:
        return text
    done = []
    last = ""
    for part in text.split(COMBINING):
        if part:
            part = compose(last + part[0]) + part[1:]
            done.append(part[:-1])
            last = part[-1]
    return "".join(done) + last


def _alphabets(text: str) -> str:
    return text.encode().translate(_ALPHABETS, _LATER_BYTES).decode()


def _is_mixed(text: str) -> bool:
    found = _alphabets(text)
    return ("c" in found or "g" in found) and any(
        pair in found for pair in ("lc", "cl", "lg", "gl", "cg", "gc")
    )


def _in_one_alphabet(text: str) -> bool:
    return len(set(_alphabets(text.translate(FOLDS)).replace(" ", ""))) < 2


def _unmix(text: str) -> str:
    """Respell each word of mixed alphabets in the one alphabet that it can be written in."""
    latin = text.translate(TO_LATIN)
    if _in_one_alphabet(latin):  # Nothing is really Greek or Cyrillic, not even words of look-alikes alone.
        return latin
    words = []
    for word in text.replace("\n", " ").split(" "):
        if _is_mixed(_without_flags(word.translate(FOLDS))):
            for twins in LOOK_ALIKES:
                if _in_one_alphabet(word.translate(twins)):
                    word = word.translate(twins)
                    break
        words.append(word)
    return " ".join(words)
