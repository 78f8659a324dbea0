"""Rebuild the built-in model, byte for byte: `python -m data.build_model`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from zlib import crc32

import tinyspam
from tinyspam.evaluation.splits import letters
from tinyspam.model import BUILT_IN
from tinyspam.text import rules

from . import corpora

MODEL = corpora.HERE.parent / "tinyspam" / "model" / BUILT_IN
WEIGHTS = 20_000  # What the budgets for start-up, memory and the zip application allow.
STEP = 32  # Coarser weights load and compress better.
CLASSIFIER = "svm:cost=0.6"  # Real messages differ from these, which calls for a smoother fit.
CUTOFFS = (0.25, 0.5)
MOST_PER_HOST = 25
_GIST_BYTES = 60

# The authors of uci put these in place of numbers and addresses, in ham alone.
_PLACEHOLDER = re.compile(r"(?:<|&lt;)(?:#|DECIMAL|TIME|URL|EMAIL)(?:>|&gt;)")
_HOST = re.compile(r"([\w-]+\.[a-z]{2,})/")


def gist(text: str) -> bytes:
    """What repeats and near-copies of a message share."""
    return letters(_PLACEHOLDER.sub(" ", text))[:_GIST_BYTES]


def public(without_ham_of: Collection[str] = ()) -> list[tuple[str, str]]:
    """The corpora that may ship as weights, without repeats, placeholders or a dominant campaign."""
    distinct: dict[bytes, tuple[str, str]] = {}
    for name, about in corpora.MANIFEST.items():
        for label, text in corpora.examples(name) if about["use"] == "model" else ():
            if not (label == "ham" and name in without_ham_of):
                text = _PLACEHOLDER.sub(" ", text).strip()
                distinct.setdefault(gist(text), (label, text))
    kept = []
    per_host: Counter[tuple[str, str]] = Counter()
    for label, text in sorted(distinct.values(), key=lambda row: (crc32(row[1].encode()), row)):
        if host := _HOST.search(text.lower()):
            per_host[label, host[1]] += 1
        if not host or per_host[label, host[1]] <= MOST_PER_HOST:
            kept.append((label, text))
    return kept


def build(without_ham_of: Collection[str] = ()) -> tinyspam.Model:
    own = [row for path in sorted((corpora.HERE / "messages").glob("*.tsv")) for row in tinyspam.read(path)]
    examples = own + public(without_ham_of)
    model = tinyspam.train(examples, "accurate", classifier=CLASSIFIER)
    _prune(model, [text for _, text in examples])
    model.cutoffs = CUTOFFS
    return tinyspam.Model.from_bytes(model.to_bytes())


def _prune(model: tinyspam.Model, texts: list[str]) -> None:
    """Keep the weights that moved the training messages' scores most."""
    trained = model.trained
    seen = Counter(token for text in texts for token in set(trained.pipeline.tokens(text)))
    usefulness = {token: abs(trained.weights.get(token, 0)) * count for token, count in seen.items()}
    for word, count in seen.items():
        if rules.is_word(word):
            # A part is only ever looked up for an unknown word, and those are like the rare ones.
            for part in rules.parts(word) if count <= 2 else ():
                usefulness[part] = usefulness.get(part, 0) + abs(trained.weights.get(part, 0))
    best = sorted(trained.weights, key=lambda token: (-usefulness.get(token, 0), token))[:WEIGHTS]
    trained.weights = {token: round(trained.weights[token] / STEP) * STEP for token in best}
    trained.counts = {token: pair for token, pair in model.counts().items() if token in trained.weights}
    trained.pruned = True


if __name__ == "__main__":
    build().save(MODEL)
