"""Install tox into .venv and run it: on this Python, or with the arguments given."""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from pathlib import Path

root = Path(__file__).resolve().parent
python = root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
if not python.exists():
    venv.create(root / ".venv", with_pip=True, symlinks=os.name != "nt")
sys.exit(
    subprocess.call([python, "-m", "pip", "install", "--quiet", "tox"])
    or subprocess.call([python, "-m", "tox", *(sys.argv[1:] or ["-e", "py"])], cwd=root)
)
