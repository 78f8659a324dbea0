"""OpenWrt's python3-light, and a copy of the package under another name."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tinyspam
from tinyspam.export import to_pyz

PACKAGE = Path(tinyspam.__file__).parent
SAMPLE = str(Path(__file__).parents[2] / "data" / "sample.csv")
MISSING = (
    "unicodedata logging email urllib xml decimal sqlite3 asyncio multiprocessing ctypes lzma uuid "
    "_ssl _hashlib importlib.metadata importlib.resources pathlib zipfile statistics"
)
TRIM = f"sys.modules.update(dict.fromkeys({MISSING!r}.split()))"
COMMANDS = [
    ["classify", "Claim your prize", "ＦＲＥＥ cafe\u0301 frее", "恭喜中奖"],
    ["explain", "WIN £500 at bit.ly/x"],
    ["train", SAMPLE, "-o", "my.model"],
    ["learn", "--spam", "see you", "-m", "my.model"],
    ["classify", "-m", "my.model", "-i", SAMPLE, "--json"],
    ["train", SAMPLE, "--preset", "accurate", "-o", "accurate.model"],
    ["evaluate", SAMPLE, "--folds", "2"],
    ["evaluate", SAMPLE, "--preset", "classic", "--holdout", "30%"],
]


def results(folder, path, package="tinyspam", before="pass"):
    """What the commands print and write, with only `path` to import from."""
    folder.mkdir()
    code = (
        f"import sys; sys.path.insert(0, {str(path)!r}); {before}; from {package}.cli import main; "
        f"sys.exit(max(map(main, {COMMANDS!a})))"
    )
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("usual")
    shutil.copytree(PACKAGE, folder / "tinyspam")
    return results(folder / "work", folder)


def test_a_trimmed_standard_library_changes_nothing(tmp_path, usual):
    (tmp_path / "spam.pyz").write_bytes(to_pyz(tinyspam.load()))
    assert results(tmp_path / "work", tmp_path / "spam.pyz", before=TRIM) == usual


def test_a_vendored_copy_works_and_exports(tmp_path, usual):
    shutil.copytree(PACKAGE, tmp_path / "app" / "junk")
    (tmp_path / "app" / "__init__.py").touch()
    assert results(tmp_path / "work", tmp_path, "app.junk") == usual
    code = (
        "import sys; sys.path.insert(0, ''); from app.junk import export, load; "
        "sys.stdout.buffer.write(export.to_pyz(load()))"
    )
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], cwd=tmp_path, capture_output=True)
    assert done.stdout == to_pyz(tinyspam.load()), done.stderr
