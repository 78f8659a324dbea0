"""A malformed state is refused before scikit-learn's compiled code can follow it."""

import base64
import io
import zipfile
from collections import Counter

import numpy as np
import pytest
import skops.io
from sklearn.linear_model import LogisticRegression

from tinyspam import limits, registry


def make(name):
    return registry.load("classifiers", f"sklearn-{name}")()


def fitted_state(name, labelled):
    classifier = make(name)
    classifier.fit(list(map(Counter, labelled[0])), labelled[1])
    return classifier.state()


def holding(packed):
    return {"tokens": ["win"], "skops": base64.b64encode(packed).decode()}


@pytest.mark.parametrize(
    ("name", "array", "value", "message"),
    [
        ("tree", "children_left", 0, "child"),
        ("tree", "children_left", 10**6, "child"),
        ("tree", "children_right", -1, "child"),
        ("tree", "feature", -2, "feature"),
        ("tree", "feature", 10**6, "feature"),
        ("tree", "sizes", 0, "sizes"),
        ("tree", "sizes", 10**6, "sizes"),
        ("tree", "leaves", np.nan, "leaves"),
        ("svc", "columns", 10**6, "index"),
        ("svc", "rows", -1, "index"),
        ("svc", "gamma", -1, "kernel"),
        ("gaussian-nb", "linear", np.inf, "linear"),
    ],
)
def test_a_wrong_number(labelled, name, array, value, message):
    state = fitted_state(name, labelled)
    arrays = skops.io.loads(base64.b64decode(state["skops"]))
    arrays[array][0] = value
    with pytest.raises(ValueError, match=f"malformed.*{message}"):
        make(name).restore({**holding(skops.io.dumps(arrays)), "tokens": state["tokens"]})


@pytest.mark.parametrize("name", ["tree", "svc", "gaussian-nb"])
def test_missing_tokens(labelled, name):
    with pytest.raises(ValueError, match="malformed"):
        make(name).restore({**fitted_state(name, labelled), "tokens": ["win"]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"leaves": print}, "bad type"),
        ({"leaves": LogisticRegression()}, "bad type"),
        ({"leaves": np.array(["text"])}, "cast"),
        ({"leaves": np.zeros((2, 2))}, "leaves"),
        ({str(number): np.zeros(1) for number in range(40)}, "number of arrays"),
    ],
)
def test_anything_but_the_expected_arrays(content, message):
    with pytest.raises(ValueError, match=message):
        make("tree").restore(holding(skops.io.dumps(content)))


def test_an_archive_that_unpacks_past_the_limit():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("schema.json", "{}")
        archive.getinfo("schema.json").file_size = limits.MODEL_BYTES + 1
    with pytest.raises(ValueError, match="size"):
        make("tree").restore(holding(packed.getvalue()))


@pytest.mark.parametrize("state", [None, [], {"win": 0}, {"win": float("nan")}, {"win": "1"}])
def test_tfidf(state):
    with pytest.raises((ValueError, TypeError)):
        registry.load("vectorizers", "sklearn-tfidf")().restore(state)
