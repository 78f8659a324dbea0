"""The package as a whole: what it imports, and how it installs."""

import ast
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import tinyspam

ROOT = Path(__file__).parent.parent
PACKAGE = Path(tinyspam.__file__).parent

# A part imports only from the layers after its own. `corpus` stands beside those from model to text.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"conformance", "export", "evaluation"},
    {"model"},
    {"classifiers"},
    {"vectors"},
    {"text", "corpus"},
    {"registry"},
    {"contracts", "errors", "limits", "resources"},
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}


def imports():
    """Each module's path within the package, with each name that it imports and how many dots lead it."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    name = getattr(node, "module", None) or alias.name
                    yield path.relative_to(PACKAGE).with_suffix("").parts, name, getattr(node, "level", 0)


def test_imports_point_one_way():
    for parts, name, dots in imports():
        own, other = parts[0], name.partition(".")[0]
        if dots == len(parts) and own != "__init__" and other != "__version__":
            assert RANK[other] > RANK[own], (parts, name)
            assert other != "corpus" or own in ("cli", "conformance"), parts


def test_the_core_imports_only_the_standard_library():
    names = {name.partition(".")[0] for _, name, dots in imports() if not dots}
    assert "tinyspam" not in names
    # Without site-packages, nothing else can be found.
    code = "import sys, importlib.util as u; print(*[n for n in sys.argv[1:] if not u.find_spec(n)])"
    missing = subprocess.check_output([sys.executable, "-I", "-S", "-c", code, *names], text=True).split()
    assert set(missing) <= {"fcntl", "msvcrt"}


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="other Pythons start with other modules")
def test_the_first_verdict_imports_nothing_slow():
    code = "import sys; sys.path.append(sys.argv[1]); import tinyspam; tinyspam.classify('hi'); "
    code += "print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-I", "-S", "-c", code, PACKAGE.parent], text=True
    ).split()
    assert not {"re", "typing", "json", "collections", "hashlib", "tinyspam.text.tables"} & set(loaded)


def test_public_names():
    assert all(getattr(tinyspam, name) and name in dir(tinyspam) for name in tinyspam.__all__)
    with pytest.raises(AttributeError, match="nothing"):
        tinyspam.nothing  # noqa: B018


@pytest.mark.skipif(not os.environ.get("TINYSPAM_TEST_INSTALL"), reason="slow, and needs pip: tox -e install")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_installed_outside_the_checkout(tmp_path, source):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", target)
        [target] = tmp_path.glob("tinyspam-*.whl")
    run(scripts / "pip", "install", target)
    shutil.copy(ROOT / "data" / "sample.csv", tmp_path)
    run(scripts / "tinyspam", "train", "sample.csv", "-o", "my.model")
    for model in [], ["-m", "my.model"]:
        answers = run(
            scripts / "tinyspam", "classify", *model, "ｃｌａｉｍ your free prize now at x.com/w", "see you"
        )
        assert answers.split()[::2] == ["spam", "ham"]
    assert run(scripts / "pip", "freeze").count("\n") == 1
