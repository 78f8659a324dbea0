import shutil
import subprocess
import sys

import pytest

import tinyspam
from tinyspam import registry
from tinyspam.errors import PluginError, RecipeError

pytestmark = pytest.mark.filterwarnings("ignore:too little")

EXAMPLES = [("spam", "win/cash"), ("spam", "claim/cash"), ("ham", "see/you"), ("ham", "home/soon")]
MODULES = {
    "demo_slash": "def make(mark='/'):\n    return lambda text: text.split(mark)\n",
    "demo_broken": "import a_library_that_is_missing\n",
    "demo_exits": "raise SystemExit(1)\n",
}
ENTRY_POINTS = """
[tinyspam.tokenizers]
slash = demo_slash:make
broken = demo_broken:make
exits = demo_exits:make
misnamed = demo_slash:absent
letters = demo_slash:make
"""


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """A distribution, laid out as pip installs one."""
    metadata = tmp_path / "site" / "demo-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: demo\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(ENTRY_POINTS)
    for name, code in MODULES.items():
        (metadata.parent / f"{name}.py").write_text(code)
    monkeypatch.syspath_prepend(metadata.parent)
    monkeypatch.setattr(registry, "_registered", {})
    yield metadata.parent
    for name in MODULES:
        sys.modules.pop(name, None)


@pytest.fixture(scope="module")
def run_alone(tmp_path_factory):
    """Runs code where there is the core and no installed package."""
    folder = tmp_path_factory.mktemp("alone")
    shutil.copytree(tinyspam.__path__[0], folder / "tinyspam")
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from tinyspam import registry; "
    command = [sys.executable, "-I", "-S", "-c"]
    return lambda code: subprocess.run([*command, start + code], capture_output=True, text=True)


def test_listing_imports_no_plugin():
    found = registry.providers("tokenizers")
    assert {"slash", "broken", "exits"} < found.keys()
    assert found["letters"] == "built in"
    assert not MODULES.keys() & sys.modules.keys()


def test_a_plugin_cannot_replace_a_built_in_stage():
    assert registry.load("tokenizers", "letters")()("win/a cash") == ["win", "cash"]


def test_a_built_in_stage_needs_no_discovery(run_alone):
    code = "registry.load('tokenizers', 'classic'); print('importlib.metadata' in sys.modules)"
    assert run_alone(code).stdout == "False\n"


def test_a_trimmed_standard_library_lists_the_built_in_stages(run_alone):
    code = "sys.modules['importlib.metadata'] = None; print(*registry.providers('stemmers'))"
    assert run_alone(code).stdout == "suffix\n"


def test_a_model_needs_its_plugin(site, tmp_path):
    model = tinyspam.train(EXAMPLES, "classic", tokenizer="slash")
    model.save(tmp_path / "model")
    assert tinyspam.load(tmp_path / "model").score("a/cash") == model.score("a/cash") > 0.5
    sys.path.remove(str(site))
    with pytest.raises(PluginError, match=r"'slash'.*Install"):
        tinyspam.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("broken", "a_library_that_is_missing"), ("exits", "SystemExit"), ("misnamed", "absent")],
)
def test_a_broken_plugin_is_named_and_harms_no_other(name, cause):
    with pytest.raises(PluginError, match=f"'{name}' failed to load.*{cause}.*Reinstall demo"):
        tinyspam.train(EXAMPLES, tokenizer=name)
    assert registry.load("tokenizers", "slash")()("a/b") == ["a", "b"]


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [
        ("classifiers", "sklearn-forest", "pip install ./plugins/sklearn"),
        ("stopwords", "nltk-english", "pip install ./plugins/nltk"),
        ("tokenizers", "jieba", "pip install ./plugins/jieba"),
        ("stemmers", "sufix", "choose from: suffix"),
    ],
)
def test_a_missing_plugin_says_what_to_install(run_alone, kind, name, message):
    assert message in run_alone(f"registry.load({kind!r}, {name!r})").stderr


def test_a_stage_registered_in_code():
    registry.register("stemmers", "start", lambda length: lambda token: token[:length])
    model = tinyspam.train(EXAMPLES, "classic", stemmer="start:length=3")
    assert model.score("casino") == model.score("cash") > 0.5
    assert registry.providers("stemmers")["start"] == "registered in code"


@pytest.mark.parametrize(
    ("kind", "name"), [("stemmer", "mine"), ("stemmers", "suffix"), ("stemmers", "none")]
)
def test_what_cannot_be_registered(kind, name):
    with pytest.raises(RecipeError, match=f"'({kind}|{name})'"):
        registry.register(kind, name, str)
