from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinyspam
from tinyspam import Model, TinyspamError, limits
from tinyspam.errors import LimitError, ModelFileError, PluginError


@pytest.fixture(scope="module")
def data(sample):
    model = tinyspam.train(sample)
    model.learn("spam", "hello zorb")
    return model.to_bytes()


def signed(body):
    return b"tinyspam-model 1 %d %08x\n" % (len(body), crc32(body)) + body


def edited(data, old, new):
    assert old in data
    return signed(data.partition(b"\n")[2].replace(old, new, 1))


def test_round_trip(data, tmp_path):
    Model.from_bytes(data).save(tmp_path / "my.model")
    assert tinyspam.load(tmp_path / "my.model").to_bytes() == data


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:500] + b"#" + data[501:], "damaged: its checksum"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data.replace(b"model 1 ", b"model 0 "), "damaged"),
        (lambda data: data.replace(b"\n", b"\r\n"), "line ends"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:20], "cut short"),
        (lambda data: data[:5], "cut short"),
        (lambda data: data.replace(b"model 1 ", b"model 2 "), "format 2, from a newer tinyspam"),
        (lambda data: b"", "empty file"),
        (lambda data: b"label,text\n", "not a tinyspam model"),
        (lambda data: edited(data, b"revision\t1", b"revision\t9"), "revision 9 of the sms tokenizer"),
        (lambda data: edited(data, b"cutoffs\t0.2", b"cutoffs\tnan"), "out of range"),
        (lambda data: edited(data, b"bias\t0", b"bias\t" + b"9" * 400), "out of range"),
        (lambda data: edited(data, b"repeats\t0", b"repeats\t-1"), "negative"),
        (
            lambda data: edited(data, b"\n\nweights", b"\n\nvectorizer\n" + b"[" * 99999 + b"\n\nweights"),
            "valid",
        ),
    ],
)
def test_a_bad_file_says_what_is_wrong(data, tmp_path, damage, cause):
    (tmp_path / "my.model").write_bytes(damage(data))
    with pytest.raises(ModelFileError, match=f"my.model: .*{cause}"):
        tinyspam.load(tmp_path / "my.model")


def test_a_missing_file_and_a_folder(tmp_path):
    for path in tmp_path / "none", tmp_path:
        with pytest.raises(ModelFileError, match="cannot read the model"):
            tinyspam.load(path)


def test_bad_counts(data):
    model = Model.from_bytes(edited(data, b"counts\n0 ", b"counts\nx "))
    with pytest.raises(ModelFileError, match="counts are not valid"):
        model.merge(model)


def test_a_model_that_only_claims_to_be_mergeable(data):
    model = Model.from_bytes(edited(data, b"classifier\tmultinomial", b"classifier\tsvm"))
    with pytest.raises(TinyspamError, match="cannot merge"):
        model.merge(model)


def test_counts_beyond_the_number_of_messages(sample):
    data = tinyspam.train(sample, "classic", classifier="bernoulli").to_bytes()
    model = Model.from_bytes(edited(data, b"messages\t40", b"messages\t1"))
    with pytest.raises(ModelFileError, match="counts are not valid"):
        model.merge(model)


def test_a_missing_plugin_is_never_replaced(data):
    with pytest.raises(PluginError, match=r"model: no stemmer 'rare'\. Install"):
        Model.from_bytes(edited(data, b"stemmer\tnone", b"stemmer\trare"))


def test_the_size_limit(data, tmp_path, monkeypatch):
    model = Model.from_bytes(data)
    model.save(tmp_path / "my.model")
    monkeypatch.setattr(limits, "MODEL_BYTES", 1000)
    for refused in model.to_bytes, lambda: tinyspam.load(tmp_path / "my.model"):
        with pytest.raises(LimitError, match="limit of 1,000"):
            refused()


def test_a_token_that_would_break_the_file_is_refused(sample):
    tinyspam.register("stemmers", "tabbed", lambda: lambda token: token + "\t")
    with pytest.raises(ModelFileError, match="holds a tab"):
        tinyspam.train(sample, stemmer="tabbed").to_bytes()


@given(st.integers(0, 700), st.integers(0, 6), st.text("0919-.e\t\nx:=", max_size=4))
def test_any_edit_gives_a_working_model_or_our_error(data, at, length, insert):
    body = data.partition(b"\n")[2]
    try:
        model = Model.from_bytes(signed(body[:at] + insert.encode() + body[at + length :]))
    except TinyspamError:
        return
    assert 0 <= model.score("claim your prize") <= 1
