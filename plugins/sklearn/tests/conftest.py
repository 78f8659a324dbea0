import random

import pytest

SHARED = "you your now to the for today please here new"
WORDS = {
    False: f"home dinner later sorry mum meet tomorrow lunch call {SHARED}".split(),
    True: f"win prize claim cash free urgent offer reply call {SHARED}".split(),
}
RARE = [first + second + "zz" for first in "bcdfghjklmnp" for second in "aeiourstvw"]


@pytest.fixture(scope="session")
def labelled():
    """Seeded documents whose classes overlap, and which of them are spam."""
    draw = random.Random(0)
    spam = [draw.random() < 0.3 for _ in range(240)]
    return [draw.choices(WORDS[each], k=draw.randint(2, 8)) + draw.sample(RARE, 1) for each in spam], spam
