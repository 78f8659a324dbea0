"""A command is a module with `configure(parser)` and `run(args)`. Its docstring is its help."""

from __future__ import annotations

import argparse
import gc
import os
import sys
import warnings
from errno import EINVAL

from .. import __version__, registry
from ..errors import TinyspamError
from . import terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

FAILURE = 3  # 0, 1 and 2 are verdicts, to `classify --exit-status`.
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # As a shell reports those signals.

_ASKS_HELP = ("-h", "--help", "help")
_HELP = """\
usage: tinyspam COMMAND [OPTION ...]

A spam filter for SMS and other short messages.

commands:
  classify  say whether messages are ham, unsure or spam
  explain   show why a message gets its verdict
  learn     correct a model's mistakes
  train     make a model from labelled messages
  evaluate  measure a recipe or a model
  compare   measure several recipes on the same splits
  tune      set a model's cut-offs for a budget of false alarms
  merge     add up models that were trained apart
  keywords  list the most telling words of a corpus or a model
  info      show what is in a model or a corpus
  export    write a model and its code as one file
  plugins   list the stages, readers and commands
{plugins}
examples:
  tinyspam classify "Claim your prize"
  tinyspam train messages.csv -o my.model
  tinyspam evaluate --help
  tinyspam --version"""


def run() -> NoReturn:
    """The console script."""
    status = main()
    # What could not be written would fail again as Python exits, aloud and with another status.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if hasattr(gc, "freeze"):  # Spares CPython a last collection, which is a tenth of a short run.
        gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if sys.stdout is None:
            raise TinyspamError("standard output is closed.")
        terminal.prepare()
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: terminal.note(str(message))
            status = _dispatch(words)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except TinyspamError as error:
        terminal.note(str(error))
    except Exception as error:
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and getattr(error, "errno", 0) == EINVAL):
            return _PIPE_CLOSED
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        terminal.note(f"{' '.join(words[:1])} failed: {type(error).__name__}: {error}")
    finally:
        terminal.progress("")
    return FAILURE


def _dispatch(words: list[str]) -> int:
    if not words:
        raise TinyspamError('name a command, as in: tinyspam classify "Hello". See tinyspam --help.')
    name, *rest = words
    if name == "--version":
        print("tinyspam", __version__)
    elif name in _ASKS_HELP:
        if rest and rest[0] not in _ASKS_HELP:
            return _dispatch([rest[0], "--help"])
        added = [(name, by) for name, by in registry.providers("commands").items() if by != "built in"]
        print(_HELP.format(plugins="".join(f"  {name:9} from {by}\n" for name, by in added)))
    elif name.startswith("-"):
        raise TinyspamError(f"the command comes first, before {name}. See tinyspam --help.")
    else:
        return _run_command(name, rest)
    return 0


def _run_command(name: str, words: list[str]) -> int:
    command = registry.load("commands", name)
    about, _, examples = (command.__doc__ or "").partition("\n\n")
    parser = _Parser(f"tinyspam {name}", None, about, examples, formatter_class=_Layout, allow_abbrev=False)
    command.configure(parser)
    try:
        args, left_over = parser.parse_known_args(words)
        if left_over:  # Such as a second file after an option. This slower way names what is wrong, too.
            args = parser.parse_intermixed_args(words)
    except SystemExit:  # The help was printed.
        return 0
    return command.run(args) or 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TinyspamError(f"{message}. See {self.prog} --help.")


class _Layout(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=80)  # To find the width, argparse would import shutil, at every start.
