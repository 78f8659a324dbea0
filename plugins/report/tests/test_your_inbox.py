"""Follows docs/your-inbox.md, which needs the inbox plugin too."""

import csv
import re
import shlex
import subprocess
import sys
from itertools import product
from pathlib import Path

import tinyspam

ROOT = Path(__file__).parents[3]
HAM = product(
    ["привет", "мама", "слушай", "ладно", "кстати"],
    ["увидимся завтра", "буду поздно", "купи хлеба"],
    ["дома", "вечером", "после работы"],
)
SPAM = product(
    ["внимание", "акция", "поздравляем", "срочно", "выгодно"],
    ["вы выиграли", "получите бесплатно", "вам одобрен"],
    ["кредит", "бонус", "денежный приз"],
)
INBOX = {" ".join(words): label for label, group in (("ham", HAM), ("spam", SPAM)) for words in group}


def answer(command, folder, count):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, encoding="utf-8", **pipes) as process:
        for line in process.stdout:
            if label := INBOX.get(line.strip()):
                print(label if count else "q", file=process.stdin, flush=True)
                count -= 1
    assert process.returncode == 0


def test_from_a_backup_in_another_script_to_a_model_and_a_report(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("COLUMNS", "80")
    elements = "".join(f'<sms address="+15550100" type="1" body="{text}" />' for text in INBOX)
    (tmp_path / "sms.xml").write_text(f"<smses>{elements}</smses>", encoding="utf-8")
    page = (ROOT / "docs" / "your-inbox.md").read_text(encoding="utf-8")
    install, *lines = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines()
    assert all((ROOT / folder / "setup.cfg").exists() for folder in install.split()[2:])
    for line in lines:
        words, _, output = line.partition(" > ")
        command = [sys.executable, "-m", *shlex.split(words)]
        if "review" in command:
            answer(command, tmp_path, 60)
        else:
            printed = subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout
            (tmp_path / (output or "printed")).write_bytes(printed)

    answers = {text: label for label, text in tinyspam.read(tmp_path / "answers.jsonl")}
    assert len(answers) == 60
    model = tinyspam.load(tmp_path / "my.model")
    assert all(model.classify(text).label == INBOX[text] for text in INBOX.keys() - answers)
    with open(tmp_path / "verdicts.csv", encoding="utf-8", newline="") as verdicts:
        assert len(list(csv.DictReader(verdicts))) == len(INBOX)
    assert "60 messages tested" in (tmp_path / "report.html").read_text(encoding="utf-8")
