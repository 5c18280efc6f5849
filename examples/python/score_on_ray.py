"""Scores Parquet shards on Ray Data, and prints the summary of them all as JSON.

usage: score_on_ray.py SHARDS    a folder, or any address that Ray reads

A row has a `puzzle`, a `level`, and `replies`: one, or a list of samples for pass@k. Either may be
text or a chat. No two rows may have the same puzzle. It joins the cluster that RAY_ADDRESS names, or
else starts one on this machine. Every node needs gridlint.
"""

import json
import sys

import gridlint
import pyarrow as pa
import ray


def summarise(batch: pa.Table) -> pa.Table:
    """Only the summary leaves the worker. A malformed puzzle is counted, and stops no job."""
    scores = gridlint.score(batch["puzzle"], batch["replies"], groups=batch["level"], errors="mask")
    return pa.table({"summary": [json.dumps(scores.summary())]})


def main(shards: str) -> None:
    # Ray would write the workers' logs among the results.
    ray.init(log_to_driver=False)
    rows = ray.data.read_parquet(shards)
    summaries = rows.map_batches(summarise, batch_format="pyarrow", batch_size=10_000)
    total = gridlint.merge_summaries(json.loads(row["summary"]) for row in summaries.iter_rows())
    print(json.dumps(total))


if __name__ == "__main__":
    main(sys.argv[1])
