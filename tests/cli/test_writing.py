import json
import os
import shutil
from argparse import Namespace
from pathlib import Path

import pytest

import tinyspam
from tinyspam.cli import outputs

WRITERS = [
    "train messages.csv",
    "merge my.model my.model",
    "learn --ham hello -m my.model",
    "tune new.csv -m my.model --max-false-alarms 50%",
]


@pytest.fixture(autouse=True)
def new_messages(folder):
    Path("new.csv").write_text("spam,Win a prize\n" + "".join(f"ham,See you, {name}\n" for name in "abcdef"))


def test_train_writes_what_the_library_does(cli):
    report = json.loads(cli("train messages.csv --preset classic --vectorizer bag -o new --json").out)
    model = tinyspam.train(tinyspam.read("messages.csv"), "classic", vectorizer="bag")
    assert Path("new").read_bytes() == model.to_bytes()
    assert report == {"model": "new", **model.info()}


def test_a_warning_is_a_one_line_note(cli):
    (note,) = cli("train - -o new", stdin=b"ham,k\nspam,7\n").err.splitlines()
    assert note.startswith("tinyspam: too little")


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("target", "cause"), [("notes.txt", "not a model"), ("learned", "holds corrections")]
)
def test_what_would_be_lost_needs_force(cli, writer, target, cause):
    Path("notes.txt").write_text("Mine")
    cli("learn -m my.model --spam win -o learned")
    before = Path(target).read_bytes()
    assert cause in cli(f"{writer} -o {target}", status=3).err
    assert Path(target).read_bytes() == before
    cli(f"{writer} -o {target} --force")
    assert tinyspam.load(target).to_bytes() != before


@pytest.mark.parametrize("line", ["learn --ham hi", "tune new.csv --max-false-alarms 50%", *WRITERS[2:]])
def test_an_update_replaces_no_model(cli, line, model_bytes):
    assert "with -m" in cli(f"{line} -o my.model", status=3).err
    assert Path("my.model").read_bytes() == model_bytes


@pytest.mark.parametrize("writer", WRITERS[:2])
def test_a_plain_model_is_replaced_unless_it_is_an_input(cli, writer):
    shutil.copy("my.model", "old")
    cli(f"{writer} -o old")
    os.link(writer.split()[1] if "train" in writer else "my.model", "link")
    assert "also an input" in cli(f"{writer} -o link", status=3).err


@pytest.mark.parametrize(
    ("target", "cause"), [("-", "ordinary"), (".", "ordinary"), ("no/new", "no such folder")]
)
def test_what_force_cannot_mend(cli, target, cause):
    assert cause in cli(f"train messages.csv --force -o {target}", status=3).err


def test_another_kind_of_output_tells_its_own_files(folder):
    args = Namespace(output="my.model", force=False)
    outputs.check(args, [], is_own=lambda path: path == "my.model")
    with pytest.raises(tinyspam.TinyspamError, match="did not write it"):
        outputs.check(args, [], is_own=lambda path: False)


@pytest.mark.parametrize("line", ["learn --ham hi -m", "train messages.csv --force -o"])
def test_the_built_in_model_is_never_written(start, folder, line):
    shutil.copytree(Path(tinyspam.__file__).parent, "copied", ignore=shutil.ignore_patterns("__pycache__"))
    built_in = Path("copied/model/builtin.model")
    before = built_in.read_bytes()
    assert (
        b"never changes" in start(f"{line} {built_in.as_posix()}", python=("-m", "copied")).communicate()[1]
    )
    assert built_in.read_bytes() == before


def test_learn_from_the_built_in_model(cli):
    cli("learn --spam - -o mine", stdin=b"See you\nat six\n")
    assert tinyspam.load("mine").classify("See you\nat six").label == "spam"
    assert tinyspam.load().info()["corrections"] == 0


def test_undo_restores_the_file(cli, model_bytes):
    Path("fixes.csv").write_text("spam,See you\nspam,See you\nham,Free prize\n")
    report = json.loads(cli("learn fixes.csv --ham Win -m my.model --json").out)
    assert (report["ham"], report["spam"], report["corrections"]) == (2, 1, 3)
    assert [line.split()[0] for line in cli("classify -m my.model 'See you' 'Free prize'").lines] == [
        "spam",
        "ham",
    ]
    cli("learn fixes.csv --spam Win -m my.model --undo", status=3)
    assert "Undid 2 ham and 1 spam" in cli("learn fixes.csv --ham Win -m my.model --undo").out
    assert Path("my.model").read_bytes() == model_bytes


def test_sixteen_learners_and_a_tuner_lose_nothing(start, folder):
    lines = [f"learn -m my.model --spam offer{letter}" for letter in "abcdefghijklmnop"]
    lines.insert(8, WRITERS[-1])
    assert {process.wait() for process in [start(line) for line in lines]} == {0}
    model = tinyspam.load("my.model")
    assert model.info()["corrections"] == 16
    assert model.cutoffs != (0.2, 0.8)
    assert sorted(os.listdir()) == ["messages.csv", "my.model", "new.csv"]


def test_of_learners_that_start_one_file_only_one_succeeds(start):
    processes = [start(f"learn -m my.model -o new --spam offer{letter}") for letter in "abcd"]
    assert sorted(process.wait() for process in processes) == [0, 3, 3, 3]


def test_tune_saves_and_shows_the_cost_and_merge_resets(cli):
    assert cli("merge my.model my.model -o sum").err == ""
    assert "blocked, of 1 spam" in cli(f"{WRITERS[-1]} -o tuned").out
    report = json.loads(cli(f"{WRITERS[-1]} --json").out)
    assert tuple(report["cutoffs"]) == tinyspam.load("my.model").cutoffs == tinyspam.load("tuned").cutoffs
    assert "reset" in cli("merge my.model tuned -o sum").err
    assert tinyspam.load("sum").info()["spam"] == 40


def test_tune_without_spam_says_that_the_cost_is_unknown(cli):
    assert "no spam" in cli("tune --ham-from - --max-false-alarms 90% -o tuned", stdin=b"hi\nsee you\n").err
