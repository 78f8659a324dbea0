import itertools

import pytest

from tinyspam import registry
from tinyspam.conformance import check_stage
from tinyspam.errors import PluginError, RecipeError
from tinyspam.vectors.keywords import Keywords

BUILT_IN = [
    (kind, name)
    for kind in ("tokenizers", "stemmers", "stopwords", "vectorizers", "classifiers")
    for name in registry.BUILT_IN[kind]
]
TICKS = itertools.count()


class Rule:
    """An opaque classifier that keeps its contract."""

    word = None

    def fit(self, vectors, spam):
        self.word = "win"

    def log_odds(self, vectors):
        return [1.0 if self.word in vector else -1.0 for vector in vectors]

    def state(self):
        return [self.word]

    def restore(self, state):
        if state != ["win"]:
            raise ValueError("unknown state")
        self.word = "win"


def variant(base, **changes):
    return type("Variant", (base,), changes)


def forget(self, state):
    Rule().restore(state)


def by_batch(self, vectors):
    return [score * len(vectors) for score in Rule.log_odds(self, vectors)]


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


@pytest.mark.parametrize(
    ("kind", "spec"),
    [*BUILT_IN, ("vectorizers", "tfidf:weighting=plain"), ("vectorizers", "keywords:size=3,n=vocabulary")],
)
def test_every_built_in_stage_conforms(kind, spec):
    assert check_stage(kind, spec) is None


def test_an_opaque_classifier_conforms():
    registry.register("classifiers", "rule", Rule)
    assert check_stage("classifiers", "rule") is None


@pytest.mark.parametrize(
    ("kind", "factory", "reason"),
    [
        ("tokenizers", lambda: lambda text: text.split(" "), "list of tokens"),
        ("tokenizers", lambda: lambda text: [], "no token"),
        ("tokenizers", lambda: lambda text: [str(next(TICKS))], "same result"),
        ("tokenizers", lambda: lambda text: text.encode().decode().split(), "UnicodeEncodeError"),
        ("tokenizers", variant(object, revision="2"), "revision"),
        ("stemmers", lambda: lambda token: token[:-3], "not empty"),
        ("stopwords", lambda: ["the"], "set of words"),
        ("stopwords", lambda: {str(next(TICKS))}, "same words"),
        ("vectorizers", variant(Keywords, transform=lambda self, tokens: {"a": float("nan")}), "finite"),
        ("vectorizers", variant(Keywords, transform=lambda self, tokens: {}), "empty"),
        ("vectorizers", variant(Keywords, transform=lambda self, tokens: {"a": next(TICKS)}), "two fits"),
        ("vectorizers", variant(Keywords, state=lambda self: []), "bring back"),
        ("vectorizers", variant(Keywords, state=lambda self: {"a set"}), "JSON"),
        ("classifiers", variant(Rule, log_odds=lambda self, vectors: [1.0]), "each vector"),
        ("classifiers", variant(Rule, fit=lambda self, vectors, spam: None), "spam alone"),
        ("classifiers", variant(Rule, log_odds=by_batch), "batch"),
        ("classifiers", variant(Rule, restore=forget), "bring back"),
        ("classifiers", variant(Rule, restore=lambda self, state: None), "must raise"),
        ("classifiers", variant(object, fit=Rule.fit, bias=0, weights={"win": float("inf")}), "weights"),
    ],
)
def test_a_fault_is_named(kind, factory, reason):
    registry.register(kind, "faulty", factory)
    with pytest.raises(PluginError, match=f"faulty breaks the contract of {kind}: .*{reason}"):
        check_stage(kind, "faulty")


def test_only_stages_are_checked():
    with pytest.raises(RecipeError, match="tokenizers, stemmers"):
        check_stage("commands", "report")
