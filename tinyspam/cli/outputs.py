"""What `-o` may write over. For plugins too."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from .. import model as models
from ..errors import TinyspamError
from ..model import file, storage
from ..model.model import Model


def add_output(parser: ArgumentParser, metavar: str = "MODEL", required: bool = True) -> None:
    parser.add_argument("-o", "--output", metavar=metavar, required=required, help="the file to write")
    parser.add_argument("--force", action="store_true", help="write over whatever is there")


def check(args: Namespace, inputs: Iterable[str | None], is_own: Callable[[str], bool] | None = None) -> None:
    """Refuse an `args.output` that would lose something, unless `args.force`.

    A model without corrections may be replaced. A command that writes something else passes `is_own`,
    which tells by its path whether an existing file is an earlier output, and may be replaced instead.
    """
    path = args.output
    _spare_built_in(path)
    if path in ("", "-") or (os.path.exists(path) and not os.path.isfile(path)):
        raise TinyspamError(f"-o takes the name of an ordinary file, not {path!r}.")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise TinyspamError(f"{path}: cannot write it: there is no such folder.")
    if args.force or not os.path.exists(path):
        return
    if any(_same(path, source) for source in inputs if source):
        problem = "is also an input"
    elif is_own:
        problem = "" if is_own(path) else "exists, and this command did not write it"
    elif not (content := file.read(path)).startswith(file.MAGIC):
        problem = "exists, and is not a model"
    else:  # Not loaded, since its plugin may be gone.
        problem = (
            "holds corrections (pass it with -m to learn or tune it)"
            if b"\n\ncorrections\n" in content
            else ""
        )
    if problem:
        raise TinyspamError(f"{path} {problem}. Choose another name, or pass --force to replace it.")


def save(model: Model, args: Namespace, inputs: Iterable[str | None]) -> None:
    """Check and write in one turn, so that a correction made meanwhile is not lost."""
    with storage.locked(args.output):
        check(args, inputs)
        model.save(args.output)


@contextmanager
def updating(args: Namespace, inputs: Iterable[str]) -> Iterator[Model]:
    """The model of `-m`, or the built-in one. If all goes well, it is saved to `-o`, or else in place."""
    if args.output is not None:
        with storage.locked(args.output):
            check(args, inputs)
            if os.path.exists(args.output) and not args.force:
                raise TinyspamError(
                    f"{args.output} exists. To update it, pass it with -m and no -o; --force replaces it."
                )
            model = models.load(args.model)
            yield model
            model.save(args.output)
    else:
        _spare_built_in(args.model)
        with models.editing(args.model) as model:
            yield model


def _spare_built_in(path: str | None) -> None:
    if path is None or _same(path, os.path.join(os.path.dirname(models.__file__), models.BUILT_IN)):
        raise TinyspamError("the built-in model never changes. Name yours with -m, or a new one with -o.")


def _same(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)
