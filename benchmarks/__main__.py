"""Measure tinyspam beside its peers: `python -m benchmarks [PART…]`, on an otherwise idle machine."""

from __future__ import annotations

import platform
import sys
from importlib import import_module

PARTS = ("accuracy", "builtin", "speed", "processes", "wide", "embedding")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no part {unknown.pop()!r}; choose from: {', '.join(PARTS)}")
print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
for part in sys.argv[1:] or PARTS:
    import_module(f"benchmarks.{part}").main()
