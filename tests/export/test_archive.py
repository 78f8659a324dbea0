import os
import subprocess
import sys
import zipfile

import pytest

import tinyspam
from tinyspam.export import to_pyz
from tinyspam.text.sms import SmsTokenizer

BARE = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}


def python(folder, *arguments):
    command = [sys.executable, "-I", "-S", *arguments]
    return subprocess.run(command, cwd=folder, env=BARE, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, sample):
    folder = tmp_path_factory.mktemp("pyz")
    # With its labels swapped, this model cannot be taken for the built-in one.
    swapped = [("ham" if label == "spam" else "spam", text) for label, text in sample]
    model = tinyspam.train(swapped)
    model.learn("spam", "see you")
    (folder / "own.pyz").write_bytes(to_pyz(model, "Our inbox"))
    (folder / "built_in.pyz").write_bytes(to_pyz(tinyspam.load()))
    folder.chmod(0o555)
    yield folder
    folder.chmod(0o755)
    assert sorted(path.name for path in folder.iterdir()) == ["built_in.pyz", "own.pyz"]


@pytest.mark.parametrize(
    ("arguments", "status", "start"),
    [
        (["classify", "see you"], 0, "spam\t"),
        (["classify", "--exit-status", "see you"], 0, "spam\t"),
        (["classify", "--exit-status", "qzxv"], 1, "ham\t"),
        (["classify", "--exit-status", "Ваш приз"], 2, "unsure\t"),
        (["classify", "-m", "missing.model", "hello"], 3, ""),
        (["train", "--help"], 0, "usage: tinyspam train"),
    ],
)
def test_it_runs_with_nothing_around_it(folder, arguments, status, start):
    done = python(folder, "own.pyz", *arguments)
    assert done.returncode == status, done.stderr
    assert done.stdout.startswith(start)
    assert "Traceback" not in done.stderr


def test_commands_keep_their_examples(folder):
    assert "tinyspam train messages.csv" in python(folder, "own.pyz", "train", "--help").stdout


def test_it_can_be_imported(folder):
    code = (
        "import sys; sys.path.insert(0, 'own.pyz'); import tinyspam; print(tinyspam.classify('see you')[0])"
    )
    assert python(folder, "-c", code).stdout == "spam\n"


def test_the_built_in_model_fits_in_300_kilobytes(folder):
    assert (folder / "built_in.pyz").stat().st_size <= 300_000


@pytest.mark.parametrize(("name", "credit"), [("own.pyz", b"Our inbox"), ("built_in.pyz", b"Almeida")])
def test_a_pyz_exports_itself_byte_for_byte_and_passes_its_credit_on(folder, tmp_path, name, credit):
    for form in "pyz", "module":
        done = python(folder, name, "export", "--to", form, "-o", str(tmp_path / form))
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "pyz").read_bytes() == (folder / name).read_bytes()
    assert credit in (tmp_path / "module").read_bytes()
    with zipfile.ZipFile(folder / name) as archive:
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_a_model_that_needs_a_plugin_is_refused(sample):
    tinyspam.register("tokenizers", "not-in-a-pyz", SmsTokenizer)
    with pytest.raises(tinyspam.TinyspamError, match="tokenizer 'not-in-a-pyz' is a plugin"):
        to_pyz(tinyspam.train(sample, tokenizer="not-in-a-pyz"))
