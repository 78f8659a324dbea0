import csv
import gzip
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyspam.corpus import read
from tinyspam.errors import CorpusError

TWO = [("ham", "See you"), ("spam", "Win now")]
OBJECTS = [{"label": label, "text": text} for label, text in TWO]
PLAIN_ROWS = "ham\tfine\n" * 1500


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "content",
    [
        "ham\tSee you\nspam\tWin now",
        "ham|See you\rspam|Win now\r",
        "See you,ham\r\nWin now,spam\r\n",
        "0,ham,See you\n1,spam,Win now\n",
        "0,See you\n1,Win now\n",
        ",label,text\n0,ham,See you\n1,spam,Win now\n",
        "Message;Class\nSee you;Normal\nWin now;SPAM \n",
        "\ufeffLabel ,TEXT\n\nham,See you\n  \n,\nspam,Win now\n,,,\n",
        '"label","text"\n"ham","See you"\n"spam","Win now"\n',
        '"ham"\t"See you"\n"spam"\t"Win now"\n',
        'label, text\nham, See you\nspam, "Win now"\n',
        'ham, See you\nspam, "Win now"\n',
        "See you, ham\nWin now, spam\n",
        "ham,See you,,,\nspam,Win now,,,\n",
        "text,spam\nSee you,0\nWin now,1\n",
        "label,sender,sms_body\nham,Ann Marie of the north,See you\nspam,Bank of the south,Win now",
        "is_spam,Message Text\nfalse,See you\ntrue,Win now\n",
        "1,ham,0,See you\n0,spam,1,Win now\n",
        "link,kind,body,phone\n1,ham,See you,0\n0,spam,Win now,1\n",
        "a7Kq9x0LmPz3RrT1,See you,0\nb8Lr0y1MnQa4SsU2,Win now,1\n",
        "sms,message,label\n1,See you,ham\n2,Win now,spam\n",
        "label,text,note\nham,See you\nspam,Win now,from an unknown number\n",
        "label,text,note,\nham,See you,,\nspam,Win now,new,\n",
        "__label__ham See you\n\n__label__spam\tWin now\n",
        "\n".join(map(json.dumps, OBJECTS)) + "\n\n",
        json.dumps(OBJECTS),
        "\n" + json.dumps(OBJECTS, indent=2),
        '{"Message": "See you", "spam": false}\n{"Message": "Win now", "spam": 1}',
    ],
)
def test_forms_of_one_corpus(write, content, pack):
    assert list(read(write(pack(content.encode())), on_note=pytest.fail)) == TWO


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('ham\t"back soon\nspam\tclaim cash\nham\tfine" then', ['"back soon', "claim cash", 'fine" then']),
        ('ham\t"back soon\nspam\tclaim cash\nham\tfine"', ['"back soon', "claim cash", 'fine"']),
        ('ham\t"Yes"\nham\t"No" she said', ['"Yes"', '"No" she said']),
        ('ham\t"two\nlines"\nham\t"a ""b"""', ["two\nlines", 'a "b"']),
        (PLAIN_ROWS + 'ham\t"two\nlines"', ["fine"] * 1500 + ["two\nlines"]),
        ('ham\t"open\n' + PLAIN_ROWS, ['"open'] + ["fine"] * 1500),
        ("v1,v2,,,\nspam,Win now, pay later,,", ["Win now, pay later"]),
        ("ham,Hi, there\nspam,Win 1,000, now\nham,Well,", ["Hi, there", "Win 1,000, now", "Well,"]),
        ("ham, Hi, there\nspam, Win 1,000", ["Hi, there", "Win 1,000"]),
        ("ham\tCall, text, or write", ["Call, text, or write"]),
        ('text;label\n"a, b\nc, d\ne, f";ham', ["a, b\nc, d\ne, f"]),
        ('ham,"a\r\n\r\nok, b"\r\n', ["a\n\nok, b"]),
        ('0,"Win\n1,000 pounds\n2, or more"', ["Win\n1,000 pounds\n2, or more"]),
        ("label,text\nham, \nham, ", [" ", " "]),
        ('0,"a ""b""\n1,c"', ['a "b"\n1,c']),
        ("label,text\nham, a\nham, b", [" a", " b"]),
        ("ham,k\nspam,7", ["k", "7"]),
        ("ham,ok", ["ok"]),
        ("ham,text\nspam,message", ["text", "message"]),
        ("true,message\nfalse,hello", ["message", "hello"]),
        ("spam,Win now\n0,a b\n1,c d", ["Win now", "a b", "c d"]),
        ("spam,text\nham,hello", ["text", "hello"]),
        ("0,0,a b\n1,1,c d\n2,0,e f", ["a b", "c d", "e f"]),
        ("label,text\nham,\nham,padded\0\0\nham,a\x85b\u2028c", ["", "padded\0\0", "a\x85b\u2028c"]),
        ("label,text\n", []),
        (",,\n", []),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_texts_are_kept_as_written(write, content, texts):
    assert [text for _, text in read(write(content), on_note=pytest.fail)] == texts


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("ham", "HAM,Genuine,legitimate,normal,OK,not spam,0,0.0,False"),
        ("spam", "Spam,smishing,phishing,SCAM,junk,1,1.0,TRUE"),
    ],
)
def test_usual_labels(write, label, spellings):
    for spelling in spellings.split(","):
        assert list(read(write(f"{spelling},Some words"))) == [(label, "Some words")]


