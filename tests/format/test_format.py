"""Models as released, which every later version must open whole. Never remake these files."""

import json
from pathlib import Path

import pytest

import tinyspam

FOLDER = Path(__file__).parent / "1"
EXPECTED = json.loads((FOLDER / "scores.json").read_text(encoding="utf-8"))
PRESETS = ["default", "accurate", "classic", "keywords"]


@pytest.mark.parametrize("preset", PRESETS)
def test_scores_and_corrections(preset):
    model = tinyspam.load(FOLDER / f"{preset}.model")
    assert model.score_many(EXPECTED["texts"]) == pytest.approx(EXPECTED[preset]["corrected"], abs=1e-12)
    model.unlearn(*EXPECTED["correction"])
    assert model.score_many(EXPECTED["texts"]) == pytest.approx(EXPECTED[preset]["undone"], abs=1e-12)


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_counts(preset):
    model = tinyspam.load(FOLDER / f"{preset}.model")
    assert model.merge(model).counts()["prize"] == tuple(2 * count for count in model.counts()["prize"])
