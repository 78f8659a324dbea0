"""Mail as one file, a folder of them, a Maildir or an mbox."""

from __future__ import annotations

import mailbox
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from tinyspam.corpus import Record, Source
from tinyspam.errors import CorpusError

from .message import MAIL_BYTES, to_record


def read_eml(source: Source) -> Iterator[Record]:
    """One mail or, for a folder, every file in it, whatever its suffix."""
    if source.path != "-" and os.path.isdir(source.path):
        yield from read_folder(source, "")
        return
    with source.open() as stream:
        yield to_record(source, stream.read(MAIL_BYTES + 1), "")


def read_folder(source: Source, suffix: str = ".eml") -> Iterator[Record]:
    """Other folders inside are never entered: a Junk folder would be learned as ham with the rest."""
    folder = Path(source.path)
    boxes = [box for box in (folder / "cur", folder / "new") if box.is_dir()]
    try:
        entries = sorted(path for box in boxes or [folder] for path in box.iterdir() if path.name[0] != ".")
    except OSError as error:
        raise CorpusError(f"cannot read {source.name} as a folder: {error.strerror}.") from None
    mails = [path for path in entries if path.is_file() and (boxes or path.name.lower().endswith(suffix))]
    if not mails and not boxes:
        raise CorpusError(
            f"{source.name} is a folder, but no Maildir, and holds no .eml files. Name the files in it, "
            "or pass --reader eml if each is a mail."
        )
    if len(mails) < len(entries):
        source.note(f"{source.name}: folders and other files left out: {len(entries) - len(mails):,}.")
    for path in mails:
        place = path.relative_to(folder).as_posix()
        try:
            with path.open("rb") as file:
                raw = file.read(MAIL_BYTES + 1)
        except OSError as error:
            yield source.record("", place, error=f"cannot be read: {error.strerror}.")
        else:
            yield to_record(source, raw, place)


def read_mbox(source: Source) -> Iterator[Record]:
    with source.open() as stream, ExitStack() as stack:
        start = stream.read(5)
        if start != b"From ":
            cause = "not an mbox, which starts with 'From '" if start else "empty"
            raise CorpusError(f"{source.name} is {cause}.")
        path = os.path.abspath(source.path)
        if not _is_plain_file(source.path):
            # The mailbox module needs a file that it can seek in.
            path = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "mbox")
            with open(path, "wb") as copy:
                copy.write(start)
                shutil.copyfileobj(stream, copy)
        box = stack.enter_context(closing(mailbox.mbox(path, create=False)))
        for number, key in enumerate(box.iterkeys(), 1):
            with closing(box.get_file(key)) as file:
                raw = file.read(MAIL_BYTES + 1)
            yield to_record(source, raw, f"message {number}")


def _is_plain_file(path: str) -> bool:
    if path == "-" or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(5) == b"From "
