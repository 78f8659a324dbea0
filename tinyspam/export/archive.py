"""The core and a model as one zip file, which Python can run or import."""

from __future__ import annotations

import ast
import io
import tokenize
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from .. import __version__, registry
from ..errors import TinyspamError
from ..model import BUILT_IN
from ..model.model import Model
from ..model.recipe import STAGES
from .credit import FILE, SIGNATURE, credit_for

_MAIN = b"""\
import sys
from os import sep
from zipimport import zipimporter


class Importer(zipimporter):
    def get_filename(self, name):  # The standard one compiles the module, only to learn its name.
        path = name.rpartition(".")[2] + (sep + "__init__.py" if self.is_package(name) else ".py")
        return self.archive + sep + self.prefix + path


sys.path_hooks.insert(0, Importer)

from tinyspam.cli import run

run()
"""


def to_pyz(model: Model, credit: str | None = None) -> bytes:
    """A zip application in which `model` is the built-in one. The same model gives the same bytes."""
    for stage, kind in STAGES.items():
        name = model.recipe.name(stage)
        if stage != "stopwords" and name not in ("none", *registry.BUILT_IN[kind]):
            raise TinyspamError(
                f"cannot export a pyz: the {stage} {name!r} is a plugin, and a pyz holds only the core. "
                "Install tinyspam and that plugin where the model is to run."
            )
    members = dict(_members(files(__name__.rsplit(".", 2)[0]), "tinyspam"))
    members[f"tinyspam/model/{BUILT_IN}"] = model.to_bytes()
    members["__main__.py"] = _MAIN
    members["/".join(("tinyspam", *FILE))] = f"{credit_for(model, credit)}\n".encode()
    stream = io.BytesIO()
    stream.write(f"#!/usr/bin/env python3\n{SIGNATURE} {__version__} (MIT licence).\n".encode())
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in sorted(members.items()):
            member = zipfile.ZipInfo(path)  # Dated 1980, whenever it is made.
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 9)
    return stream.getvalue()


def _members(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _members(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{path}/{entry.name}", _without_prose(entry.read_text("utf-8"), path == "tinyspam/cli")
        elif entry.name.endswith(".txt"):
            yield f"{path}/{entry.name}", entry.read_bytes()


def _without_prose(source: str, is_help: bool) -> bytes:
    """No comments or docstrings, except a command's help. Every line keeps its number."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    for node in ast.walk(ast.parse(source)):
        documented = isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)) and ast.get_docstring(node)
        if documented and not (is_help and isinstance(node, ast.Module)):
            text = node.body[0]  # type: ignore[attr-defined]
            blanks = [""] * (text.end_lineno - text.lineno)
            lines[text.lineno - 1 : text.end_lineno] = [" " * text.col_offset + '""', *blanks]
    return "\n".join(lines).encode()
