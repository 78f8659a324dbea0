import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from tinyspam_report import curves, findings
from tinyspam_report.shading import shade

import tinyspam
from tinyspam.cli import main
from tinyspam.evaluation import Row
from tinyspam.model.recipe import Recipe

pytestmark = pytest.mark.filterwarnings("ignore:.*too little")


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.attributes, self.text = source, [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(tmp_path, monkeypatch, sample):
    monkeypatch.chdir(tmp_path)

    def run(*words, rows=sample, status=0):
        lines = [json.dumps({"label": label, "text": text}) for label, text in rows]
        Path("rows.jsonl").write_text("\n".join(lines))
        assert main(["report", "rows.jsonl", "-o", "report.html", *words]) == status
        return None if status else Page(Path("report.html").read_text(encoding="utf-8"))

    return run


def test_a_recipe(report, sample):
    page, result = report("--seed", "3"), tinyspam.evaluate(sample, seed=3)
    counts = [str(count) for row in result.metrics["confusion"].values() for count in row.values()]
    assert re.findall(r"<b>(\d+)</b>", page.source) == counts
    assert " ".join(result.mistakes("spam")[0].text.split()) in page.text
    assert page.tags.count("svg") == 3
    assert os.name == "nt" or os.stat("report.html").st_mode & 0o077 == 0
    assert report("--seed", "3").source == page.source


def test_a_comparison_is_self_contained(report):
    page = report("--preset", "default", "--preset", "classic", "--holdout", "30%")
    assert re.findall("<summary>(.*?)<", page.source) == ["default", "classic"]
    ids = [value for name, value in page.attributes if name == "id"]
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert len(ids) == len(set(ids))
    assert {*links, *re.findall(r"url\((.*?)\)", page.source)} <= {f"#{name}" for name in ids}
    assert "#0101" not in page.source


@pytest.mark.parametrize("cutoffs", [(0.2, 0.8), (1e-9, 1), (1, 1)])
@pytest.mark.parametrize("labels", [("ham",), ("spam",), ("ham", "spam")])
def test_a_saved_model(report, sample, cutoffs, labels):
    model = tinyspam.train(sample)
    model.cutoffs = cutoffs
    model.save("my.model")
    page = report("-m", "my.model", rows=[row for row in sample if row[0] in labels])
    assert "my.model on rows.jsonl" in page.text
    assert ("needs both ham and spam" in page.text) == (len(labels) == 1)


def test_text_stays_text_and_can_be_left_out(report):
    text = 'see you <script>alert(1)</script> "><img src=x> {{7*7}} \u202e \ud83d ' + "lunch " * 200
    rows = [("spam", text), ("ham", text)]
    page = report("--built-in", rows=rows)
    assert not {"script", "img"} & set(page.tags)
    assert '<script>alert(1)</script> "><img src=x> {{7*7}} \\u202e \\ud83d' in page.text
    assert "alert(1)" not in report("--built-in", "--mistakes", "0", rows=rows).text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "rows.jsonl"], "also an input"),
        (["-o", "mine.html"], "did not write it"),
        (["--built-in", "-m", "my.model"], "does not go with"),
        (["--built-in", "--folds", "3"], "does not go with"),
        (["--folds", "50"], "too little"),
    ],
)
def test_refusals(report, capsys, words, cause):
    Path("mine.html").write_text("mine")
    report(*words, status=3)
    assert cause in capsys.readouterr().err
    assert (sorted(os.listdir()), Path("mine.html").read_text()) == (["mine.html", "rows.jsonl"], "mine")


def test_a_mistake_is_shaded_by_the_model_that_made_it(sample):
    [found] = findings.of_recipes([Recipe()], sample, 5)
    assert found.mistakes["spam"]
    for mistake in found.mistakes["spam"]:
        assert mistake.tokens.verdict.probability == mistake.row.probability


@pytest.mark.parametrize("preset", ["default", "accurate"])
@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("PRIZE, lunch", "+++++..-----"),
        ("pr1ze", "+++++"),
        ("中奖 吃饭", "++.--"),
        ("qzx/prize", "....+++++"),
    ],
)
def test_shading(preset, text, signs):
    rows = [("spam", "prize"), ("spam", "中奖"), ("ham", "lunch"), ("ham", "吃饭")]
    mistake = shade(Row("ham", text, 0.9, "spam"), tinyspam.train(rows, preset))
    assert "".join(run for run, _ in mistake.runs) == text
    found = "".join(".+-"[(share > 0) - (share < 0)] * len(run) for run, share in mistake.runs)
    # The shapes that `accurate` adds shade punctuation too.
    assert found == signs if preset == "default" else re.fullmatch(signs.replace("+", r"\+"), found)


def test_without_weights_nothing_is_shaded():
    assert shade(Row("ham", "a\nb", 0.9, "spam"), None).runs == [("a b", 0)]


def test_curves():
    scored = [("spam", 1.0), ("spam", 0.75), ("ham", 0.75), ("spam", 0.25), ("ham", 0.0)]
    rows = [Row(label, "", probability, "ham") for label, probability in scored]
    assert curves.precision_recall(rows) == [(1 / 3, 1), (2 / 3, 2 / 3), (1, 3 / 4), (1, 3 / 5)]
    assert curves.average_precision(rows) == pytest.approx((1 + 2 / 3 + 3 / 4) / 3)
    assert curves.reliability(rows) == [(0, 0, 1), (0.25, 1, 1), (0.75, 1, 2), (1, 1, 1)]
    assert curves.calibration_error(rows) == pytest.approx((0.75 + 0.5) / 5)
