"""A spam filter for SMS and other short messages.

>>> classify("482913 is your login code").label
'ham'
"""

from __future__ import annotations

from .errors import TinyspamError
from .model import editing, load, train
from .model.model import Model
from .model.results import Explanation, Verdict
from .registry import register

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .corpus import read
    from .evaluation import compare, evaluate, tune

__version__ = "1.0.0"
__all__ = [
    "Explanation",
    "Model",
    "TinyspamError",
    "Verdict",
    "classify",
    "compare",
    "editing",
    "evaluate",
    "load",
    "read",
    "register",
    "train",
    "tune",
]

_IMPORTED_ON_USE = {"read": "corpus", "compare": "evaluation", "evaluate": "evaluation", "tune": "evaluation"}
_built_in: Model | None = None


def classify(text: str) -> Verdict:
    """The built-in model's verdict."""
    global _built_in
    if _built_in is None:
        _built_in = load()
    return _built_in.classify(text)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(_IMPORTED_ON_USE[name], globals(), None, [name], 1), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
