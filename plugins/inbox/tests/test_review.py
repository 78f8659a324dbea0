import io
import json
import os
import subprocess
import sys

import pytest
from tinyspam_inbox import keys
from tinyspam_inbox.answers import Answers
from tinyspam_inbox.order import Order

import tinyspam
from tinyspam.cli import main
from tinyspam.corpus import records

COMMAND = [sys.executable, "-m", "tinyspam", "review", "inbox.jsonl"]
PLACES = ["дома", "в школе", "на работе", "у метро", "в парке", "на даче", "в кино", "у врача"]
PRIZES = ["телефон", "автомобиль", "миллион", "бонус", "кредит", "ноутбук", "отпуск", "купон"]
RUSSIAN = {f"привет увидимся завтра {place}": "ham" for place in PLACES} | {
    f"вы выиграли {prize} срочно звоните": "spam" for prize in PRIZES
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def inbox(folder):
    def write(texts):
        (folder / "inbox.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return list(records("inbox.jsonl"))

    return write


@pytest.fixture
def review(monkeypatch, capsys):
    def run(typed, *words, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.replace(" ", "\n").encode())))
        assert main(["review", *(words or ["inbox.jsonl"])]) == status
        return "".join(capsys.readouterr())

    return run


def saved():
    return Answers("answers.jsonl").read()


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("", []),
        ("s h", ["spam", "ham"]),
        ("SPAM 0 1", ["spam", "ham", "spam"]),
        ("s q h", ["spam"]),
        ("skip  h", ["ham"]),
        ("what s", ["spam"]),
        ("u s u h", ["ham"]),
        ("s k u", ["spam"]),
        ("s h k u u u", []),
        ("s s s u h h h", ["spam", "spam", "ham"]),
    ],
)
def test_actions(inbox, review, typed, labels):
    inbox(["lunch at noon", "claim a prize", "call me back"])
    review(typed)
    assert [label for label, _ in saved()] == labels
    assert len({text for _, text in saved()}) == len(labels)


def test_undo_asks_the_same_message_again(inbox, review):
    inbox(RUSSIAN)
    review("s")
    [(_, first)] = saved()
    os.remove("answers.jsonl")
    review("s h u u h")
    assert saved() == [("ham", first)]


def test_resumes_and_asks_once_about_repeats(inbox, review):
    inbox(["Your code is 1234", "your code is 9876!", " ", "lunch at noon"])
    assert "2 left" in review("h")
    assert "1 left; so far 1 ham" in review("h")
    assert "No message is left.\n" in review("s")
    assert len(saved()) == 2


def test_any_text_is_saved_whole_and_shown_harmlessly(inbox, review):
    text = '=1 \x1b[2J "a",\r\nb\u2028\x85\0 \ud83d 恭喜 \u202e' + "x " * 2000
    inbox([text])
    shown = review("s")
    assert list(tinyspam.read("answers.jsonl")) == [("spam", text)]
    assert "\\x1b[2J" in shown
    assert not {"\x1b", "\u202e", "\r"} & set(shown)
    assert os.name == "nt" or os.stat("answers.jsonl").st_mode & 0o077 == 0


def test_least_certain_first_with_evidence(inbox, review, sample):
    model = tinyspam.train(sample)
    model.save("my.model")
    texts = ["Claim your free prize now", "your lunch is free", "see you at home tonight"]
    inbox(texts)
    shown = review("h", "inbox.jsonl", "-m", "my.model")
    doubtful = min(texts, key=lambda text: abs(model.score(text) - 0.5))
    token, share = model.explain(doubtful)[0]
    assert saved() == [("ham", doubtful)]
    assert f"{token} {share:+.1f}" in shown.split(keys.PROMPT)[0]


def test_answers_teach_an_unknown_script(inbox, review, sample):
    tinyspam.train(sample).save("my.model")
    inbox([*RUSSIAN, "вы выиграли приз", "увидимся завтра"])
    assert "this script is new" in review("", "inbox.jsonl", "-m", "my.model")
    for text, label in RUSSIAN.items():
        Answers("answers.jsonl").add(label, text)
    shown = review("k", "inbox.jsonl", "-m", "my.model")
    assert "Guess from your answers" in shown
    assert "выиграли +" in shown
    assert "увидимся -" in shown


