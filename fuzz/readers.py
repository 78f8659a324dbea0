"""Fuzz every installed reader: nothing but a TinyspamError may come out.

python fuzz/readers.py -max_total_time=600

An input's first three bytes choose the suffix, the options and the view; the rest is the file.
"""

from __future__ import annotations

import gzip
import sys
import tempfile
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["tinyspam", "tinyspam_inbox"]):
    from tinyspam import registry
    from tinyspam.corpus import read, records
    from tinyspam.errors import TinyspamError

    READERS = {name: registry.load("readers", name) for name in registry.providers("readers")}

MAIL = b"From: a@example.com\nSubject: =?utf-8?q?Hi?=\nContent-Type: multipart/mixed; boundary=x\n\n--x\n"
MAIL += b"Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n<a href=b>c</a>\n--x--\n"
SEEDS = [
    ("csv", b'Title\n\nlabel,text,,\nham,"a ""b""\nc",,\nspam,d, e,\nlabel,text,,\n'),
    ("csv", b"id; text; spam\n1; a b; 0\n2; c d; 1\n"),
    ("txt", b'ham\t"a\nspam\tb c\nham\td"\n'),
    ("txt", b"__label__ham a\n__label__spam b\n"),
    ("txt", gzip.compress(b"a b|ham\nc d|spam\n", mtime=0)),
    ("json", b'[{"label": "ham", "text": "a", "b": [{}]},\n"c"]'),
    ("jsonl", b'{"class": 1, "body": "a"}\n{"class": false, "body": "\\ud800"}\n'),
    (
        "xml",
        b'<smses><sms date="1" body="&#55357;&#xDE00;"/><mms><part ct="text/plain" text="a"/></mms></smses>',
    ),
    ("eml", MAIL),
    ("mbox", b"From a Mon Jan  1 10:00:00 2024\n" + MAIL),
]
OPTIONS: list[dict[str, Any]] = [
    {},
    {"skip_bad_rows": True, "labels": {"a": "spam"}},
    {"header": True},
    {"header": False, "quoting": True},
    {"separator": " ", "quoting": False},
    {"label_column": 1},
    {"text_column": "text", "label_column": 2},
    {"encoding": "utf-16"},
    {"encoding": "cp1252"},
    *({"reader": name} for name in READERS),
]


def try_one(folder: Path, data: bytes) -> None:
    suffix, choice, view = data[:3].ljust(3, b"\0")
    path = folder / f"input.{SEEDS[suffix % len(SEEDS)][0]}"
    path.write_bytes(data[3:])
    options = {**OPTIONS[choice % len(OPTIONS)], "on_note": len}
    try:
        if view % 3:
            for label, text in read(path, label="ham" if view % 3 == 2 else None, **options):
                assert label in ("ham", "spam")
                assert isinstance(text, str)
        else:
            for record in records(path, **options):
                assert len(record.columns or record.cells) == len(record.cells) >= len(record.fields)
    except TinyspamError as error:
        message = str(error)
    else:
        message = ""
    assert message.isprintable(), "an error is one harmless line"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as seeds:
        for number, (_, content) in enumerate(SEEDS):
            for view in range(3):
                Path(seeds, f"{number}-{view}").write_bytes(bytes([number, 0, view]) + content)
        atheris.Setup([*sys.argv, seeds], lambda data: try_one(Path(scratch), data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
