"""Score a DataFrame, and train by partition, on workers that have nothing but Python and a pyz.

    tinyspam export --to pyz -o spam.pyz
    python examples/spark.py spam.pyz data/sample.csv merged.model

The CSV file has the columns `label` (ham or spam) and `text`.
"""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyspark.sql import DataFrame, SparkSession  # type: ignore[import-not-found, unused-ignore]


def score(messages: DataFrame, model: Any = None) -> DataFrame:
    """`messages` with a verdict and a probability, from `model` or else from the one in the pyz."""
    shared = messages.sparkSession.sparkContext.broadcast(model)

    def of_partition(rows: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
        import tinyspam

        classify = shared.value.classify if shared.value else tinyspam.classify
        return ((*row, *classify(row.text or "")) for row in rows)

    added = messages.selectExpr("*", "'' AS verdict", "0D AS probability")
    return messages.rdd.mapPartitions(of_partition).toDF(added.schema)


def train(messages: DataFrame, partitions: int) -> Any:
    """One model from a model for each partition. Each needs both labels, so keep them few and large."""

    def of_partition(rows: Iterable[Any]) -> Iterator[Any]:
        import tinyspam

        yield tinyspam.train((row.label, row.text or "") for row in rows)

    # Dealt by text, the repeats of a message meet in one partition and count once.
    first, *others = messages.repartition(partitions, "text").rdd.mapPartitions(of_partition).collect()
    return first.merge(*others)


def main(pyz: str, csv: str, output: str) -> None:
    spark = (
        SparkSession.builder.master("local[2]")  # On a cluster, leave out these four lines.
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .getOrCreate()
    )
    with TemporaryDirectory() as folder, spark:
        # Spark puts an archive on the path only if its name ends in .zip.
        spark.sparkContext.addPyFile(str(shutil.copy(pyz, Path(folder, "tinyspam.zip"))))
        messages = spark.read.csv(csv, header=True, multiLine=True, escape='"')
        model = train(messages, partitions=2)
        model.save(output)
        for name, scored in ("shipped", score(messages)), ("merged", score(messages, model)):
            for row in sorted(scored.groupBy("label", "verdict").count().collect()):
                print(name, *row)


if __name__ == "__main__":
    main(*sys.argv[1:])