def test_order_follows_the_answers(inbox):
    mixed = "привет вы выиграли увидимся"
    order = Order(
        inbox(["вы выиграли приз срочно звоните", mixed, "привет увидимся завтра"]), tinyspam.load(), []
    )
    order.update([(label, text) for text, label in RUSSIAN.items()])
    assert order.take().text == mixed


@pytest.mark.parametrize(("label", "pick"), [("ham", max), ("spam", min)])
def test_the_missing_label_is_looked_for(inbox, sample, label, pick):
    model, texts = tinyspam.train(sample), [text for _, text in sample]
    order = Order(inbox(texts), model, [(label, place) for place in PLACES[:7]])
    assert order.take().text == pick(texts, key=model.score)


def test_every_message_of_a_large_inbox_gets_its_turn(inbox):
    mixed = "привет вы выиграли увидимся"
    names = ("".join(chr(97 + int(digit)) for digit in str(number)) for number in range(4000))
    order = Order(
        inbox([mixed, *(f"вы выиграли приз срочно звоните {n}" for n in names)]), tinyspam.load(), []
    )
    for _ in range(4):
        order.update([(label, text) for text, label in RUSSIAN.items()])
    assert (order.take().text, len(order)) == (mixed, 4000)


def test_advice(inbox, review, sample):
    inbox(["lunch at noon"])
    assert "needs 20 of each" in review("h")
    for label, text in sample:
        Answers("my answers.jsonl").add(label, text)
    assert "tinyspam train" in review("", "inbox.jsonl", "-o", "my answers.jsonl")


def test_a_file_that_others_changed_loses_nothing(folder):
    edited = b'\xef\xbb\xbf{"label": "Ham", "text": "a", "note": 1}\r\n\r\n{"text": "b", "label": "spam"}'
    (folder / "answers.jsonl").write_bytes(edited)
    one, other = Answers("answers.jsonl"), Answers("answers.jsonl")
    one.add("ham", "c")
    other.add("ham", "d")
    one.remove("ham", "c")
    one.remove("ham", "never given")
    assert list(tinyspam.read("answers.jsonl")) == [("ham", "a"), ("spam", "b"), ("ham", "d")]
    assert b'"note": 1' in (folder / "answers.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-"], "Name a file"),
        (["missing.xml"], "missing.xml"),
        (["inbox.jsonl", "-o", "answers.csv"], "a name in .jsonl"),
        (["inbox.jsonl", "-o", "inbox.jsonl"], "inbox.jsonl, line 1: not an answer"),
        (["inbox.jsonl", "-o", "folder.jsonl"], "cannot read it"),
        (["inbox.jsonl", "-o", "missing/answers.jsonl"], "cannot write it"),
    ],
)
def test_refusals(inbox, review, folder, words, cause):
    inbox(["lunch at noon"])
    os.mkdir("folder.jsonl")
    before = (folder / "inbox.jsonl").read_bytes()
    shown = review("s", *words, status=3)
    assert cause in shown
    assert keys.PROMPT not in shown
    assert (folder / "inbox.jsonl").read_bytes() == before


def test_a_bad_row_is_noted_and_the_rest_asked(review, folder):
    (folder / "inbox.jsonl").write_text('{"text": "hello", "from": "Bank"}\n{oops\n')
    shown = review("h")
    assert "line 2: skipped" in shown
    assert "\nBank\n" in shown
    assert saved() == [("ham", "hello")]


@pytest.mark.parametrize("ending", ["quit", "interrupt", "kill"])
def test_on_a_terminal(inbox, ending):
    termios = pytest.importorskip("termios")
    import select
    import signal

    inbox(RUSSIAN)
    ours, theirs = os.openpty()
    usual = termios.tcgetattr(theirs)
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(
        COMMAND,
        **dict.fromkeys(["stdin", "stdout", "stderr"], theirs),
        env=environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )

    def press(key):
        os.write(ours, key)
        shown = b""
        while not shown.endswith(keys.PROMPT.encode()):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown

    try:
        assert b"\x1b[1m16 left" in press(b"")
        for key in b"s", b"\x1bOS", b"shush", b"h", b"\r", b"s", b"u":
            press(key)
        if ending == "quit":
            os.write(ours, b"q")
        else:
            process.send_signal(signal.SIGINT if ending == "interrupt" else signal.SIGKILL)
        assert process.wait(60) == {"quit": 0, "interrupt": 130, "kill": -9}[ending]
        assert ending == "kill" or termios.tcgetattr(theirs) == usual
        assert [label for label, _ in saved()] == ["spam", "ham"]
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
