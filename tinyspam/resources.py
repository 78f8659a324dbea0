"""Package data."""

from __future__ import annotations

import os


def read(*path: str) -> bytes:
    """A file of this package, from a folder or a zip. `importlib.resources` would triple start-up."""
    return __spec__.loader.get_data(os.path.join(os.path.dirname(__file__), *path))  # type: ignore[union-attr, no-any-return]
