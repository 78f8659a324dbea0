import json
from pathlib import Path

import pytest

import tinyspam


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """The folder of recipes. They run in an empty folder, with a model that knows a few words."""
    ham = ["see you at lunch", "lunch at home", "привет see you"]
    spam = ["claim your cash prize", "cash prize waiting", "claim prize now"]
    with pytest.warns(UserWarning, match="too little"):
        model = tinyspam.train([("ham", text) for text in ham] + [("spam", text) for text in spam])
    model.cutoffs = 0.4, 0.6
    model.save(tmp_path / "my.model")
    monkeypatch.setenv("TINYSPAM_MODEL", str(tmp_path / "my.model"))
    monkeypatch.chdir(tmp_path)
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def filed(tmp_path):
    def read():
        paths = tmp_path.glob("*.jsonl")
        return {path.stem: list(map(json.loads, path.read_bytes().splitlines())) for path in paths}

    return read
