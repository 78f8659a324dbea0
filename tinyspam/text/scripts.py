"""The `sms` tokenizer's rules for text beyond ASCII.

Exported modules run this file on MicroPython, so it keeps to what that has, plus `translate` and `isascii`.
"""

from __future__ import annotations

from .tables import COMBINING, HIDDEN, LOOK_ALIKES, PIECE_LENGTHS, STYLED, TO_LATIN, compose, folded, kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

# From the first byte of each character in UTF-8: Latin, Greek, Cyrillic (or Armenian), or something else.
_ALPHABETS = b" " * 65 + (b"l" * 26 + b" " * 6) * 2 + b" " * 76 + b"g" * 3 + b"c" * 7 + b" " * 41
_UNCOUNTED = bytes(range(128, 192)) + b"\xc2\xe2\xef"  # Later bytes, and the first of invisible characters.
_OF_LINKS = ("http", "https", "www", "com", "net", "org", "bit", "ly")
_ASCII = bytes(range(128)).decode()
_NO_ASCII = b" " * 128 + bytes(range(128, 256))


def fold(text: str) -> tuple[str, bool]:
    """`text` with one form for each letter, and whether it was in disguise."""
    plain = folded(text)
    disguised = STYLED in plain
    if HIDDEN in plain:
        # Invisible characters have honest uses, but not between two Latin letters.
        parts = [part for part in plain.split(HIDDEN) if part]
        disguised = disguised or any(
            "A" <= before[-1] <= "z" and "A" <= part[0] <= "z" for before, part in zip(parts, parts[1:])
        )
    plain = _without_flags(plain)
    if _is_mixed(plain):
        unmixed = _without_flags(folded(_unmix(text)))
        return unmixed, disguised or unmixed != plain
    return plain, disguised


def split(words: str) -> list[str]:
    """Words between spaces. Those of a script that has none become overlapping pieces, which come last."""
    spaced = []
    unspaced: dict[int, list[str]] = {}
    start = 0
    for run in words.encode().translate(_NO_ASCII).decode().split():
        length = run > "\u0e00" and PIECE_LENGTHS.get(kind(run[0]))
        if length:
            end = words.find(run, start)
            spaced.append(words[start:end])
            start = end + len(run)
            unspaced.setdefault(length, []).append(run)
    tokens = (" ".join(spaced) + " " + words[start:]).split()
    for length in sorted(unspaced):
        run = "_" + "_".join(unspaced[length]) + "_"
        tokens += [run[start : start + length] for start in range(len(run) - length + 1)]
    return tokens


def script(word: str) -> str | None:
    """The script of a word or a piece; none for a number, a symbol or a marker."""
    name = kind(word.strip(_ASCII)[:1] or word[0])
    return None if name in ("gap", "symbol") else name


def familiar(words: list[str], known: Container[str], scripts: Container[str]) -> list[str] | None:
    """The known words, if the words of other scripts than `scripts` outnumber them.

    Unknown words of a known script count on neither side, or padding with them would decide this.
    Nor do numbers, or the short words that links in every language are made of.
    """
    distinct = set(words)
    kinds = [kind(word[-1]) for word in distinct if word not in known]
    foreign = len([name for name in kinds if name not in scripts and name not in ("gap", "symbol")])
    if not foreign:
        return None
    found = [word for word in distinct if word in known and script(word) and word not in _OF_LINKS]
    return found if foreign > len(found) else None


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
    return text.encode("utf-8", "ignore").translate(_ALPHABETS, _UNCOUNTED).decode()


def _is_mixed(text: str) -> bool:
    found = _alphabets(text)
    if "c" in found and ("lc" in found or "cl" in found):
        return True
    return "g" in found and any(pair in found for pair in ("lg", "gl", "cg", "gc"))


def _in_one_alphabet(text: str) -> bool:
    found = _alphabets(text)
    return ("l" in found) + ("c" in found) + ("g" in found) < 2


def _unmix(text: str) -> str:
    """Respell each word of mixed alphabets in the one alphabet that it can be written in."""
    found = _alphabets(text)
    if 3 * found.count("l") > found.count("c") + found.count("g"):
        latin = text.translate(TO_LATIN)
        if _in_one_alphabet(
            latin
        ):  # Nothing is really Greek or Cyrillic, not even words of look-alikes alone.
            return latin
    words = text.replace("\n", " ").split(" ")
    for at, word in enumerate(words):
        if _is_mixed(word):
            for twins in LOOK_ALIKES:
                respelled = word.translate(twins)
                if _in_one_alphabet(respelled):
                    words[at] = respelled
                    break
    return " ".join(words)
