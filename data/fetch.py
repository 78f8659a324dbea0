"""Download the public corpora of corpora.json, and verify each file's SHA-256."""

from __future__ import annotations

import argparse
import hashlib
import json
import sys
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from .corpora import HERE, location

LARGEST_FILE = 50_000_000


def fetch(address: str, path: Path, sha256: str) -> str:
    """Put the right bytes at `path`, and say what that took. Other bytes never get there."""
    if path.exists():
        if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
            raise ValueError("differs from the manifest. Delete it, and it will be downloaded again")
        return "verified"
    try:
        with urlopen(address, timeout=60) as response:
            data = response.read(LARGEST_FILE)
    except (OSError, HTTPException) as error:
        raise ValueError(f"cannot download {address}: {error}") from None
    if hashlib.sha256(data).hexdigest() != sha256:
        raise ValueError(f"what {address} serves differs from the manifest")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return "downloaded"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", help="default: $TINYSPAM_CORPORA, or corpora/ in the checkout")
    parser.add_argument("--manifest", type=Path, default=HERE / "corpora.json", help="another manifest")
    args = parser.parse_args()
    status = 0
    for name, corpus in json.loads(args.manifest.read_text(encoding="utf-8")).items():
        if corpus["address"] is None:
            continue
        for file, about in corpus["files"].items():
            path = location(args.folder) / name / file
            try:
                print(f"{path}: {fetch(corpus['address'] + file, path, about['sha256'])}")
            except (OSError, ValueError) as error:
                print(f"{path}: {error}", file=sys.stderr)
                status = 3
    return status


if __name__ == "__main__":
    sys.exit(main())
