import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora. Where TINYSPAM_CORPORA names one, it must be there."""
    named = os.environ.get("TINYSPAM_CORPORA")
    folder = Path(named or ROOT / "corpora")
    if not (folder / "uci").is_dir():
        report = pytest.fail if named else pytest.skip
        report(f"no public corpora in {folder}: run python -m data.fetch")
    return folder


@pytest.fixture(scope="session")
def sample():
    """The project's own sixty labelled messages."""
    import tinyspam

    return list(tinyspam.read(ROOT / "data" / "sample.csv"))
