import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.filterwarnings("ignore:.*too little")
@pytest.mark.parametrize("page", ["commands.md", "evaluating.md"])
def test_the_examples_run(cli, page):
    Path("data").mkdir()
    shutil.copy("messages.csv", "data/sample.csv")
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
        else:
            for line in code.splitlines():
                piped, _, command = line.partition("tinyspam ")
                assert cli(command, stdin=piped.encode()).out
