import json

import pytest

from tinyspam import registry
from tinyspam.corpus import read, records


def test_every_json_line_is_answered_in_order(write):
    path = write('{"id": 7, "text": "a\\nb"}\n{"text": "", "id": [8]}\n{oops\n')
    first, second, third = records(path)
    assert (first.text, first.label, first.fields, first.error) == ("a\nb", None, {"id": 7}, None)
    assert (second.text, second.columns, second.cells, second.error) == ("", ("text", "id"), ["", [8]], None)
    assert (third.place, third.fields) == (f"{path}, line 3", {})
    assert "not JSON" in third.error
    assert "line 3" in repr(third)


@pytest.mark.parametrize(
    "lines",
    [
        ["Hi, there", "", '"back soon', "a\tb", "  ", "1,000 thanks"],
        ["ok, see you", "ok, fine"],
        ["Text, call or write", "Message, please"],
        ["spam, eggs", "ham, too"],
        ["text", "hello"],
        ["1\tone", "0\tnone"],
        ["[PROMO] win", "{name} won"],
        ["spam,call me", "see you", "fine"],
    ],
)
def test_plain_lines_are_no_table(write, lines):
    found = list(records(write("\n".join(lines) + "\n")))
    assert [(record.text, record.cells) for record in found] == [(line, [line]) for line in lines]
    assert (found[0].columns, found[0].fields, found[0].label) == (None, {}, None)


@pytest.mark.parametrize(
    ("name", "content", "columns", "cells", "label", "fields"),
    [
        ("a", "SmsId,Text\n7,Hi, you", ("SmsId", "Text"), ["7", "Hi, you"], None, {"SmsId": "7"}),
        ("a.csv", '7,"Hi, you",x\n8,See you,y', None, ["7", "Hi, you", "x"], None, {"1": "7", "3": "x"}),
        ("a.csv", "text\nHi, you\nNo, me", ("text",), ["Hi, you"], None, {}),
        ("a.csv", "Hi, you\nNo, me", None, ["Hi, you"], None, {}),
        ("a.csv", "Hi, you\nCall, text", None, ["Hi, you"], None, {}),
        ("a.tsv", "7\tHi, you\n8\tNo, me", None, ["7", "Hi, you"], None, {"1": "7"}),
        ("a", "Junk\tHi, you", None, ["Junk", "Hi, you"], "spam", {"1": "Junk"}),
        ("a", "v1,v2,,,\npromo,Hi, you,,", ("v1", "v2"), ["promo", "Hi, you"], None, {"v1": "promo"}),
        ("a", "n,n,text\n1,2,Hi, you", ("n", "n", "text"), ["1", "2", "Hi, you"], None, {"n": "1", "2": "2"}),
        ("a", "__label__ham Hi, you", None, ["__label__ham", "Hi, you"], "ham", {"1": "__label__ham"}),
        ("a.jsonl", '"Hi, you"', ("text",), ["Hi, you"], None, {}),
    ],
)
def test_a_row_keeps_its_columns(write, name, content, columns, cells, label, fields):
    record = next(records(write(content, name), on_note=pytest.fail))
    assert (record.text, record.columns, record.cells) == ("Hi, you", columns, cells)
    assert (record.label, record.fields, record.error) == (label, fields, None)


@pytest.mark.parametrize(
    "keys", ["0 1 0 1", "normal smishing normal smishing", "7 8 9 10", "a7 b8 c9 d0", "Ann Bob Cy Di"]
)
@pytest.mark.parametrize("form", ["{0}\t{1}\n", "{1}\t{0}\n"])
def test_a_stray_quote_swallows_no_row(write, keys, form):
    texts = ['"back soon', "claim cash", 'the pipe is 5"', "win it"]
    path = write("".join(map(form.format, keys.split(), texts)), "a.tsv")
    assert [record.text for record in records(path)] == texts


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", 'text\nhello\n""\n \n\nwin\n', ["hello", "", " ", "win"]),
        ("a.csv", "Win 1,000 pounds\n£2,500 for you\n", ["Win 1,000 pounds", "£2,500 for you"]),
        ("a.csv", "Hi,how are you\nOk,see you at 6\n", ["Hi,how are you", "Ok,see you at 6"]),
        ("a.csv", "7,Win 1,000 pounds\n8,See you\n9,Hi you", ["Win 1,000 pounds", "See you", "Hi you"]),
        ("a", '{oops\n{"id": 2, "text": "win"}\n', [None, "win"]),
        ("a", '[oops\n{"id": 2, "text": "win"}\n', [None, "win"]),
        ("a", 'xt": "cut"}\n{"id": 2, "text": "win"}\n', [None, "win"]),
        ("a", "oops\n__label__spam win\n", ["oops", "win"]),
        ("a", "oops\nid,text\n7,win\n", ["win"]),
        ("a", "oops\nspam\twin it\nham\tsee you", [None, "win it", "see you"]),
    ],
)
def test_answers_line_up_with_the_messages(write, name, content, texts):
    found = records(write(content, name), on_note=len)
    assert [None if record.error else record.text for record in found] == texts


def test_a_doubtful_text_column_is_noted(write):
    with pytest.warns(UserWarning, match="took column 1 as the text"):
        assert [record.text for record in records(write("Annabel\thi", "a.tsv"))] == ["Annabel"]


def test_a_bad_row_keeps_its_place_and_id(write):
    path = write('id,text\n1,"two\nlines"\n2\n3,"No" way\n4,fine')
    found = [(record.place[-6:], record.fields["id"], bool(record.error)) for record in records(path)]
    assert found == [
        ("line 2", "1", False),
        ("line 4", "2", True),
        ("line 5", "3", True),
        ("line 6", "4", False),
    ]
    notes = []
    kept = records(path, skip_bad_rows=True, on_note=notes.append)
    assert ([record.text for record in kept], len(notes)) == (["two\nlines", "fine"], 2)


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_larger_than_a_row(write, indent):
    texts = [f"{number} " + "word " * 400 for number in range(2500)]
    path = write(json.dumps([{"body": text, "tags": ["a"]} for text in texts], indent=indent))
    assert [record.text for record in records(path)] == texts


def test_a_reader_claims_the_suffix_it_is_named_after(write):
    def read_notes(source):
        for number, line in source.lines():
            sender, label, text = line.split(":")
            yield source.record(text, f"note {number}", label=label, fields={"sender": sender})

    registry.register("readers", "notes", read_notes)
    path = write("Ann:Junk:Win now", "a.NOTES")
    [record] = records(path)
    assert (record.place, record.fields) == (f"{path}, note 1", {"sender": "Ann"})
    assert (record.columns, record.cells) == (("sender", "text"), ["Ann", "Win now"])
    assert list(read(path)) == [("spam", "Win now")]
    assert [record.text for record in records(path, reader="lines")] == ["Ann:Junk:Win now"]
    assert list(read(write("ham,See you", "a.unclaimed"))) == [("ham", "See you")]
