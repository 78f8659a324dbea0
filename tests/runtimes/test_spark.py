import os
import shutil
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import tinyspam
from tinyspam.export import to_pyz

ROOT = Path(__file__).parents[2]


def test_the_example_ships_a_pyz_scores_and_trains(tmp_path, need, sample):
    need("spark", find_spec("pyspark") and shutil.which("java"))
    # With its labels swapped, this model cannot be taken for that of an installed tinyspam.
    shipped = tinyspam.train([("ham" if label == "spam" else "spam", text) for label, text in sample])
    (tmp_path / "spam.pyz").write_bytes(to_pyz(shipped))
    environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    environment.pop("PYTHONPATH", None)
    command = [
        sys.executable,
        ROOT / "examples/spark.py",
        "spam.pyz",
        ROOT / "data/sample.csv",
        "merged.model",
    ]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    merged = tinyspam.load(tmp_path / "merged.model")
    assert merged.trained.messages == shipped.trained.messages[::-1]
    expected = [
        f"{name} {label} {verdict} {count}"
        for name, model in (("shipped", shipped), ("merged", merged))
        for (label, verdict), count in sorted(
            Counter((its, model.classify(t)[0]) for its, t in sample).items()
        )
    ]
    assert done.stdout.splitlines() == expected
