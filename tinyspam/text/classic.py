"""The tokenizers of the two textbook methods. Both know only the letters a to z."""

from __future__ import annotations

import re

_IRREGULAR = {
    "can't": "can not",
    "cannot": "can not",
    "couldn't": "can not",
    "ain't": "are not",
    "aren't": "are not",
    "didn't": "do not",
    "doesn't": "do not",
    "don't": "do not",
    "hadn't": "have not",
    "hasn't": "have not",
    "won't": "will not",
    "shan't": "shall not",
}
_ENDINGS = {
    "n't": " not",
    "'s": "",
    "'ve": " have",
    "'m": " am",
    "'re": " are",
    "'d": " will",
    "'ll": " will",
}
_EXPANSIONS = {**_IRREGULAR, **_ENDINGS}

# The leftmost match wins, so a whole word such as "won't" comes before its ending.
_CONTRACTION = re.compile(
    rf"(?:(?<![a-z])(?:{'|'.join(_IRREGULAR)})|(?<=[a-z0-9])(?:{'|'.join(_ENDINGS)}))(?![a-z])"
)
# Some copies of the SMS Spam Collection hold U+FFFD, once or several times, for an apostrophe.
_APOSTROPHE = re.compile("\ufffd+|[\u2018\u2019\u02bc]")
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))


class ClassicTokenizer:
    """Lower-case the text, expand its contractions, and keep the runs of the letters a to z.

    >>> ClassicTokenizer()("I won't reply 'STOP' to 80488, it's Mum's number")
    ['i', 'will', 'not', 'reply', 'stop', 'to', 'it', 'mum', 'number']
    """

    revision = 1

    def __call__(self, text: str) -> list[str]:
        text = text.lower()
        if not text.isascii():
            text = _APOSTROPHE.sub("'", text)
        if "'" in text or "cannot" in text:
            text = _CONTRACTION.sub(lambda match: _EXPANSIONS[match[0]], text)
        # Faster than a regular expression for the same runs.
        return text.encode("ascii", "replace").translate(_LETTERS_ONLY).decode().split()


class LettersTokenizer:
    """The runs of at least `min_length` ASCII letters, lower-cased.

    >>> LettersTokenizer()("Txt WIN to www.example.com")
    ['txt', 'win', 'www', 'example', 'com']
    """

    revision = 1

    def __init__(self, min_length: int = 3) -> None:
        if type(min_length) is not int or not 1 <= min_length <= 100:
            raise ValueError(f"min_length must be a whole number from 1 to 100, not {min_length!r}")
        self._word = re.compile(f"[a-z]{{{min_length},}}")

    def __call__(self, text: str) -> list[str]:
        if not text.isascii():  # Lower-casing would turn a few other letters into ASCII ones.
            text = text.encode("ascii", "replace").decode()
        return self._word.findall(text.lower())
