"""Gammu SMSD's RunOnReceive hook: files each message in FOLDER/inbox.jsonl or FOLDER/junk.jsonl.

Usage: gammu_hook.py FOLDER. The message comes in environment variables, and never meets a shell.
"""

from __future__ import annotations

import json
import os
import sys

import tinyspam


def joined(prefix: str, count: str) -> str:
    # From 0, which is where old versions of Gammu start to number decoded parts.
    return "".join(os.environ.get(f"{prefix}_{part}_TEXT", "") for part in range(int(os.environ[count]) + 1))


text = joined("DECODED", "DECODED_PARTS") or joined("SMS", "SMS_MESSAGES")
verdict = tinyspam.load(os.environ.get("TINYSPAM_MODEL")).classify(text)
name = os.path.join(sys.argv[1], "junk.jsonl" if verdict.label == "spam" else "inbox.jsonl")
with open(name, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
    file.write(json.dumps({"from": os.environ["SMS_1_NUMBER"], "text": text}).encode() + b"\n")
