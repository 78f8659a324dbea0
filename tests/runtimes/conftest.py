import os

import pytest


@pytest.fixture(scope="session")
def need():
    """Skips without a runtime, unless TINYSPAM_RUNTIMES names it."""

    def need(runtime, found):
        if not found:
            required = runtime in os.environ.get("TINYSPAM_RUNTIMES", "").split(",")
            (pytest.fail if required else pytest.skip)(f"{runtime} is not installed")

    return need
