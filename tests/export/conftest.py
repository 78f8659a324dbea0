import random
from pathlib import Path

import pytest

import tinyspam

MESSAGES = Path(__file__).parents[2] / "data" / "messages"


@pytest.fixture(scope="session")
def examples():
    rows = [row for name in ("chat", "scams") for row in tinyspam.read(MESSAGES / f"{name}.tsv")]
    random.Random(0).shuffle(rows)
    return rows


@pytest.fixture(scope="session", params=["default", "accurate"])
def model(request, examples):
    return tinyspam.train(examples[:700], request.param)
