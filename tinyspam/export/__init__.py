"""A model as one file to copy anywhere."""

from .archive import to_pyz
from .credit import SIGNATURE
from .measuring import cost
from .module import kept, to_module

__all__ = ["SIGNATURE", "cost", "kept", "to_module", "to_pyz"]
