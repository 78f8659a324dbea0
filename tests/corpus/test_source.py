import csv
import gzip
import subprocess
import sys
from pathlib import Path

import pytest

import tinyspam
from tinyspam import limits
from tinyspam.corpus import read, records
from tinyspam.errors import CorpusError, LimitError

ROOT = Path(tinyspam.__file__).parents[1]
ROWS = b"ham,See you\nspam,Win now\n"


def python(code, *arguments, flags=(), **options):
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from tinyspam.corpus import *\n"
    command = [sys.executable, *flags, "-c", start + code, *arguments]
    return subprocess.run(command, capture_output=True, **options)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\n<!DOCTYPE html>\n<html>", "is a web page"),
        (b"PK\x03\x04\x14\x00", "is a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "is a workbook"),
        (b"%PDF-1.7", "is a binary file"),
        (b"tinyspam-model 1 0 00000000\n", "is a tinyspam model"),
        (b"<?xml version='1.0'?>", "--reader xml"),
        (b"From ann Mon Jan  1 10:00:00 2024\n", "--reader mbox"),
        (b"Return-Path: <ann@example.com>\n", "--reader eml"),
        (ROWS + b"spam,\xa3900", "line 3: not UTF-8.*--encoding"),
        (ROWS.replace(b"\n", b"\r") * 1000 + b"spam,\xa3900", "line 2001: not UTF-8"),
        (ROWS.decode().encode("utf-16"), "line 1: not UTF-8.*--encoding"),
        (ROWS.decode().encode("utf-16-le"), "line 1: NUL.*--encoding"),
        (ROWS + ROWS.decode().encode("utf-16-be"), "line 3: NUL.*--encoding"),
        (gzip.compress(ROWS, mtime=0)[:-9], "damaged or cut short"),
        (gzip.compress(ROWS, mtime=0)[:10] + b"\xff" * 20, "damaged or cut short"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_says_what_the_file_is(write, content, cause):
    with pytest.raises(CorpusError, match=cause):
        list(read(write(content)))


def test_a_missing_file(tmp_path):
    with pytest.raises(CorpusError, match=r"cannot read .*gone\.csv: No such file"):
        list(read(tmp_path / "gone.csv"))


@pytest.mark.parametrize("name", ["a.xml", "a.EML", "a.mbox.gz", ""])
def test_without_the_plugin_an_error_says_what_to_install(tmp_path, name):
    if name:
        (tmp_path / name).touch()
    result = python("list(records(sys.argv[1]))", tmp_path / name, flags=["-I", "-S"], cwd=tmp_path)
    assert b"Install tinyspam-inbox" in result.stderr.splitlines()[-1]


def test_ordinary_files_start_no_search_for_plugins(write):
    paths = [write(gzip.compress(ROWS), name) for name in ("a", "a.csv", "a.TXT", "a.tsv.gz", "a.2024")]
    code = "for path in sys.argv[1:]: list(read(path))\nprint(*sys.modules)"
    loaded = set(python(code, *paths, flags=["-I", "-S"], check=True).stdout.decode().split())
    assert not loaded & {"importlib.metadata", "pathlib", "tempfile", "json"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(pack):
    result = python("print(*read('-'), sys.stdin.closed)", input=pack(ROWS))
    assert result.stdout.strip() == b"('ham', 'See you') ('spam', 'Win now') False"


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(CorpusError, match="standard input is closed"):
        list(read("-"))


@pytest.mark.parametrize("form", ['ham,"{}"', "ham\t{}", '[{{"label": "ham", "text": "{}"}}]'])
def test_the_longest_message(write, form):
    usual, text = csv.field_size_limit(), "a" * limits.MESSAGE_CHARACTERS
    assert list(read(write(form.format(text)))) == [("ham", text)]
    assert csv.field_size_limit() == usual
    with pytest.raises(LimitError, match="1: the message is longer"):
        list(read(write(form.format(text + "a"))))
    assert "longer than the limit" in next(records(write(form.format(text + "a")))).error


@pytest.mark.parametrize("form", ["ham,{}", '{{"text": "{}"}}', '[{{"text": "{}"}}]', '[{{"text":\n"{}"}}]'])
@pytest.mark.parametrize("times", [1, 3])
def test_a_row_past_the_limit(write, form, times):
    with pytest.raises(LimitError, match="1: longer than the limit"):
        list(records(write(form.format("a" * times * limits.ROW_CHARACTERS))))


def test_an_open_quote_is_followed_only_to_the_limit(write):
    with pytest.raises(CorpusError, match=r"line 1: a quote does not close .* within"):
        list(read(write('ham,"open\n' + ("a" * 10_000 + "\n") * 500)))


@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_json_depth(write, form):
    def nested(depth):
        return write(form.format('{"label": "ham", "text": "[", "a": ' + "[" * depth + "]" * depth + "}"))

    assert list(read(nested(limits.JSON_DEPTH - 1))) == [("ham", "[")]
    for depth in (limits.JSON_DEPTH, 200_000):
        with pytest.raises((LimitError, CorpusError), match="nested deeper"):
            list(read(nested(depth)))


@pytest.mark.parametrize("unit", [b"a", b"\n", b"ham,a\n"])
def test_a_gzip_bomb_is_refused_before_its_first_row(write, unit):
    member = gzip.compress(unit * (5_000_000 // len(unit)))
    with pytest.raises(LimitError, match="unpacks to more"):
        next(records(write(member * 1000)))


def test_a_large_packed_file_is_no_bomb(write):
    texts = [f"{number} " + "ab" * 50 for number in range(500)] * 10
    member = gzip.compress("".join(f"{text * 20}\n" for text in texts).encode(), 1)
    assert sum(len(record.text) for record in records(write(member))) == 20 * sum(map(len, texts))


def test_a_long_blank_start_is_not_taken_for_an_empty_file(write):
    with pytest.raises(LimitError, match="blank space"):
        list(read(write(",,\n" * 100_000 + "ham,See you")))
