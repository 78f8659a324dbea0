import json
from math import exp
from pathlib import Path

import pytest

import tinyspam
from tinyspam import limits, registry

pytestmark = pytest.mark.filterwarnings("ignore:.*too little")


def test_evaluate_reports_what_the_library_measures(cli):
    line = "evaluate messages.csv --preset classic --folds 3 --seed 2 --mistakes 1"
    report = json.loads(cli(f"{line} --json").out)
    result = tinyspam.evaluate(tinyspam.read("messages.csv"), "classic", folds=3, seed=2)
    assert report.items() >= result.metrics.items()
    assert report["mistakes"] == [
        row._asdict() for label in ("ham", "spam") for row in result.mistakes(label)[:1]
    ]
    out = cli(line).out
    for shown in f"{report['accuracy']:.2%}", f"{report['mcc']:.4f}", report["mistakes"][0]["text"][:20]:
        assert shown in out


@pytest.mark.parametrize(
    ("rows", "gate", "cause"),
    [
        ("ham,see you\nspam,win cash", "--max-false-alarms 0 --min-recall 100%", ""),
        ("ham,see you\nham,win cash", "--max-false-alarms 50%", ""),
        ("ham,see you\nham,win cash", "--max-false-alarms 49.9%", "false-alarm rate is 50%"),
        ("spam,see you\nspam,win cash", "--min-recall 0.6", "recall is 50%"),
        ("ham,see you", "--min-recall 0", "cannot be checked without spam"),
    ],
)
def test_evaluate_can_fail_a_build(cli, rows, gate, cause):
    cli("learn -m my.model --spam 'win cash' --ham 'see you'")
    result = cli(f"evaluate - -m my.model {gate}", stdin=rows.encode(), status=3 if cause else 0)
    assert cause in result.err
    assert "called spam" in result.out


def test_evaluate_the_built_in_model(cli):
    report = json.loads(cli("evaluate messages.csv --built-in --json").out)
    assert (
        report.items()
        >= tinyspam.evaluate(tinyspam.read("messages.csv"), model=tinyspam.load()).metrics.items()
    )


def test_compare_tries_every_combination(cli):
    line = "compare messages.csv --recipe keywords --preset default --preset classic"
    line += " --vectorizer set --vectorizer bag"
    names = ["keywords", "default", "default vectorizer=bag", "classic", "classic vectorizer=bag"]
    assert [row["recipe"] for row in json.loads(cli(f"{line} --json").out)] == names
    assert [row.split(None, 8)[8] for row in cli(f"{line} --holdout 20%").lines[3:8]] == names


@pytest.mark.parametrize(
    ("method", "rows", "split"), [("classic", 11, "20% held"), ("keywords --folds 2", 3, "2 folds")]
)
def test_compare_prints_a_whole_method_or_what_to_install(cli, method, rows, split):
    line = f"compare messages.csv --json --method {method}"
    if "sklearn-forest" in registry.providers("classifiers"):
        assert [row["method"].startswith(split) for row in json.loads(cli(line).out)] == [True] * rows
    else:
        assert "pip install ./plugins/sklearn" in cli(line, status=3).err


def test_explain_adds_up(cli, model):
    report = json.loads(cli("explain -m my.model --json -", stdin=b"Claim your\nprize\n").out)
    total = report["baseline"] + sum(token["share"] for token in report["tokens"])
    assert 1 / (1 + exp(-total)) == pytest.approx(report["probability"])
    lines = cli("explain -m my.model --top 1 'Claim your prize'").lines
    assert lines[0].startswith(report["label"])
    assert [line.split("  ")[0] for line in lines[3:]] == [
        report["tokens"][0]["token"],
        "(2 more)",
        "(baseline)",
        "(total)",
    ]
    assert lines[-1].endswith(f"{total:+.2f}")
    assert "no word that the model knows" in cli("explain -m my.model qzxv").out


@pytest.mark.parametrize(
    ("data", "cause"), [(b"\xa3", "--encoding"), (b"x" * 4_000_001, "limit")], ids=range(2)
)
def test_explain_refuses_bad_input(cli, data, cause):
    assert cause in cli("explain -", stdin=data, status=3).err


def test_explain_shows_each_stage(cli):
    cli("train messages.csv --preset classic -o classic")
    assert [line.split() for line in cli("explain -m classic --stages 'The prizes!'").lines[3:7]] == [
        ["tokenizer", "classic", "the", "prizes"],
        ["stopwords", "english", "prizes"],
        ["stemmer", "suffix", "prize"],
        ["vectorizer", "set", "prize=1"],
    ]


def test_a_model_without_weights_shows_its_stages_alone(cli):
    pytest.importorskip("tinyspam_sklearn")
    cli("train messages.csv --classifier sklearn-tree -o tree")
    assert "tokenizer" in cli("explain -m tree --stages win").out
    assert "no table of weights" in cli("explain -m tree win", status=3).err


def test_keywords_of_a_corpus(cli):
    data = b"spam,win cash win\nspam,win now\nham,home now\nham,home soon"
    assert cli("keywords - --top 1", stdin=data).lines[1].split() == [
        "1",
        "win",
        "0.4515",
        "1.5000",
        "0.0000",
        "0.3010",
    ]
    words = [row["word"] for row in json.loads(cli("keywords - --top 0 --json", stdin=data).out)]
    assert words == ["win", "cash", "now", "home", "soon"]


def test_keywords_of_a_script_that_the_tokenizer_skips(cli):
    data = "spam,приз\nham,привет".encode()
    assert "--tokenizer sms" in cli("keywords -", stdin=data).err
    assert "приз" in cli("keywords - --tokenizer sms", stdin=data).lines[1]


@pytest.mark.parametrize("preset", ["default", "accurate", "keywords"])
def test_keywords_of_a_model(cli, preset):
    cli(f"train messages.csv --preset {preset} -o new")
    report = json.loads(cli("keywords new --top 0 --json").out)
    assert min(row["weight"] for row in report["spam"]) > 0 > max(row["weight"] for row in report["ham"])
    assert not [row for rows in report.values() for row in rows if row["word"].startswith("~ ")]
    assert list(report["spam"][0]) == ["word", "weight"]
    assert cli("keywords -m new").lines[1].startswith(report["spam"][0]["word"])


def test_info(cli, model):
    assert json.loads(cli("info my.model --json").out) == {"model": "my.model", **model.info()}
    assert "built in" in cli("info").lines[0]
    report = json.loads(cli("info - --json", stdin=b"ham,Hi\nham,hi!\nspam,HI\nspam,Win").out)
    assert report == {"messages": 4, "ham": 2, "spam": 2, "repeats": 1, "under_both_labels": 1}
    assert cli("info messages.csv").lines[0].split() == ["messages", "60"]
    Path("cut").write_bytes(model.to_bytes()[:-9])
    assert "cut short" in cli("info cut", status=3).err


def test_info_says_when_a_model_was_pruned(cli, monkeypatch):
    assert "pruned" not in cli("info my.model").out
    monkeypatch.setattr(limits, "VOCABULARY", 300)
    cli("train messages.csv -o small")
    assert "pruned" in cli("info small").out
