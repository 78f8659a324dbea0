"""An AWS Lambda handler behind a function URL: the request's body is the message."""

from __future__ import annotations

import base64
import json
import os
from typing import Any

import tinyspam

model = tinyspam.load(os.environ.get("TINYSPAM_MODEL"))  # Once for each instance, not for each request.


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    body = event.get("body") or ""
    try:
        verdict = model.classify(base64.b64decode(body).decode() if event.get("isBase64Encoded") else body)
        status, answer = 200, {"label": verdict.label, "probability": verdict.probability}
    except (UnicodeDecodeError, tinyspam.TinyspamError) as error:
        status, answer = 400, {"error": str(error)}
    return {"statusCode": status, "headers": {"Content-Type": "application/json"}, "body": json.dumps(answer)}
