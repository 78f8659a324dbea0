import csv
import io
import json
import os
from pathlib import Path

import pytest

from tinyspam import limits
from tinyspam.cli import answers, batches

TEXTS = [
    "Claim your free prize now",
    "See you at the exam",
    "",
    "Ваш приз",
    "a\rb\x0bc\u2028d\0e",
    "x" * 70_000,
]
LONG = b"x" * (limits.MESSAGE_CHARACTERS + 1)


def expected(model, texts):
    return [f"{label}\t{probability:.4f}" for label, probability in model.classify_many(texts)]


def table(out):
    return list(csv.reader(io.StringIO(out)))


@pytest.mark.parametrize(
    ("start", "between", "end"), [("", "\n", "\n"), ("", "\n", ""), ("\ufeff", "\r\n", "\r\n")]
)
def test_one_line_out_for_each_line_in(cli, model, start, between, end):
    data = (start + between.join(TEXTS) + end).encode()
    assert cli("classify -m my.model", stdin=data).lines == expected(model, TEXTS)


def test_other_ways_in(cli, model):
    texts = TEXTS[:2]
    Path("lines.txt").write_text("\n".join(texts * 1500))
    assert cli("classify -m my.model --", *texts).lines == expected(model, texts)
    assert cli("classify -m my.model -i lines.txt").lines == expected(model, texts * 1500)
    assert cli("classify -m my.model -", stdin="\r".join(texts).encode()).lines == expected(model, texts)
    wide = "\n".join(TEXTS).encode("utf-16")
    assert cli("classify -m my.model --encoding utf-16", stdin=wide).lines == expected(model, TEXTS)
    assert cli("classify -m my.model --text-column 2", stdin=b"7,win\n").lines == expected(model, ["win"])
    assert cli("classify").out == ""


def test_a_character_may_straddle_two_reads():
    data = "приз\r\nwin\n".encode()
    stream = io.BufferedReader(io.BytesIO(b"x" * (2**16 - 2) + b"\n" + data))
    assert [text for batch in batches.of_lines(stream, None) for text in batch.texts][1:] == ["приз", "win"]


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("classify", b"hi\n", b"there\n"),
        ("classify -i - --json", b'{"text": "hi"}\n', b'{"text": "there"}\n'),
    ],
)
def test_a_line_is_answered_as_it_arrives(start, line, first, second):
    process = start(line)
    for data in first, second:
        os.write(process.stdin.fileno(), data)
        assert process.stdout.readline().endswith(b"\n")
    assert process.communicate() == (b"", b"")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(b"\xa35", "--encoding"), ("win".encode("utf-16-le"), "utf-16"), (LONG, "limit"), (LONG * 3, "limit")],
    ids=range(4),
)
def test_a_bad_line_keeps_its_place(cli, model, bad, cause):
    result = cli("classify -m my.model", stdin=b"win\n" + bad + b"\nwin\n", status=3)
    (good,) = expected(model, ["win"])
    assert result.lines == [good, "error\t", good]
    assert result.err.startswith("tinyspam: standard input, line 2: ")
    assert cause in result.err


@pytest.mark.parametrize("line", ["classify", "classify -i -", "info -", "explain -"])
@pytest.mark.parametrize("encoding", ["utf-32", "idna", "undefined", "hex"])
def test_a_decoder_that_gives_up_is_told_of(cli, line, encoding):
    assert "--encoding" in cli(f"{line} --encoding {encoding}", stdin=b"a\n\xff\n", status=3).err


def test_utf16_without_its_mark(cli):
    assert "not utf-16" in cli("classify --encoding utf-16", stdin=b"a\nb\n", status=3).err


@pytest.mark.parametrize(("name", "value"), [("target", "+447700900123"), ("class", "1"), ("label", "spam")])
def test_json_keeps_every_field_but_the_text(cli, name, value):
    found = json.loads(cli("classify -i - --json", stdin=f"id,{name},text\n1,{value},hello".encode()).out)
    assert list(found.items())[2:] == [("id", "1"), (name.replace("label", "input_label"), value)]


def test_an_overlong_line_is_not_cut_into_messages(cli):
    assert cli("classify", stdin=b"win\r" * 300_000, status=3).lines == ["error\t"]


def test_many_bad_lines_get_few_notes(cli):
    result = cli("classify", stdin=b"\xff\n" * 50 + b"\xe2\x82", status=3)
    assert (len(result.lines), result.err.count("\n")) == (51, 11)


