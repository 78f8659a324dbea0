import argparse
import subprocess
import sys

import pytest

from tinyspam.cli import inputs
from tinyspam.errors import CorpusError


@pytest.fixture
def parse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parser = argparse.ArgumentParser()
    inputs.add_corpus_arguments(parser)
    return lambda line: parser.parse_args(line.split(" "))


def test_labelled_and_unlabelled_files_together(tmp_path, parse):
    for name, content in {"a": "promo,£5 off", "b": "Hi, you", "c": "Fine", "d": "Win"}.items():
        (tmp_path / name).write_text(content, encoding="cp1252")
    args = parse("a --spam-from d --ham-from b --ham-from c --label promo=spam --encoding cp1252")
    assert inputs.paths(args) == ["a", "b", "c", "d"]
    assert list(inputs.examples(args)) == [
        ("spam", "£5 off"),
        ("ham", "Hi, you"),
        ("ham", "Fine"),
        ("spam", "Win"),
    ]


def test_options_reach_the_reader(tmp_path, parse):
    (tmp_path / "a").write_text('one two\tthree\tfour\n"a"\tham\tspam')
    args = parse(
        "--reader table --separator tab --quoting no --header yes --text-column 1 --label-column four"
    )
    assert [(record.label, record.text) for record in inputs.records("a", args)] == [("spam", '"a"')]


def test_notes_cannot_drive_a_terminal(tmp_path, parse, capsys):
    name = "a\u202e\x9b"
    (tmp_path / name).write_text("ham,See you\n\x1b[2J,Win now", encoding="utf-8")
    assert list(inputs.examples(parse(f"{name} --skip-bad-rows"))) == [("ham", "See you")]
    out, err = capsys.readouterr()
    assert not out
    assert err.startswith(r"tinyspam: a\u202e\x9b, line 2: skipped: unknown label '\x1b[2J'")


@pytest.mark.parametrize(
    ("line", "cause"), [("--skip-bad-rows", "no messages"), ("a --label promo", "VALUE=ham")]
)
def test_wrong_arguments(parse, line, cause):
    with pytest.raises(CorpusError, match=cause):
        inputs.examples(parse(line))


def test_importing_it_loads_no_reader():
    code = "import sys, tinyspam.cli.inputs; sys.exit('tinyspam.corpus' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
