import hashlib
import json
import os
import runpy
import subprocess
import sys
import threading
from collections import Counter
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tinyspam.corpus import read, records
from tinyspam.errors import CorpusError

DATA = Path(__file__).parents[2] / "data"
MODULE = runpy.run_path(str(DATA / "corpora.py"))
MANIFEST, examples = MODULE["MANIFEST"], MODULE["examples"]
CONTENT = b"ham\tSee you\nspam\tWin now\n"


@pytest.mark.parametrize("name", [name for name in MANIFEST if name != "mail"])
def test_each_corpus_has_its_checksums_and_counts(corpora, name):
    corpus = MANIFEST[name]
    if corpus["address"] is None and not (corpora / name).exists():
        pytest.skip(f"the extract {name} cannot be downloaded")
    for file, about in corpus["files"].items():
        assert hashlib.sha256((corpora / name / file).read_bytes()).hexdigest() == about["sha256"]
    counts = Counter(label for label, _ in examples(name, corpora))
    assert (counts["ham"], counts["spam"]) == (corpus["ham"], corpus["spam"])


def test_the_lintcode_test_rows_keep_their_ids(corpora):
    rows = list(records(corpora / "lintcode/test.csv"))
    answers = list(read(corpora / "lintcode/correct_submission.csv", text_column="SmsId"))
    assert Counter(label for label, _ in answers) == {"ham": 949, "spam": 166}
    assert [row.fields["SmsId"] for row in rows] == [number for _, number in answers]
    assert not any(row.error or row.label for row in rows)


def test_only_extracts_lack_an_address():
    for corpus in MANIFEST.values():
        assert (corpus["address"] is None) == (corpus["use"] == "measure") == (corpus["licence"] == "unknown")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("uci", "Run python -m data.fetch"), ("nus", "cannot be downloaded"), ("x", "no corpus")],
)
def test_a_missing_corpus_says_what_to_do(tmp_path, name, cause):
    with pytest.raises(CorpusError, match=cause):
        examples(name, tmp_path)


@pytest.fixture
def fetch(tmp_path):
    """Runs fetch.py on a manifest of one file, which a loopback server holds as tmp_path/served/a.tsv."""
    (tmp_path / "served").mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served"))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    files = {"a.tsv": {"sha256": hashlib.sha256(CONTENT).hexdigest()}}
    manifest = {
        "tiny": {"address": f"http://127.0.0.1:{server.server_port}/", "files": files},
        "extract": {"address": None, "files": files},
    }
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    command = [sys.executable, "-m", "data.fetch", "--manifest", tmp_path / "manifest.json"]
    env = {**os.environ, "no_proxy": "*", "TINYSPAM_CORPORA": str(tmp_path / "got")}
    yield lambda *more: subprocess.run(
        [*command, *more], capture_output=True, text=True, env=env, cwd=DATA.parent
    )
    server.shutdown()
    server.server_close()


def test_fetch_downloads_once_and_keeps_a_changed_file(tmp_path, fetch):
    (tmp_path / "served/a.tsv").write_bytes(CONTENT)
    assert fetch(tmp_path / "other").returncode == 0
    assert (tmp_path / "other/tiny/a.tsv").read_bytes() == CONTENT
    assert fetch().stdout.endswith("downloaded\n")
    assert fetch().stdout.endswith("verified\n")
    assert [path.name for path in (tmp_path / "got").rglob("*")] == ["tiny", "a.tsv"]
    (tmp_path / "got/tiny/a.tsv").write_bytes(b"edited")
    assert "Delete it" in fetch().stderr
    assert (tmp_path / "got/tiny/a.tsv").read_bytes() == b"edited"


@pytest.mark.parametrize(("served", "cause"), [(b"other", "differs from the manifest"), (None, "404")])
def test_fetch_leaves_nothing_after_a_failure(tmp_path, fetch, served, cause):
    if served:
        (tmp_path / "served/a.tsv").write_bytes(served)
    result = fetch()
    assert (result.returncode, result.stderr.count("\n")) == (3, 1)
    assert cause in result.stderr
    assert not (tmp_path / "got").exists()
