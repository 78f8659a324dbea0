"""A Flask contact form that files spam apart, and drops nothing."""

from __future__ import annotations

import json
import os

from flask import Flask, request

import tinyspam

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 100_000
model = tinyspam.load(os.environ.get("TINYSPAM_MODEL"))  # Threads can share it.


@app.get("/")
def form() -> str:
    return '<form method="post"><textarea name="message" required></textarea><button>Send</button></form>'


@app.post("/")
def receive() -> str:
    text = request.form["message"]
    name = "junk.jsonl" if model.classify(text).label == "spam" else "inbox.jsonl"
    with open(name, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(json.dumps({"text": text}).encode() + b"\n")
    return "Thank you."  # The same for spam, so that a sender cannot probe the filter.
