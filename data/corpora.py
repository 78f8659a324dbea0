"""The public corpora of corpora.json, by name.

A corpus's `use` is "model" if weights trained on it may ship, and "test" if not. One marked "measure" is an
extract of unknown licence: it has no address, and nothing that ships is trained on it.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
MANIFEST: dict[str, dict[str, Any]] = json.loads((HERE / "corpora.json").read_text(encoding="utf-8"))


def location(folder: str | os.PathLike[str] | None = None) -> Path:
    """The folder given, or else the one in TINYSPAM_CORPORA, or else corpora/ in the checkout."""
    return Path(folder or os.environ.get("TINYSPAM_CORPORA") or HERE.parent / "corpora")


def examples(name: str, folder: str | os.PathLike[str] | None = None) -> list[tuple[str, str]]:
    """All `(label, text)` pairs of one corpus, in the order of its files."""
    # Imported here so that fetch.py runs where tinyspam is not installed.
    from tinyspam.corpus import read
    from tinyspam.errors import CorpusError

    if name not in MANIFEST:
        raise CorpusError(f"no corpus {name!r}; there are {', '.join(MANIFEST)}.")
    corpus = MANIFEST[name]
    found: list[tuple[str, str]] = []
    for file, about in corpus["files"].items():
        path = location(folder) / name / file
        if not path.exists():
            advice = (
                "Run python -m data.fetch." if corpus["address"] else "This extract cannot be downloaded."
            )
            raise CorpusError(f"{path} is missing. {advice}")
        if about.get("examples", True):
            found += read(path, label=about.get("label"), **corpus["options"])
    return found
