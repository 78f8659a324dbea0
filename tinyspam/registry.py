"""From the name of a stage, reader or command to its implementation."""

from __future__ import annotations

import sys

from .errors import PluginError, RecipeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.metadata import EntryPoint
    from typing import Any, Callable

# Each kind has the entry-point group "tinyspam.KIND".
BUILT_IN: dict[str, dict[str, str]] = {
    "tokenizers": {
        "sms": "text.sms:SmsTokenizer",
        "classic": "text.classic:ClassicTokenizer",
        "letters": "text.classic:LettersTokenizer",
    },
    "stemmers": {"suffix": "text.stemmer:SuffixStemmer"},
    "stopwords": {"english": "text.stopwords:english"},
    "vectorizers": {
        "set": "vectors.counts:SetOfWords",
        "bag": "vectors.counts:BagOfWords",
        "tfidf": "vectors.tfidf:TfIdf",
        "keywords": "vectors.keywords:Keywords",
    },
    "classifiers": {
        "multinomial": "classifiers.bayes:MultinomialBayes",
        "bernoulli": "classifiers.bayes:BernoulliBayes",
        "svm": "classifiers.svm:LinearSvm",
    },
    "readers": {
        "table": "corpus.table:read_table",
        "json": "corpus.objects:read_json",
        "fasttext": "corpus.text:read_fasttext",
        "lines": "corpus.text:read_lines",
    },
    "commands": {
        "classify": "cli:classify",
        "explain": "cli:explain",
        "learn": "cli:learn",
        "train": "cli:train",
        "evaluate": "cli:evaluate",
        "compare": "cli:compare",
        "tune": "cli:tune",
        "merge": "cli:merge",
        "keywords": "cli:keywords",
        "info": "cli:info",
        "export": "cli:export",
        "plugins": "cli:plugins",
    },
}

# The start of a name, and the folder of plugins/ that provides it.
_KNOWN_PLUGINS = {
    "sklearn-": "sklearn",
    "nltk-": "nltk",
    "jieba": "jieba",
    "report": "report",
    "review": "inbox",
    "xml": "inbox",
    "eml": "inbox",
    "mbox": "inbox",
    "folder": "inbox",
}

_registered: dict[tuple[str, str], Callable[..., Any]] = {}


def register(kind: str, name: str, factory: Callable[..., Any]) -> None:
    """Make `factory` available as `name`, in this process. `kind` is, say, "tokenizers"."""
    if kind not in BUILT_IN:
        raise RecipeError(f"no kind of stage {kind!r}; there are {', '.join(BUILT_IN)}")
    if name in BUILT_IN[kind] or name == "none":
        raise RecipeError(f"{name!r} is built in; register yours under another name")
    _registered[kind, name] = factory


def providers(kind: str) -> dict[str, str]:
    """Each name of one kind, and what provides it. No plugin is imported."""
    found = dict.fromkeys(BUILT_IN[kind], "built in")
    found.update((name, "registered in code") for its_kind, name in _registered if its_kind == kind)
    for name, entry in sorted(_entry_points(kind).items()):
        found.setdefault(name, entry.value.partition(":")[0].partition(".")[0].replace("_", "-"))
    return found


def load(kind: str, name: str) -> Any:
    """The factory called `name`. Only a plugin's name starts a search of the installed packages."""
    if name in BUILT_IN[kind]:
        module, _, attribute = BUILT_IN[kind][name].partition(":")
        return getattr(__import__(module, globals(), None, [attribute], 1), attribute)
    if (kind, name) in _registered:
        return _registered[kind, name]
    entry = _entry_points(kind).get(name)
    if entry is None:
        raise _missing(kind, name)
    try:
        return entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"{_singular(kind)} {name!r} failed to load ({type(error).__name__}: {error}). "
            f"Reinstall {providers(kind)[name]} with its dependencies."
        ) from error


def install_hint(plugin: str) -> str:
    return f"Install tinyspam-{plugin}: pip install ./plugins/{plugin}, in tinyspam's source folder."


def _missing(kind: str, name: str) -> PluginError:
    for start, plugin in _KNOWN_PLUGINS.items():
        if name.startswith(start) and f"tinyspam-{plugin}" not in providers(kind).values():
            return PluginError(f"{_singular(kind)} {name!r} is not installed. {install_hint(plugin)}")
    return PluginError(
        f"no {_singular(kind)} {name!r}. Install the plugin that provides it, "
        f"or choose from: {', '.join(providers(kind)) or 'none'}."
    )


def _singular(kind: str) -> str:
    return "stop-word list" if kind == "stopwords" else kind[:-1]


def _entry_points(kind: str) -> dict[str, EntryPoint]:
    try:
        from importlib.metadata import entry_points
    except ImportError:  # A trimmed standard library has no plugins.
        return {}
    if sys.version_info >= (3, 10):
        found = entry_points(group=f"tinyspam.{kind}")
    else:
        found = entry_points().get(f"tinyspam.{kind}", ())
    return {entry.name: entry for entry in found}
