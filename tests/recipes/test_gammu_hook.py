import os
import subprocess
import sys
from pathlib import Path

import pytest

import tinyspam

SPAM = "claim your cash prize"
SHELL = 'see you at lunch"; $(touch ran) `touch ran`\nпривет 😀'


@pytest.mark.parametrize(
    ("parts", "decoded", "box", "text"),
    [
        ([SHELL], {}, "inbox", SHELL),
        (["claim your ca", "sh prize"], {1: SPAM}, "junk", SPAM),
        (["claim your ca", "sh prize"], {0: SPAM}, "junk", SPAM),
        (["claim your ca", "sh prize"], {}, "junk", SPAM),
        (["lunch ?", "?"], {1: "lunch 😀"}, "inbox", "lunch 😀"),
        ([None], {}, "inbox", ""),
    ],
    ids=["single", "multipart", "old Gammu", "not decoded", "emoji across parts", "binary"],
)
def test_hook(examples, filed, tmp_path, parts, decoded, box, text):
    variables = {
        "SMS_MESSAGES": str(len(parts)),
        "DECODED_PARTS": str(len(decoded)),
        "SMS_1_NUMBER": "+15550100",
        **{f"SMS_{number}_TEXT": part for number, part in enumerate(parts, 1) if part},
        **{f"DECODED_{number}_TEXT": part for number, part in decoded.items()},
        "PYTHONPATH": str(Path(tinyspam.__file__).parents[1]),
    }
    command = [sys.executable, examples / "gammu_hook.py", tmp_path, "IN_identifier.txt"]
    subprocess.run(command, env={**os.environ, **variables}, check=True)
    assert filed() == {box: [{"from": "+15550100", "text": text}]}
    assert sorted(os.listdir()) == [f"{box}.jsonl", "my.model"]
    assert os.name == "nt" or os.stat(f"{box}.jsonl").st_mode & 0o077 == 0
