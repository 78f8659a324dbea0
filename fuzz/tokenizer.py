"""Fuzz the tokenizers and scoring: any text gets the same finite probability by every road.

python fuzz/tokenizer.py -max_total_time=600
"""

from __future__ import annotations

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tinyspam"]):
    import tinyspam
    from tinyspam.model.recipe import PRESETS
    from tinyspam.text import classic, scripts, stemmer  # noqa: F401 (else imported late, uninstrumented)

SAMPLE = list(tinyspam.read(Path(__file__).parent.parent / "data" / "sample.csv"))
MODELS = [tinyspam.train(SAMPLE, preset) for preset in PRESETS]
# Chance seldom spells UTF-8, so a byte that is not ASCII stands for one of these.
PIECES = [
    *"éеοщ中がั\u0301\u0306\u1100\u1161\u11a8ｆ𝐞\u200b\u2060\u2063\u2064😀£’\ud800",
    "&#",
    "&amp;",
    "free ",
    "a b c ",
]


def try_one(data: bytes) -> None:
    texts = [data.decode(errors="surrogateescape")]
    texts.append("".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data))
    for model in MODELS:
        pipeline = model.trained.pipeline
        for text, tokens, probability in zip(texts, pipeline.tokens_many(texts), model.score_many(texts)):
            assert sorted(tokens) == sorted(pipeline.tokens(text))
            assert all(token and "\t" not in token and "\n" not in token for token in tokens)
            assert 0 <= probability <= 1
            assert probability == model.score(text) == model.scorer.judge(text)[0]


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
