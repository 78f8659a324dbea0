import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tinyspam.cli import terminal


@pytest.fixture
def screen(start):
    """What a command shows on a real terminal."""
    pty = pytest.importorskip("pty")

    def run(line, typed=b"", env=(), streams=("stdin", "stdout", "stderr")):
        ours, theirs = pty.openpty()
        env = {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", **dict(env)}
        start(line, env=env, **{"stdout": subprocess.DEVNULL, **dict.fromkeys(streams, theirs)})
        os.close(theirs)
        os.write(ours, typed)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal with an error.
            while data := os.read(ours, 4096):
                shown += data
        os.close(ours)
        return shown.decode()

    return run


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("win £", 5),
        ("恭喜", 4),
        ("한글", 4),
        ("ｆ＿", 4),
        ("🎁⭐", 4),
        ("e\u0301", 1),
        ("ข้าว", 3),
        ("मुफ्त इनाम", 8),
        ("a\u200d", 1),
    ],
)
def test_width(text, columns):
    assert terminal.width(text) == columns


def test_tables_are_aligned_and_harmless():
    rows = [("恭喜", 1, "\x1b[2J"), ("a\u202e", 22, "b\nc\x9b")]
    assert terminal.table(rows, "<><", ("word", "n", "text")) == [
        "word      n  text",
        r"恭喜      1  \x1b[2J",
        r"a\u202e  22  b\nc\x9b",
    ]


@pytest.mark.parametrize(
    ("text", "shown"), [("a\n b", "a b"), ("恭喜中奖恭喜", "恭喜..."), ("a" + " " * 99 + "b", "a...")]
)
def test_shorten(text, shown):
    assert terminal.shorten(text, 8) == shown


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour(screen, start, env, coloured):
    assert ("\x1b[" in screen("explain 'win cash'", env=env)) == coloured
    assert b"\x1b" not in start("explain 'win cash'", env=env).communicate()[0]


@pytest.mark.parametrize(
    "line", ["classify -i evil.csv --csv", "evaluate evil.csv --built-in", "keywords evil.csv"]
)
def test_a_message_cannot_drive_the_terminal(screen, line):
    Path("evil.csv").write_text("spam,see you \x1b]0;x\x07\u202e\x9b\nham,see you\n", encoding="utf-8")
    shown = screen(line, env={"NO_COLOR": "1"})
    assert "see" in shown
    assert not set(shown) & set("\x1b\x07\u202e\x9b")


def test_a_console_that_lacks_a_character(start):
    process = start("explain 'win 恭'", env={"PYTHONIOENCODING": "ascii"})
    out, err = process.communicate()
    rows = [line for line in out.decode().splitlines() if line.startswith(("win", "_", "\\"))]
    assert (process.returncode, err) == (0, b"")
    assert r"\u606d" in out.decode()
    assert len({row.index(".") for row in rows}) == 1


@pytest.mark.parametrize(
    ("line", "progress"),
    [
        ("info many.csv", "read 5,000"),
        ("classify -i many.csv", "answered"),
        ("evaluate many.csv", "split 5 of 5"),
    ],
)
def test_progress_is_for_a_terminal_and_is_cleared(screen, start, line, progress):
    Path("many.csv").write_text("".join(f"ham,see {'a' * n}\nspam,win {'b' * n}\n" for n in range(30)) * 84)
    assert start(line).communicate()[1] == b""
    shown = screen(line, streams=("stderr",))
    assert progress in shown
    assert shown.endswith(" \r")


def test_typing_messages(screen):
    shown = screen("classify", typed=b"hello\n\x04")
    assert "one message on each line" in shown
    assert "\t0." in shown
