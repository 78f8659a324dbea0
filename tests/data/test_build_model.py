import subprocess
import sys
from pathlib import Path

import pytest

import tinyspam
from tinyspam.evaluation.splits import letters

ROOT = Path(__file__).parents[2]


def test_the_built_in_model_is_rebuilt_byte_for_byte(corpora):
    code = "import sys, data.build_model as script; sys.stdout.buffer.write(script.build().to_bytes())"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT) == tinyspam.load().to_bytes()


def test_no_message_of_ours_is_a_row_of_a_public_corpus(corpora):
    ours = {letters(text) for path in ROOT.glob("data/messages/*.tsv") for _, text in tinyspam.read(path)}
    for path in corpora / "uci" / "SMSSpamCollection", corpora / "smishx" / "dataset.csv":
        # Anyone may write "see you later", or "your verification code is".
        assert not [text for _, text in tinyspam.read(path) if len(key := letters(text)) > 40 and key in ours]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("482913 is your login code", "ham"),
        ("482913 is your code, claim cash at example.com", "spam"),
        ("Please call me about a free quote", "ham unsure"),
        ("Card ending 1234: purchase of $42.10 at the corner shop", "ham"),
        ("Your account is locked. Verify it now at secure-login.com/a", "spam"),
        ("r u ok", "ham"),
        ("qzxv", "ham"),
        ("您的验证码是482913，请勿泄露", "unsure"),
    ],
)
def test_verdicts(text, labels):
    assert tinyspam.classify(text).label in labels.split()
