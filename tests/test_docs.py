"""The README and the pages that no other test runs."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import tinyspam
from tinyspam import cli
from tinyspam.text import sms

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "data" / "sample.csv", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    text, names = (ROOT / page).read_text(encoding="utf-8"), {}
    for line in re.findall(r"^(?:python -m )?tinyspam (.*)", text, re.MULTILINE):
        assert cli.main(shlex.split(line, comments=True)) == 0
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    assert isinstance(names["model"], tinyspam.Model)


def test_the_table_of_tokens():
    section = (ROOT / "docs" / "how-it-works.md").read_text(encoding="utf-8").split("## ")[1]
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|", section, re.MULTILINE)
    assert len(rows) > 10
    for text, tokens in rows:
        assert sms.SmsTokenizer()(text) == tokens.replace("`", "").split()


@pytest.mark.parametrize("module", [tinyspam, sms])
def test_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried > failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
