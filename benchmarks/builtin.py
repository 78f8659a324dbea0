"""The built-in model, on real messages from sources that it was not trained on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

import tinyspam
from data import build_model, corpora

from . import peers
from .common import table

_THAI = re.compile("[\u0e00-\u0e7f]")
_CODE_OR_BANK = re.compile(r"\b(code|otp|password|pin|bank|a/c|debited|credited|card)\b", re.IGNORECASE)
_SERVICE_SOURCES = ("smishx", "thai")


def _outside(known: set[bytes], label: str, *sources: str) -> list[str]:
    """The messages of one label, but for near-copies of those known."""
    rows = (row for source in sources for row in corpora.examples(source))
    return [text for its, text in rows if its == label and build_model.gist(text) not in known]


def _measure() -> Iterator[Sequence[object]]:
    shipped, without_service = tinyspam.load(), build_model.build(without_ham_of=_SERVICE_SOURCES)
    known = {build_model.gist(text) for _, text in build_model.public()}
    rest = {build_model.gist(text) for _, text in build_model.public(without_ham_of=_SERVICE_SOURCES)}
    distinct = {build_model.gist(text): text for text in _outside(rest, "ham", *_SERVICE_SOURCES)}
    service = [text for text in distinct.values() if not _THAI.search(text)]
    codes = list(filter(_CODE_OR_BANK.search, service))

    training = corpora.examples("uci") + corpora.examples("smishx")
    held_back = corpora.examples("uci") + [row for row in corpora.examples("smishx") if row[0] == "spam"]
    on_all = shipped, peers.sklearn_nb(training), peers.sklearn_svm(training)
    on_less = without_service, peers.sklearn_nb(held_back), peers.sklearn_svm(held_back)
    for name, messages, (model, *others) in (
        ("Scams (smishtank)", _outside(known, "spam", "smishtank"), on_all),
        ("Personal texts (nus)", _outside(known, "ham", "nus"), on_all),
        ("Login codes and bank alerts", codes, on_less),
        ("Other service texts", [text for text in service if text not in codes], on_less),
        ("Chinese ham", _outside(known, "ham", "chinese"), on_all),
    ):
        for side, half in (1, "report"), (0, "tuning"):
            part = [text for text in messages if crc32(text.encode()) % 2 == side]
            labels = [verdict.label for verdict in model.classify_many(part)]
            counts = [labels.count("spam"), labels.count("unsure")]
            counts += [list(other.predict(part)).count("spam") for other in others]
            yield name, half, len(part), *(f"{count / len(part):.2%}" for count in counts)


def main() -> None:
    header = ["Messages", "Half", "Count", "`spam`", "`unsure`", "sklearn NB: spam", "sklearn char SVM: spam"]
    table("The built-in model", header, _measure())
