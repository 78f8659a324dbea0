"""Write tinyspam/text/unicode.txt from the Unicode 17 database of Python 3.15.

A change to that file changes tokens, so it needs a new revision of the `sms` tokenizer.
"""

from __future__ import annotations

import re
import sys
import unicodedata
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).parent.parent
UNICODE_VERSION = "17.0.0"

APOSTROPHES = "‘’‛′ʼʻ´"
# Not drawn, or drawn over a letter without changing it: fillers, selectors, strokes, rings and skin tones.
INVISIBLE = re.compile(
    "[\u034f\u0332-\u0338\u0640\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20d0-\u20f0\u3164\ufe00-\ufe0f\uffa0"
    "\U0001f3fb-\U0001f3ff\U000e0000-\U000e0fff]"
)
STYLED_NAME = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|LATIN SMALL LETTER SCRIPT"
    r"|(?:NEGATIVE )?(?:CIRCLED|SQUARED|PARENTHESIZED) LATIN (?:CAPITAL|SMALL) LETTER) ([A-Z])"
)
# Letters that NFKC and case folding would turn into something that nobody types.
OWN_FOLDS = {"İ": "i", "ɑ": "a", "ŀ": "l", "Ŀ": "l", "ŉ": "n"}
HANGUL_LETTERS = re.compile("[\u3131-\u318e]")  # Written alone, as in ㅋㅋ; NFKC would join them up.
SCRIPT_OF_PREFIX = {"CJK": "han", "IDEOGRAPHIC": "han", "HIRAGANA": "kana", "KATAKANA": "kana"}

# Each pair is a letter and the Latin one that it passes for. The first pair for a Latin letter leads back.
CYRILLIC_TWINS = "аa еe оo рp сc уy хx кk мm тt нh вb пn иu гr іi АA ВB ЕE КK МM НH ОO РP СC ТT УY ХX ІI"
GREEK_TWINS = "αa εe ιi κk νv οo ρp τt υu χx ηn γy ωw ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX"
ONE_WAY_TWINS = (
    "ѕs ЅS јj ЈJ ԁd ԛq ԚQ ԝw ԜW һh ҺH ӏl ӀI ѵv ѴV үy ҮY ғf ьb ԌG ϲc ϹC ϳj օo սu ոn հh ցg զq ՕO ՍU ՏS ԼL"
)


def kind(char: str) -> str:
    """The script of a letter or mark; otherwise "symbol", "invisible" or "gap"."""
    code, category = ord(char), unicodedata.category(char)
    if category == "Cf" or INVISIBLE.match(char):
        return "invisible"
    if 0x20000 <= code < 0x40000:
        return "han"
    if 0x1F000 <= code < 0x1FB00 or category in ("Sc", "So", "Sm", "Co"):  # With room for emoji to come.
        return "symbol"
    if category[0] not in "LM" and char != "〇":
        return "gap"
    if code < 0x370 or 0x1AB0 <= code < 0x1B00 or 0x1D00 <= code < 0x1F00:
        return "latin"
    prefix = re.split("[ -]", unicodedata.name(char, "OTHER").removeprefix("COMBINING "))[0]
    return SCRIPT_OF_PREFIX.get(prefix, prefix.lower()) if code < 0x10000 else "other"


def fold(char: str) -> str:
    """The plain form of a character. ASCII keeps its case, which the shapes of words need."""
    if char in APOSTROPHES:
        return "'"
    if char in OWN_FOLDS:
        return OWN_FOLDS[char]
    if unicodedata.digit(char, None) is not None:
        return str(unicodedata.digit(char))
    if styled := STYLED_NAME.fullmatch(unicodedata.name(char, "")):
        return styled[1] if "CAPITAL LETTER" in styled[0] else styled[1].lower()
    if kind(char) == "invisible" or HANGUL_LETTERS.match(char):
        return char
    plain = unicodedata.normalize("NFKC", char)
    if len(plain) > 4 or (len(plain) > 1 and unicodedata.category(char)[0] == "S"):
        return char
    if plain.isascii():
        return plain
    return unicodedata.normalize("NFC", plain.casefold())


def main() -> None:
    if unicodedata.unidata_version != UNICODE_VERSION:
        sys.exit(f"this Python has Unicode {unicodedata.unidata_version}, not {UNICODE_VERSION}")
    characters = [chr(code) for code in range(0x80, 0x110000)]
    folds = {char: plain for char in characters if (plain := fold(char)) != char}
    # Folded and unassigned characters take the kind before them, which makes for far fewer ranges.
    kinds = [
        (char, kind(char))
        for char in characters
        if char not in folds and (unicodedata.category(char) != "Cn" or ord(char) >= 0x1F000)
    ]
    ranges = [f"{ord(next(run)[0]):x}:{name}" for name, run in groupby(kinds, key=lambda pair: pair[1])]
    pairs = ["I\u0307i"]
    for char in characters:
        parts = unicodedata.decomposition(char).split()
        if len(parts) == 2 and parts[0][0] != "<" and char not in folds and kind(char) != "symbol":
            pair = "".join(chr(int(part, 16)) for part in parts)
            if unicodedata.normalize("NFC", pair) == char:
                pairs.append(pair + char)
                if pair[0].isascii():  # Folding leaves its case alone.
                    pairs.append(pair[0].upper() + pair[1] + char)
    lines = [
        " ".join(ranges),
        "\t" + "\t".join(char + plain for char, plain in folds.items()) + "\t",
        " ".join(pairs),
        CYRILLIC_TWINS,
        GREEK_TWINS,
        ONE_WAY_TWINS,
    ]
    (ROOT / "tinyspam/text/unicode.txt").write_bytes("\n".join(lines).encode())


if __name__ == "__main__":
    main()
