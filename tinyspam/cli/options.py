"""Options that several commands have."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..errors import TinyspamError
from ..model.recipe import PRESETS, STAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RECIPE = ("preset", *STAGES)
SPLIT = ("folds", "holdout", "seed")


def add_model(parser: ArgumentParser, about: str = "a saved model (default: the built-in one)") -> None:
    parser.add_argument("-m", "--model", help=about)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_recipe(parser: ArgumentParser, action: str = "store") -> None:
    about = "A preset, with any stage replaced by NAME[:key=value,...]; see tinyspam plugins."
    add = parser.add_argument_group("recipe", about).add_argument
    add("--preset", action=action, metavar="NAME", help=", ".join(PRESETS))
    for stage in STAGES:
        add(f"--{stage}", action=action, metavar="NAME")


def add_split(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("splitting")
    either = group.add_mutually_exclusive_group().add_argument
    either("--folds", type=int, metavar="N", help="cross-validate (default: 5 folds)")
    either("--holdout", type=share, metavar="SHARE", help="test on one share, such as 20%%")
    group.add_argument("--seed", type=int, metavar="N", help="picks the split (default: 0)")


def given(args: Namespace, *names: str) -> dict[str, Any]:
    """Those of the options that the user gave, as the library's keyword arguments."""
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def refuse(args: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in given(args, *names):
        raise TinyspamError(f"--{name} does not go with {reason}.")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"expected a whole number, 0 or more, not {text!r}")
    return int(text)


def share(text: str, doubtful: float = 1) -> float:
    """Such as 20% or 0.2. A bare number from `doubtful` up may have lost its percent sign."""
    is_percent = text.endswith("%")
    try:
        value = float(text[:-1].strip() + "e-2" if is_percent else text)
    except ValueError:
        value = -1
    if not is_percent and doubtful <= value <= 100:
        raise ArgumentTypeError(f"{text} is ambiguous: write it as a percentage, such as {text}%")
    if not 0 <= value <= 1:
        raise ArgumentTypeError(f"expected a share such as 0.5% or 0.005, not {text!r}")
    return value


def small_share(text: str) -> float:
    return share(text, doubtful=0.1)
