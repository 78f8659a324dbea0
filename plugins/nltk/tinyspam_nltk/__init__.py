"""NLTK's tweet tokenizer, stemmers and stop words as tinyspam stages."""

from __future__ import annotations

import re
from functools import lru_cache

from nltk.corpus import stopwords
from nltk.stem import PorterStemmer, SnowballStemmer, StemmerI
from nltk.tokenize import TweetTokenizer

from tinyspam.errors import PluginError

_LONGEST_WORD = 40
# Before NLTK 3.10 the tweet tokenizer can take more than linear time, so it gets a long text in pieces.
_PIECE = re.compile(r"\S.{0,499}(?!\S)|\S{500}", re.DOTALL)


class Tweet:
    """NLTK's `TweetTokenizer`, which keeps emoticons, hashtags and links whole. It lower-cases by default."""

    revision = 1

    def __init__(self, preserve_case: bool = False, reduce_len: bool = False, strip_handles: bool = False):
        options = {"preserve_case": preserve_case, "reduce_len": reduce_len, "strip_handles": strip_handles}
        for name, value in options.items():
            if not isinstance(value, bool):
                raise ValueError(f"{name} must be true or false, not {value!r}")
        # A phone number kept whole, with its spaces and dashes, would end up in the model file.
        self._tokenizer = TweetTokenizer(match_phone_numbers=False, **options)

    def __call__(self, text: str) -> list[str]:
        return [token for piece in _PIECE.findall(text) for token in self._tokenizer.tokenize(piece)]


class _Stemmer:
    _stemmer: StemmerI

    def __call__(self, token: str) -> str:
        return _stem(self._stemmer, token) if len(token) <= _LONGEST_WORD else token


class Snowball(_Stemmer):
    """The Snowball stemmer for `language`."""

    def __init__(self, language: str = "english") -> None:
        if language not in SnowballStemmer.languages:
            raise ValueError(
                f"language must be one of {', '.join(SnowballStemmer.languages)}, not {language!r}"
            )
        self._stemmer = SnowballStemmer(language)


class Porter(_Stemmer):
    """Porter's stemmer for English. `mode` is NLTK_EXTENSIONS, MARTIN_EXTENSIONS or ORIGINAL_ALGORITHM."""

    def __init__(self, mode: str = "NLTK_EXTENSIONS") -> None:
        self._stemmer = PorterStemmer(mode)


@lru_cache(maxsize=32_768)
def _stem(stemmer: StemmerI, token: str) -> str:
    return stemmer.stem(token) or token


def english() -> frozenset[str]:
    """NLTK's English stop words. A model stores them, so only training needs NLTK's data."""
    try:
        return frozenset(stopwords.words("english"))
    except (LookupError, OSError) as error:
        raise PluginError(
            "NLTK's stop words are missing, or in files that other accounts can write, which NLTK refuses. "
            "Fetch them with: python -m nltk.downloader stopwords"
        ) from error
