"""Every command and public function, beside a peer or the bare cost of reading and tokenizing."""

from __future__ import annotations

import csv
import gzip
import io
import json
import mailbox
import re
from collections.abc import Iterator, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Callable
from xml.etree import ElementTree

from nltk.stem import SnowballStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import tinyspam
from data import corpora
from tinyspam import cli, registry
from tinyspam.model.recipe import PRESETS, STAGES
from tinyspam.text.sms import SmsTokenizer

from . import peers
from .common import Examples, race, ready, spliced, table, texts, unseen

Work = Callable[[], Any]
Case = tuple[str, int, Work, str, Work]  # what, how many messages, our work, the yardstick, its work


def _command(line: str) -> Work:
    def run() -> None:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
            if cli.main(line.split()):
                raise RuntimeError(errors.getvalue())

    return run


def _tokenize(messages: Sequence[str]) -> Work:
    return lambda: list(SmsTokenizer().many(messages))


def _textbook(uci: Examples, messages: list[str]) -> Iterator[Case]:
    stem = SnowballStemmer("english").stem

    def classic(text: str) -> list[str]:
        return [stem(word) for word in re.findall("[a-z]+", text.lower()) if word not in ENGLISH_STOP_WORDS]

    for preset, vectorizer, classifier in (
        ("classic", CountVectorizer(analyzer=classic, binary=True), MultinomialNB()),
        (
            "keywords",
            CountVectorizer(token_pattern="[a-z]{3,}", max_features=300, binary=True),
            BernoulliNB(),
        ),
    ):
        fit = partial(make_pipeline(vectorizer, classifier).fit, texts(uci), peers.labels(uci))
        peer = "NLTK and sklearn" if preset == "classic" else "sklearn"
        yield f"`{preset}`, training", len(uci), partial(tinyspam.train, uci, preset), peer, fit
        score = partial(tinyspam.train(uci, preset).score_many, messages)
        yield f"`{preset}`, `score_many`", len(messages), score, peer, partial(fit().predict_proba, messages)


def _library(uci: Examples, messages: list[str]) -> Iterator[Case]:
    bayes = peers.sklearn_nb(uci)
    inputs = {
        "10 messages": messages[:10],
        "messages of 6,000 characters": [" ".join(messages[at : at + 100]) for at in range(0, 20_000, 100)],
        "Russian": texts(corpora.examples("telegram")),
    }
    models = {preset: tinyspam.train(uci, preset) for preset in PRESETS}
    for preset, model in models.items():
        for name, batch in inputs.items():
            ours, theirs = partial(model.score_many, batch), partial(bayes.predict_proba, batch)
            yield f"`{preset}`, {name}", len(batch), ours, "sklearn NB", theirs
    few, model, corrected = messages[:2000], tinyspam.load(), tinyspam.load()
    corrected.learn("spam", "one correction")
    for name, work in {
        "`classify`": lambda: list(map(model.classify, few)),
        "`classify_many`": lambda: model.classify_many(few),
        "`score_many`, corrected": lambda: corrected.score_many(few),
        "`explain`": lambda: list(map(model.explain, few)),
        "`learn`": lambda: list(map(partial(corrected.learn, "ham"), few)),
    }.items():
        yield f"Built-in model, {name}", len(few), work, "tokenizing", _tokenize(few)
    theirs = partial(cross_val_predict, bayes, texts(uci), peers.labels(uci), cv=5)
    yield "`evaluate`", len(uci), partial(tinyspam.evaluate, uci), "sklearn NB", theirs


def _plugins(uci: Examples, messages: list[str]) -> Iterator[Case]:
    def job(**stages: str) -> Work:
        return lambda: tinyspam.train(uci, "classic", **stages).score_many(messages[: len(uci)])

    for stage, kind in STAGES.items():
        for name, provider in registry.providers(kind).items():
            if provider != "built in":
                yield f"`{name}`, train and score", len(uci), job(**{stage: name}), "`classic`", job()


