"""What the user wants done with a message."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PROMPT = "[s]pam  [h]am  [enter] skip  [u]ndo  [q]uit > "
_ACTIONS = {
    # Digits stay in place on a keyboard of any script.
    "spam": ("s", "1"),
    "ham": ("h", "0"),
    "skip": ("", "k"),
    "undo": ("u", "9"),
    "quit": ("q", "\x04"),
}
_MEANINGS = {key: action for action, keys in _ACTIONS.items() for key in (action, *keys)}


def ask(read: Callable[[], bytes]) -> str:
    while True:
        print(PROMPT, end="", flush=True)
        typed = read()
        action = _MEANINGS.get(typed.decode(errors="replace").strip().lower()) if typed else "quit"
        print(action or "?")
        if action:
            return action


@contextmanager
def keyboard() -> Iterator[Callable[[], bytes]]:
    """A function that reads a key from a POSIX terminal, and a line from anything else."""
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios
        import tty

        usual = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            # All that is waiting is read as one, so that no letter of a paste or an arrow key is an answer.
            yield lambda: os.read(sys.stdin.fileno(), 1 << 16)
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
    else:
        yield sys.stdin.buffer.readline
