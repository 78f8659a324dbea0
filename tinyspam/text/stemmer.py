"""A small English stemmer, so that "claim", "claims" and "claimed" count as one word."""

from __future__ import annotations

import re
from functools import lru_cache

_LONGEST_WORD = 30

# Suffix: (its replacement, the syllables that must be left).
_SUFFIXES = {
    **dict.fromkeys(("ful", "ness"), ("", 1)),
    **dict.fromkeys(("abl", "al", "anc", "ant", "at", "ation", "ator", "ement", "enc"), ("", 2)),
    **dict.fromkeys(("ent", "er", "ibl", "ic", "ical", "iti", "iv", "iz", "ment", "ous"), ("", 2)),
    "sion": ("s", 2),
    "tion": ("t", 2),
}
_LONGEST_FIRST = tuple(sorted(_SUFFIXES, key=len, reverse=True))

_PLURAL = re.compile(r"[aeiouy].*[^su]s$")
_TENSE = re.compile(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)")
_DOUBLED = re.compile(r"..([bdfgmnprt])\1$")
_ADVERB = re.compile(r"[aeiouy].*(?:[cdeghkmnrst]|al|ful)ly$")
_SHORT = re.compile(r"[^aeiou]*[aeiouy][^aeiouwxy]")
_SYLLABLE = re.compile(r"[aeiouy][^aeiouy]")


class SuffixStemmer:
    """Cut the common endings off a lower-case English word. The stem need not be a word itself.

    1. A plural: "claims" to "claim".
    2. "ed" or "ing", mending what is left: "winning" to "win", "hoping" to "hope".
    3. "ly": "urgently" to "urgent".
    4. A last "y" becomes "i" and a silent "e" goes, so that "reply" meets "replies".
    5. One suffix such as "ness" or "ation", if enough of the word is left: "information" to "inform".

    Any other token, such as a number or a word of another script, stays as it is.

    >>> list(map(SuffixStemmer(), ["prizes", "winning", "reply", "replied", "news24"]))
    ['prize', 'win', 'repli', 'repli', 'news24']
    """

    def __call__(self, token: str) -> str:
        # The length is checked here so that the cache is bounded in bytes as well as in words.
        return _stem(token) if 3 < len(token) <= _LONGEST_WORD else token


@lru_cache(maxsize=32_768)
def _stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return word
    if _PLURAL.search(word):
        word = word[:-1]
    tense = _TENSE.fullmatch(word)
    if tense:
        word = _mend(tense[1])
    if _ADVERB.search(word):
        word = word[:-2]
    return _cut_suffix(_level_last_letter(word))


def _mend(stem: str) -> str:
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _SHORT.fullmatch(stem) else stem


def _level_last_letter(word: str) -> str:
    rest = word[:-1]
    if word.endswith("y") and len(rest) > 1 and rest[-1] not in "aeiou":
        return rest + "i"
    # The "e" of a short word stays: it is all that tells "hope" from "hop".
    if word.endswith("e") and (_SYLLABLE.search(rest) or rest.endswith("i")) and not _SHORT.fullmatch(rest):
        return rest
    return word


def _cut_suffix(word: str) -> str:
    for suffix in filter(word.endswith, _LONGEST_FIRST):
        replacement, syllables = _SUFFIXES[suffix]
        stem = word[: -len(suffix)] + replacement
        if len(_SYLLABLE.findall(stem)) >= syllables:
            return stem
    return word
