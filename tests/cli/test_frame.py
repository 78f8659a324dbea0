import errno
import json
import os
import signal
import sys

import pytest

import tinyspam
from tinyspam import registry

COMMANDS = list(registry.BUILT_IN["commands"])
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def test_help_and_version(cli):
    assert set(COMMANDS) <= {line.split()[0] for line in cli("--help").lines if line}
    assert cli("help help").out == cli("-h --help").out == cli("help").out
    assert cli("help train").out == cli("train -h").out
    assert cli("--version").out == f"tinyspam {tinyspam.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(cli, command):
    assert f"  tinyspam {command}" in cli(f"{command} --help").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a command"),
        ("clasify hi", "choose from: classify"),
        ("-m my.model classify", "command comes first"),
        ("classify --jso", "unrecognized arguments: --jso"),
        ("classify --json --csv", "not allowed"),
        ("classify hi -i messages.csv", "not both"),
        ("classify -i a -i b", "one file"),
        ("classify -m messages.csv hi", "not a tinyspam model"),
        ("classify -m 'no\x1b[2J\nsuch' hi", r"no\x1b[2J\nsuch: cannot read"),
        ("classify -m '' hi", "cannot read"),
        ("classify -i my.model", "a tinyspam model"),
        ("classify --encoding hex", "no encoding"),
        ("train messages.csv", "-o/--output"),
        ("train -o new", "no messages"),
        ("train - - -o new", "only once"),
        ("train absent.csv -o new", "cannot read absent.csv"),
        ("train --spam-from messages.csv -o new", "labelled ham"),
        ("train messages.csv --preset best -o new", "no preset"),
        ("train messages.csv --classifier multinomial:beta=1 -o new", "beta"),
        ("evaluate messages.csv -m my.model --folds 5", "--folds does not go with"),
        ("evaluate messages.csv -m my.model --built-in", "--model does not go with"),
        ("evaluate messages.csv --holdout 20", "such as 20%"),
        ("evaluate messages.csv --holdout nan", "expected a share"),
        ("evaluate messages.csv --min-recall most", "expected a share"),
        ("evaluate messages.csv --max-false-alarms 0.5", "such as 0.5%"),
        ("keywords --top -1", "whole number"),
        ("keywords --preset classic", "--preset does not go with"),
        ("info messages.csv -m my.model", "not both"),
        ("merge my.model -o new", "two or more"),
        ("learn -m my.model", "no message"),
        ("learn -m my.model --ham ' '", "no message"),
        ("learn -m my.model --ham - --spam -", "only once"),
        ("learn -m my.model --ham hi --spam hi", "both as ham and as spam"),
        ("learn -m my.model --ham hi --undo", "never given to learn"),
        ("learn --ham hi", "built-in model never changes"),
        ("tune messages.csv -o new --max-false-alarms 0.1%", "takes 2,995 different ham"),
    ],
)
def test_a_failure_is_one_line_and_changes_nothing(cli, folder, line, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = cli(line, status=3)
    assert (result.out, result.err.count("\n")) == ("", 1)
    assert result.err.startswith("tinyspam: ")
    assert cause in result.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_files_may_follow_options(cli):
    assert json.loads(cli("info messages.csv --json messages.csv").out)["messages"] == 120


class Greet:
    """Say hello."""

    def configure(parser):
        parser.add_argument("number", type=int)

    def run(args):
        print("Hello", 6 // args.number)
        return args.number


def test_a_plugin_command(cli, monkeypatch):
    monkeypatch.setattr(registry, "_registered", {("commands", "greet"): Greet})
    assert cli("greet 2", status=2).out == "Hello 3\n"
    assert "Say hello." in cli("greet --help").out
    assert "  greet " in cli("--help").out
    assert json.loads(cli("plugins --json").out)["commands"]["greet"] == "registered in code"
    assert cli("greet 0", status=3).err.startswith("tinyspam: greet failed: ZeroDivisionError")


def test_plugins_lists_every_kind(cli):
    assert {"presets", *registry.BUILT_IN} <= {line.split()[0] for line in cli("plugins").lines}


def imported(start, line):
    code = "import sys; from tinyspam.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    return set(start(line, python=("-S", "-c", code)).communicate(b"hi\n")[1].decode().split())


@pytest.mark.parametrize("line", ["classify hi", "classify"])
def test_classify_imports_little(start, line):
    modules = imported(start, line)
    heavy = {"json", "csv", "shutil", "tinyspam.corpus.reading", "tinyspam.evaluation", "tinyspam.cli.train"}
    assert "tinyspam.cli.classify" in modules
    assert not modules & heavy


@pytest.mark.parametrize(
    "line",
    ["explain 恭喜é", "evaluate messages.csv", "train messages.csv -o new", "learn --ham hi -m my.model"],
)
def test_a_trimmed_standard_library_gives_the_same(start, line):
    missing = (
        "unicodedata logging email urllib xml decimal sqlite3 asyncio multiprocessing lzma uuid _ssl _hashlib"
    )
    code = f"import sys; sys.modules.update(dict.fromkeys({missing.split()})); import tinyspam.__main__"
    trimmed = start(line, python=("-S", "-c", code))
    assert trimmed.communicate()[0] == start(line).communicate()[0]
    assert trimmed.returncode == 0


@pytest.mark.parametrize("line", ["classify", "plugins"])
def test_a_closed_pipe_ends_quietly(start, line):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(line, stdout=writing)
    os.close(writing)
    assert process.communicate(b"hi\n")[1] == b""
    assert process.returncode == 141


@posix
def test_ctrl_c_ends_quietly(start):
    process = start("classify", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    os.write(process.stdin.fileno(), b"hi\n")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_no_verdict(start):
    with open("/dev/full", "wb") as full:
        process, mute = (
            start("classify --exit-status hi", stdout=full, **more) for more in ({}, {"stderr": full})
        )
    (line,) = process.communicate()[1].decode().splitlines()
    assert os.strerror(errno.ENOSPC) in line
    assert process.returncode == mute.wait() == 3


@pytest.mark.parametrize("name", ["stdin", "stdout"])
def test_a_closed_stream(folder, capsys, monkeypatch, name):
    with monkeypatch.context() as patch:
        patch.setattr(sys, name, None)
        assert tinyspam.cli.main(["classify"]) == 3
    assert "is closed" in capsys.readouterr().err