def test_a_file_sorted_by_label(write):
    path = write("text,label\n" + "Buy now,2\n" * 500 + "See you,0\n" * 500)
    assert list(read(path, labels={"2": "spam"})) == [("spam", "Buy now")] * 500 + [("ham", "See you")] * 500


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("SMS\n\nlabel,text\nham,See you\nspam,Win now", "above the header on line 3"),
        ("sep=;\nVersion;1\nlabel;text\nham;See you\nspam;Win now", "above the header on line 3"),
        ("label,text\nham,See you\n\ufefflabel,text\nspam,Win now", "line 3: skipped a repeat of the header"),
        ("label,text\nham,See you\nLABEL, Text\nspam,Win now", "line 3: skipped a repeat of the header"),
        ("text,label\nText,Label\nSee you,ham\nWin now,spam", "line 2: skipped a repeat of the header"),
        ("clase,mensaje\nham,See you\nspam,Win now", "took (line 1 as the header|column 'mensaje')"),
        ("id,review,spam\n7,See you,0\n8,Win now,1\n", "took column 'review' as the text"),
        ("text,flag\nSee you,0\nWin now,1", "took column 'flag' as the label"),
        ("label,kind,text\n1,ham,See you\n0,spam,Win now", "took column 'kind' as the label"),
    ],
)
def test_notes_are_warnings_by_default(write, content, note):
    with pytest.warns(UserWarning, match=note):
        assert list(read(write(content))) == TWO


@pytest.mark.parametrize("option", ["header", "quoting", "skip_bad_rows"])
def test_a_word_is_not_taken_for_true(option):
    with pytest.raises(TypeError, match=f"{option} must be True or False"):
        read("messages.csv", **{option: "no"})


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("fine,See you\nPromo,Win now", {"labels": {"FINE": "ham", "promo": "Spam"}}),
        ("1,See you\n0,Win now", {"labels": {"1": "ham", "0": "spam"}}),
        ("ham,spam,See you,a b c\nspam,ham,Win now,d e f", {"label_column": 1, "text_column": "3"}),
        ("A,B,C\nspam,ham,See you\nham,spam,Win now", {"label_column": "b", "text_column": "c"}),
        ("label,text,fixed\nham,x,See you\nspam,y,Win now", {"text_column": "fixed"}),
        ("ham:See you\nspam:Win now", {"separator": ":"}),
        ("what it is,what it says\nham,See you\nspam,Win now", {"header": True, "text_column": 2}),
        ("ham,See you\nspam,Win now".encode("utf-16"), {"encoding": "utf-16"}),
        ("__label__ham,See you\n__label__spam,Win now", {"reader": "table"}),
        ("__label__ham See you\n__label__spam Win now", {"reader": "fasttext"}),
        (json.dumps(OBJECTS), {"reader": "json"}),
    ],
)
def test_options(write, content, options):
    assert list(read(write(content), on_note=pytest.fail, **options)) == TWO


def test_a_tab_in_an_error_is_spelled_out(write):
    with pytest.raises(CorpusError, match="cannot split the row") as caught:
        list(read(write('ham\t"No" she said'), quoting=True))
    assert str(caught.value).isprintable()