def test_json_lines_with_a_bad_one(cli, model):
    Path("in.jsonl").write_text('{"id": 1, "text": "win\\ncash"}\n{"id": "b", "text": ""}\n{oops\n')
    first, second, third = map(json.loads, cli("classify -m my.model -i in.jsonl --json", status=3).lines)
    assert first == dict(zip(("label", "probability"), model.classify("win\ncash")), id=1)
    assert second["id"] == "b"
    assert list(third) == ["error"]
    assert "line 3" in third["error"]


def test_fields_cannot_pass_for_the_answer_or_break_the_json(cli):
    data = '{"text": "hi", "probability": 7, "error": "\\u001b\u202e", "n": NaN}'.encode()
    out = cli("classify -i - --json", stdin=data).out
    assert out.isascii()
    found = json.loads(out)
    assert (found["input_probability"], found["input_error"], found["n"]) == (7, "\x1b\u202e", None)
    assert "error" not in found


def test_answers_before_the_damage_are_kept(cli):
    Path("in.json").write_text('[{"text": "a"}, {"text": "b"}, {"te')
    result = cli("classify -i in.json", status=3)
    assert len(result.lines) == 2
    assert "item 3" in result.err


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("\t-2+3", "'\t-2+3"),
        ("+447700900123", "+447700900123"),
        ("\x1b[2J\r=A1\0", r"\x1b[2J\r=A1\x00"),
        ('a, "b"\r\nc', 'a, "b"\nc'),
        ("\udca3", r"\udca3"),
    ],
)
def test_text_stays_text_in_csv(cli, text, cell):
    header, row = table(cli("classify --csv --", text).out)
    assert (header, row[0]) == (["text", "verdict", "probability"], cell)


@pytest.mark.parametrize(
    ("name", "content", "header", "cells"),
    [
        (
            "a.csv",
            "=id;text;verdict\n7;See you;x",
            ["'=id", "text", "input_verdict"],
            [["7", "See you", "x"]],
        ),
        ("a.tsv", "ham\tSee you", ["1", "2"], [["ham", "See you"]]),
        (
            "a.jsonl",
            '{"text": "a", "n": [1]}\n{"more": null, "n": -2, "text": "b"}',
            ["text", "n", "more"],
            [["a", "[1]", ""], ["b", "-2", ""]],
        ),
    ],
)
def test_csv_keeps_the_columns(cli, name, content, header, cells):
    Path(name).write_text(content)
    assert [row[:-2] for row in table(cli(f"classify -i {name} --csv").out)] == [header, *cells]


def test_a_late_field_is_not_dropped_in_silence(cli):
    result = cli("classify -i - --csv", stdin=b'{"text": "a"}\n' + b'{"text": "b", "late": 1}\n' * 2)
    assert {len(row) for row in table(result.out)} == {3}
    assert result.err.count("'late'") == 1


def test_csv_is_utf8_whatever_the_console(start):
    out, _ = start("classify --csv", env={"PYTHONIOENCODING": "ascii"}).communicate("приз\n".encode())
    assert "приз," in out.decode()


def test_a_printed_probability_agrees_with_its_label(model):
    for model.cutoffs in (0.2, 0.8), (0.123456, 0.99999), (1e-7, 1):
        near = [min(max(c + step * 1e-5, 0), 1) for c in model.cutoffs for step in range(-30, 31)]
        lines = answers.Plain(model).spell(batches.Batch([]), near).splitlines()
        labels, shown = zip(*map(str.split, lines))
        assert list(labels) == model.labels(near) == model.labels(map(float, shown))
        assert list(map(float, shown)) == pytest.approx(near, abs=5.1e-5)


def test_exit_status(cli):
    cli("learn -m my.model --spam 'win cash' --ham 'see you'")
    for text, status in ("win cash", 0), ("see you", 1), ("Ваш приз", 2):
        cli("classify -m my.model --exit-status", text, status=status)
    for data in b"", b"a\nb\n", b"\xff":
        cli("classify --exit-status", stdin=data, status=3)


def test_likely_slips_get_a_note(cli):
    assert "pass -i" in cli("classify messages.csv").err
    assert "pass -i -" in cli("classify --json", stdin=b'{"text": "hi"}').err


def test_every_row_of_a_competition_file_is_answered(cli, corpora):
    header, *rows = table(cli("classify --csv -i", str(corpora / "lintcode/test.csv")).out)
    right = (corpora / "lintcode/correct_submission.csv").read_text().split()[1:]
    assert [row[0] for row in rows] == [line.split(",")[0] for line in right]
    assert (len(rows), {len(row) for row in rows}) == (1115, {len(header)})
