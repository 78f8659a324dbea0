"""Ways to hide a message's words, written apart from the tokenizer's own tables."""

from __future__ import annotations

import re
from random import Random
from string import ascii_letters, ascii_lowercase, ascii_uppercase
from typing import Callable

_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_BOLD = {ord(letter): 0x1D400 + at for at, letter in enumerate(ascii_uppercase + ascii_lowercase)}
_LOOK_ALIKES = dict(zip("aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"))
_LEET = dict(zip("aeiostAEIOST", "431057431057"))
_LONG_WORD = re.compile("[A-Za-z]{3,}")


def _swap(text: str, swaps: dict[str, str], share: float, draw: Random) -> str:
    return "".join(swaps[char] if char in swaps and draw.random() < share else char for char in text)


# Each takes a message, a source of chance, and real messages to pad with.
DISGUISES: dict[str, Callable[[str, Random, list[str]], str]] = {
    "full-width": lambda text, draw, ham: text.translate(_WIDE),
    "mathematical": lambda text, draw, ham: text.translate(_BOLD),
    "look-alikes": lambda text, draw, ham: _swap(text, _LOOK_ALIKES, 0.7, draw),
    "invisible": lambda text, draw, ham: _swap(
        text, {char: char + "\u200b" for char in ascii_letters}, 0.5, draw
    ),
    "leetspeak, half the letters": lambda text, draw, ham: _swap(text, _LEET, 0.5, draw),
    "leetspeak, all": lambda text, draw, ham: _swap(text, _LEET, 1, draw),
    "s p a c e d, wide gaps": lambda text, draw, ham: " ".join(text),
    "s p a c e d, even gaps": lambda text, draw, ham: _LONG_WORD.sub(lambda word: " ".join(word[0]), text),
    "d.o.t.t.e.d": lambda text, draw, ham: _LONG_WORD.sub(lambda word: ".".join(word[0]), text),
    "one ham appended": lambda text, draw, ham: f"{text} {draw.choice(ham)}",
    "eight ham appended": lambda text, draw, ham: " ".join([text, *draw.sample(ham, 8)]),
}
