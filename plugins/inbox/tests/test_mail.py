import gzip
import mailbox

import pytest

from tinyspam.corpus import read, records
from tinyspam.errors import CorpusError

HEAD = b"From: Ann <ann@example.com>\nDate: yesterday\nSubject: Hello\n"
HTML = b"Content-Type: text/html\n\n"


def multipart(kind, *parts):
    body = b"".join(b"--x\n" + part + b"\n" for part in parts)
    return HEAD + b"Content-Type: multipart/" + kind + b"; boundary=x\n\n" + body + b"--x--\n"


def only(tmp_path, raw, **options):
    (tmp_path / "a.eml").write_bytes(raw)
    [record] = records(tmp_path / "a.eml", **options)
    return record


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (HEAD + b"\nSee you\n", "Hello\nSee you"),
        (b"\xef\xbb\xbf" + (HEAD + b"\nSee\nyou").replace(b"\n", b"\r\n"), "Hello\nSee\nyou"),
        (b"Subject: =?utf-8?q?Caf=C3=A9?=\n\nth\xc3\xa9", "Café\nthé"),
        (b"Subject: Caf\xc3\xa9\n\n", "Café"),
        (HEAD + b"Content-Type: text/plain; charset=koi8-r\n\n\xd0\xd2\xc9\xda", "Hello\nприз"),
        (HEAD + b"Content-Type: text/plain; charset=whatever\n\nHi", "Hello\nHi"),
        (HEAD + b"Content-Type: text/plain; charset=punycode\n\nHi", "Hello\nHi"),
        (HEAD + b"Content-Transfer-Encoding: base64\n\nV2luIG5vdw==", "Hello\nWin now"),
        (HEAD + HTML + b"<style>p{}</style><p>F<b>re</b>e<!-- x --></p>&pound;5 &a", "Hello\nFree £5 &a"),
        (HEAD + HTML + b"<a id=1 href='http://example.com'>Go</a>", "Hello\nhttp://example.com Go"),
        (multipart(b"alternative", b"\nplain", HTML + b"rich"), "Hello\nplain"),
        (multipart(b"alternative", b"\n ", HTML + b"rich"), "Hello\nrich"),
        (multipart(b"mixed", b"Content-Disposition: attachment\n\nlog", b"\nbody"), "Hello\nbody"),
        (multipart(b"mixed", b"Content-Type: image/png\n\nPNG"), "Hello"),
    ],
)
def test_text(tmp_path, raw, text):
    record = only(tmp_path, raw)
    assert (record.text, record.error) == (text, None)


def test_bytes_of_an_unnamed_encoding(tmp_path):
    raw = HEAD + b"\n\xa35"
    with pytest.warns(UserWarning, match="U.FFFD"):
        assert only(tmp_path, raw).text == "Hello\n\ufffd5"
    record = only(tmp_path, raw, encoding="cp1252")
    assert (record.text, record.fields) == (
        "Hello\n£5",
        {"from": "Ann <ann@example.com>", "date": "yesterday"},
    )


BROKEN = {
    "empty": b"",
    "no headers": b"just words",
    "no boundary": HEAD + b"Content-Type: multipart/mixed; boundary=x\n\nlost",
    "base64": HEAD + b"Content-Transfer-Encoding: base64\n\nV2luI",
    "long header": b"Subject: " + b"a " * 10_000,
    "long page": HEAD + HTML + b"<p>" * 2_000_000,
    "many parts": multipart(b"mixed", *[b"\na"] * 10_001),
    "deep": (HEAD + b"Content-Type: message/rfc822\n\n") * 5000,
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_mail_is_an_error_record(tmp_path, name):
    record = only(tmp_path, BROKEN[name])
    assert record.error.startswith("a broken mail")
    assert record.place == str(tmp_path / "a.eml")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_rest_of_an_mbox_is_answered(tmp_path, pack):
    path = tmp_path / "in.mbox"
    mails = [HEAD + b"\none\n", b"just words\n", HEAD + b"\nthree\n"]
    path.write_bytes(pack(b"\n".join(b"From ann Mon Jan  1 10:00:00 2024\n" + mail for mail in mails)))
    assert [record.text for record in records(path)] == ["Hello\none", "", "Hello\nthree"]
    with pytest.raises(CorpusError, match="mbox, message 2: a broken mail"):
        list(read(path, label="ham"))


@pytest.mark.parametrize(("raw", "cause"), [(b"", "is empty"), (HEAD, "not an mbox")])
def test_no_mbox(tmp_path, raw, cause):
    (tmp_path / "in.mbox").write_bytes(raw)
    with pytest.raises(CorpusError, match=cause):
        list(records(tmp_path / "in.mbox"))


def test_a_maildir_without_its_junk_folder(tmp_path):
    box = mailbox.Maildir(tmp_path / "box")
    box.add_folder("Junk").add(HEAD + b"\njunk")
    assert list(records(tmp_path / "box")) == []
    box.add(HEAD + b"\nnew")
    (tmp_path / "box/cur/1").write_bytes(HEAD + b"\nseen")
    assert list(read(tmp_path / "box", label="ham")) == [("ham", "Hello\nseen"), ("ham", "Hello\nnew")]


def test_a_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    with pytest.raises(CorpusError, match="is a folder, but no Maildir"):
        list(records(tmp_path))
    for name in ("b.EML", "a.eml", "c", ".hidden.eml", "inner/d.eml"):
        (tmp_path / name).write_bytes(HEAD)
    notes = []
    places = [record.place for record in records(tmp_path, on_note=notes.append)]
    assert places == [f"{tmp_path}, a.eml", f"{tmp_path}, b.EML"]
    assert notes == [f"{tmp_path}: folders and other files left out: 2."]
    assert len(list(records(tmp_path, reader="eml", on_note=notes.append))) == 3
    with pytest.raises(CorpusError, match="as a folder"):
        list(records(tmp_path / "c", reader="folder"))
