import gzip

import pytest

from tinyspam import limits
from tinyspam.corpus import read, records
from tinyspam.errors import CorpusError, LimitError

DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n"


@pytest.fixture
def backup(tmp_path):
    def write(*elements, start=DECLARATION + "<smses>", end="</smses>"):
        path = tmp_path / "sms.xml"
        path.write_text("\n".join([start, *elements, end]), encoding="utf-8")
        return path

    return write


def sms(body, box=1):
    return f'<sms address="+15550100" date="1700000000123" type="{box}" body="{body}" />'


def mms(*parts, box=1):
    return f'<mms date="soon" sub="null" msg_box="{box}"><parts>{"".join(parts)}</parts></mms>'


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Hi &#55357;&#56832;!", "Hi 😀!"),
        ("&#xD83D;&#xde00;&#10;&#55357;&#56832;", "😀\n😀"),
        ("&#128512; é &#34;&#60;&#38;", '😀 é "<&'),
        ("&amp;#55357; &lt;b&gt;", "&#55357; <b>"),
        ("null", "null"),
    ],
)
def test_text(backup, written, text):
    [record] = records(backup(sms(written)))
    assert (record.text, record.label, record.error) == (text, None, None)
    assert record.fields == {"from": "+15550100", "date": "2023-11-14T22:13:20+00:00"}


def test_what_is_left_out_or_replaced_is_noted(backup):
    picture = '<part ct="image/jpeg" text="null" data="AAAA" />'
    words = '<part ct="application/smil" text="&lt;smil/&gt;" /><part ct="text/plain" text="Look" />'
    path = backup(
        sms("mine", 2),
        mms(words, picture),
        mms(picture),
        mms(words, box=2),
        sms("a&#55357;b&#0;\x1b&#9999999;"),
    )
    notes = []
    found = [(record.place, record.text) for record in records(path, on_note=notes.append)]
    assert found == [(f"{path}, message 2", "Look"), (f"{path}, message 5", "a\ufffdb\ufffd\ufffd\ufffd")]
    assert {note.removeprefix(f"{path}: ") for note in notes} == {
        "sent messages and drafts left out: 2.",
        "MMS without text left out: 1.",
        "characters that XML forbids, read as U+FFFD: 4.",
    }


def test_a_video_is_no_long_row(backup):
    video = f'<part ct="video/mp4" data="{"QUJD" * limits.ROW_CHARACTERS}" />'
    path = backup(mms(video, '<part ct="text/plain" text="Watch" />'), sms("next"))
    assert list(read(path, label="ham")) == [("ham", "Watch"), ("ham", "next")]


def test_a_large_packed_backup(backup, tmp_path):
    packed = tmp_path / "sms.XML.gz"
    packed.write_bytes(
        gzip.compress(backup(*(sms(f"{n} &#55357;&#56832;") for n in range(3000))).read_bytes())
    )
    assert [record.text for record in records(packed)] == [f"{n} 😀" for n in range(3000)]


@pytest.mark.parametrize("end", ['<sms body="cut', '<sms body="a & b" /></smses>', ""])
def test_messages_before_the_damage_are_answered(backup, end):
    found = records(backup(sms("first"), end=end))
    assert next(found).text == "first"
    with pytest.raises(CorpusError, match="line 4: broken XML"):
        next(found)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ('<!DOCTYPE smses [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><smses>', "line 1: a DOCTYPE"),
        ("<calls>", "<calls> is not"),
        ("<smses>" + "<a>" * 100, "nested deeper"),
        ("<smses><sms />", "message 1: an <sms> without a body"),
    ],
)
def test_refusals(backup, start, cause):
    with pytest.raises(CorpusError, match=cause):
        list(read(backup(start=start), label="ham"))


def test_a_tag_past_the_limit(backup):
    with pytest.raises(LimitError, match="line 3"):
        list(records(backup(sms("a" * 2 * limits.ROW_CHARACTERS))))


def test_a_backup_has_no_labels(backup):
    with pytest.raises(CorpusError, match="--ham-from"):
        list(read(backup(sms("Hi"))))