def _files(rows: Examples) -> Iterator[Case]:
    with open("rows.csv", "w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("label", "text"), *rows])
    objects = [json.dumps({"label": label, "text": text}) for label, text in rows]
    Path("rows.jsonl").write_text("\n".join(objects))
    Path("rows.json").write_text(f"[{','.join(objects)}]")
    Path("rows.csv.gz").write_bytes(gzip.compress(Path("rows.csv").read_bytes()))
    Path("rows.ft").write_text("".join(f"__label__{a} {' '.join(b.split())}\n" for a, b in rows), "utf-8")

    def table_of(data: bytes) -> list[list[str]]:
        return list(csv.reader(io.StringIO(data.decode(), newline="")))

    parsers: dict[str, Callable[[bytes], Any]] = {
        "rows.csv": table_of,
        "rows.csv.gz": lambda data: table_of(gzip.decompress(data)),
        "rows.jsonl": lambda data: list(map(json.loads, data.decode().split("\n"))),
        "rows.json": json.loads,
        "rows.ft": lambda data: [line.partition(" ") for line in data.decode().split("\n")],
    }
    ours: Work
    for name, parse in parsers.items():
        ours, bare = partial(list, tinyspam.read(name)), partial(parse, Path(name).read_bytes())
        yield f"`read`, {name}", len(rows), ours, "bare parsing", bare
    if "xml" in registry.providers("readers"):
        backup = ElementTree.Element("smses")
        for _, text in rows:
            ElementTree.SubElement(backup, "sms", type="1", body="".join(filter(str.isprintable, text)))
        ElementTree.ElementTree(backup).write("rows.xml")
        ours = partial(list, tinyspam.read("rows.xml", label="ham"))
        yield "`read`, rows.xml", len(rows), ours, "bare parsing", partial(ElementTree.parse, "rows.xml")
        Path("rows.mbox").write_bytes(
            b"".join(b"From a\nSubject: Hi\n\n%a\n\n" % text for _, text in rows[:2000])
        )
        ours = partial(list, tinyspam.read("rows.mbox", label="ham"))
        yield "`read`, rows.mbox", 2000, ours, "bare parsing", lambda: list(mailbox.mbox("rows.mbox"))


def _commands(rows: Examples, uci: Examples) -> Iterator[Case]:
    tinyspam.train(uci).save("uci.model")
    tinyspam.train(rows).save("large.model")

    def bare() -> None:
        _tokenize(texts(tinyspam.read("rows.csv")))()

    for line in (
        *(f"classify -m uci.model -i rows.csv{option}" for option in ("", " --json", " --csv")),
        "train rows.csv -o out.model",
        "evaluate rows.csv -m uci.model",
        "evaluate rows.csv",
        "compare rows.csv --preset default --preset classic --holdout 20%",
        "tune rows.csv -m uci.model -o out.model --force --max-false-alarms 1%",
        "keywords rows.csv",
        "info rows.csv",
        *["report rows.csv -m uci.model -o out.html"] * ("report" in registry.providers("commands")),
    ):
        yield f"`{line}`", len(rows), _command(line), "reading and tokenizing", bare
    for line in (
        "explain -m large.model prize",
        "keywords -m large.model",
        "info large.model",
        "merge large.model large.model -o out.model",
        "export -m large.model --to pyz -o out.pyz",
        "export -m large.model --to module --max-bytes 40000 -o out.py",
        "learn -m large.model --spam prize",
    ):
        yield f"`{line}`", 1, _command(line), "loading the model", partial(tinyspam.load, "large.model")


def _measure() -> Iterator[Sequence[object]]:
    uci, messages, rows = corpora.examples("uci"), texts(unseen()), spliced(unseen(), 50_000)
    for cases in (
        _textbook(uci, messages),
        _library(uci, messages),
        _plugins(uci, messages),
        _files(rows),
        _commands(rows, uci),
    ):
        for what, count, ours, yardstick, its in cases:
            own, other = (seconds / count * 1e6 for seconds in race(ready(ours), ready(its), rounds=3))
            yield what, f"{own:,.1f}", yardstick, f"{other:,.1f}", f"{own / other:.2f}"


def main() -> None:
    header = ["What", "µs a message, or in all", "Beside", "Its time", "Ratio of times"]
    with TemporaryDirectory() as folder, chdir(folder):
        table("Everything else", header, _measure())
