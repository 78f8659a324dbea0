import base64
import json
import runpy

import pytest

from tinyspam import limits


def call(examples, body):
    event = {"version": "2.0", "isBase64Encoded": isinstance(body, bytes)}
    if body is not None:
        event["body"] = base64.b64encode(body).decode() if isinstance(body, bytes) else body
    response = runpy.run_path(str(examples / "aws_lambda.py"))["handler"](event, None)
    assert json.loads(json.dumps(response))["headers"] == {"Content-Type": "application/json"}
    return response["statusCode"], json.loads(response["body"])


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ("claim your cash prize", "spam"),
        ("claim your £5 cash prize".encode(), "spam"),
        ("see you at lunch", "ham"),
        (None, "ham"),
    ],
)
def test_verdict(examples, body, label):
    status, answer = call(examples, body)
    assert (status, answer["label"], answer["probability"] > 0.5) == (200, label, label == "spam")


@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"\xa35", "utf-8"), ("a" * (limits.MESSAGE_CHARACTERS + 1), "limit")],
    ids=["bytes", "long"],
)
def test_bad_request(examples, body, cause):
    status, answer = call(examples, body)
    assert status == 400
    assert cause in answer["error"]


def test_built_in_model(examples, monkeypatch):
    monkeypatch.delenv("TINYSPAM_MODEL")
    assert 0 <= call(examples, "see you at lunch")[1]["probability"] <= 1
