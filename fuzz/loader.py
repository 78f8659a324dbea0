"""Fuzz the model loader: a file gives a model that works, or a TinyspamError.

python fuzz/loader.py -max_total_time=600

Each input is tried as it is, and under a right checksum, which chance would never find.
"""

from __future__ import annotations

import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import atheris

with atheris.instrument_imports(include=["tinyspam"]):
    import tinyspam
    from tinyspam.model import merging  # noqa: F401 (else imported late, uninstrumented)
    from tinyspam.model.recipe import PRESETS
    from tinyspam.vectors import keywords, tfidf  # noqa: F401

ROWS = [("ham", "see you"), ("spam", "win cash")]
TEXTS = ["win cash", "see you 中", "w i n c a s h", ""]


def try_one(data: bytes) -> None:
    for content in data, b"tinyspam-model 1 %d %08x\n" % (len(data), crc32(data)) + data:
        with suppress(tinyspam.TinyspamError):
            model = tinyspam.Model.from_bytes(content)
            assert all(0 <= probability <= 1 for probability in model.score_many(TEXTS))
            model.info()
            model.explain(TEXTS[0])
            model.learn("ham", TEXTS[0])
            model.to_bytes()
            model.merge(model).score_many(TEXTS)


def main() -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as seeds:
        for number, recipe in enumerate(
            [*({"preset": preset} for preset in PRESETS), {"vectorizer": "tfidf"}]
        ):
            model = tinyspam.train(ROWS, **recipe)
            model.learn("spam", TEXTS[0])
            Path(seeds, str(number)).write_bytes(model.to_bytes().partition(b"\n")[2])
        atheris.Setup([*sys.argv, seeds], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
