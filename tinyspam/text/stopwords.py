"""Words that hold an English sentence together and say little of its subject."""

from __future__ import annotations

_DETERMINERS = "a an the this that these those all any both each either every neither other some such"
_PRONOUNS = """
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
"""
_QUESTION_WORDS = "how what when where which who whom whose why"
_AUXILIARIES = """
    be am is are was were been being have has had having do does did doing
    can could may might must shall should will would
"""
_PREPOSITIONS = """
    about above after against among at before below between by down during for from in into
    of off on onto out over through to towards under until up upon with within without
"""
_CONJUNCTIONS = "although and as because but if nor or since so than though unless whether while yet"
_ADVERBS = "again also here just more most no not only quite rather then there too very"


def english() -> frozenset[str]:
    """The closed classes of English words, in lower case. Drop them before stemming, which changes them.

    Lists made for tokenizers that split "won't" hold "won", one of the surest signs of spam. This one
    holds no such pieces.

    >>> [word for word in ["you", "have", "won", "a", "prize"] if word not in english()]
    ['won', 'prize']
    """
    classes = _DETERMINERS, _PRONOUNS, _QUESTION_WORDS, _AUXILIARIES, _PREPOSITIONS, _CONJUNCTIONS, _ADVERBS
    return frozenset(word for words in classes for word in words.split())