def test_quoting_can_be_named(write):
    path = write('ham,"a\nspam,b\nham,c"')
    assert list(read(path, quoting=True)) == [("ham", "a\nspam,b\nham,c")]
    assert list(read(path, quoting=False)) == [("ham", '"a'), ("spam", "b"), ("ham", 'c"')]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ham,See you\npromo,Buy now", "line 2: unknown label 'promo'.*--label .*--skip-bad-rows"),
        ("promo,Buy now\nham,See you", "line 1: unknown label 'promo'"),
        ("ham,See you\n,Buy now", "line 2: no label.*--skip-bad-rows"),
        ("ham,See you\nspam,Win now\nBuy now", "line 3: only 1 of 2 columns.*--skip-bad-rows"),
        ("__label__ham See you\nBuy now", "line 2: no label"),
        ("__label__ham __label__spam Hi", "line 1: more than one label"),
        ('{"label": "ham", "text": "a"}\n{"text": "b"}', "line 2: no label"),
        ("ham,spam,See you\nspam,spam,Win now", "columns 1, 2 could each be the label.*--label-column"),
        ("a,b,text\n0,1,See you\n1,1,Win now", "columns 'a', 'b' could each be the label"),
        ("ham,See you,Nos vemos\nspam,Win now,Gana ya", "columns 2, 3 could each be the text.*--text-column"),
        ("text,ham\nSee you,1\nWin now,0", "no column of known labels"),
        ("is_ham,text\n1,See you\n0,Win now", "no column of known labels"),
        ("See you\nWin now", "no column of known labels.*--ham-from"),
        ("text,label\nSee you,ham\nWin now, pay later,spam", "line 3: 3 cells in 2 columns"),
        ('ham,a\nham,"never\nspam,b', "line 2: a quote does not close.*--quoting no"),
        ('ham,"never\nspam,b\nham,"c d"', "line 1: a quote does not close"),
        ('ham,"stray\nspam,b\nham,c"', "line 1: a quote takes in the rows below it"),
        ('"stray,ham\nb,spam\nc",ham', "line 1: a quote takes in the rows below it"),
        ('0,"back soon\n1,claim cash\n0,5"', "line 1: a quote takes in the rows below it"),
        ('normal, "back soon\n\nsmishing, 5"', "line 1: a quote takes in the rows below it"),
        ('text,label\n"back soon,true\n5",false', "line 2: a quote takes in the rows below it"),
        ('a1,ham,"back soon\nb2,promo,5"', "line 1: a quote takes in the rows below it"),
        ("label,date\nham,2024-01-02", "no column of messages. If it is 'date'"),
        ("label,sender\nham,Ann\nspam,Bank", "no column of messages. If it is 'sender'"),
        ("label\nham\nspam", "no column of messages"),
        ("ham,\nspam,", "no column of messages"),
        ("7,ham\n8,spam", "no column of messages"),
        ("label,text,sender\nham,,Ann Lee\nspam,,Bank", "the text column is empty.*--text-column"),
        ("label,text\nham\nspam", "the text column is empty"),
        ('ham,"No" she said', "line 1: cannot split the row.*--quoting no"),
        ('ham\t"a"\n' + PLAIN_ROWS + 'ham\t"No" she said', "line 1502: .*--quoting no"),
        ("ham," + "a," * 2000 + "a", "more than 1,000 columns"),
        ('{\n"messages": []\n}', "is one JSON object"),
        ('[{"label": "ham", "text": "a"}', "cut short after item 1"),
        ('[{"label": "ham", "text": "a"}, {oops}]', "item 2: not JSON"),
        ('[{"label": "ham", "text": "a"}] [', "after item 1: not JSON"),
        ('{"label": "ham", "text": "a"} x', "line 1: not JSON"),
        ('{"label": "ham", "text": null}\n{"label": "ham", "text": "a"}', "line 1: no string under 'text'"),
        ('{"label": "ham", "text": ""}', "the text column is empty"),
        ("[\n[1]]", "item 1: neither"),
    ],
    ids=lambda value: value[:40],
)
def test_errors(write, content, cause):
    path = write(content)
    with pytest.raises(CorpusError, match=f"^{re.escape(str(path))}.*{cause}"):
        list(read(path, on_note=len))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"labels": {"promo": "advert"}}, "must stand for ham or spam"),
        ({"label": "advert"}, "must be 'ham' or 'spam'"),
        ({"separator": "::"}, "one character"),
        ({"encoding": "klingon"}, "no encoding 'klingon'"),
        ({"text_column": "body"}, "no column 'body'; it has 'label', 'text'"),
        ({"text_column": 1, "label_column": "label"}, "both the label and the text"),
        ({"header": False}, "line 1: unknown label 'label'"),
    ],
)
def test_wrong_options(write, options, cause):
    with pytest.raises(CorpusError, match=cause):
        list(read(write("label,text\nham,See you\nspam,Win now"), **options))


def test_skipped_rows_are_noted_then_counted(write):
    notes = []
    path = write("label,text\nham,See you\n" + "promo,Buy\n" * 25 + "spam,Win now")
    assert list(read(path, skip_bad_rows=True, on_note=notes.append)) == TWO
    assert len(notes) == 11
    assert "line 3: skipped: unknown label 'promo'" in notes[0]
    assert notes[-1].endswith("skipped 25 bad rows in all.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", 'ok, fine\n\n  \n"back\n'),
        ("a.CSV", 'id,text\n7,"ok, fine"\n8,"""back"\n'),
        ("a.json", '["ok, fine", "\\"back"]'),
        ("a", 'ham\tok, fine\nham\t"back\n'),
    ],
)
def test_all_of_one_label(write, name, content):
    assert list(read(write(content, name), label="ham")) == [("ham", "ok, fine"), ("ham", '"back')]


def test_a_label_in_the_file_is_not_overruled(write):
    with pytest.raises(CorpusError, match="line 2: labelled spam, in a file given as ham"):
        list(read(write("ham\tSee you\nspam\tWin now"), label="ham"))


def test_reading_is_lazy_and_can_be_repeated(tmp_path):
    examples = read(tmp_path / "later")
    (tmp_path / "later").write_text("ham,See you\nspam,Win now")
    assert list(examples) == list(examples) == TWO


@given(
    st.lists(st.tuples(st.sampled_from(["ham", "spam"]), st.text('ab é",;|\t\n', max_size=12)), min_size=1),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, -1]),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator, quoting, order):
    text = io.StringIO()
    table = [row[::order] for row in [("label", "text"), *rows]]
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(table)
    path = tmp_path_factory.getbasetemp() / "written"
    path.write_bytes(text.getvalue().encode())
    options = {} if any(text for _, text in rows) else {"text_column": "text"}
    assert list(read(path, on_note=pytest.fail, **options)) == rows
