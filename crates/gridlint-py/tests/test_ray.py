import json
import os
import subprocess
import sys
from pathlib import Path

import gridlint
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

EXAMPLE = Path(__file__).parents[3] / "examples" / "python" / "score_on_ray.py"


def test_shards_on_a_local_ray_come_to_the_same_as_one_table(tmp_path, solved):
    random, solution = np.random.default_rng(5), "".join(map(str, solved.ravel()))
    # No puzzle comes twice, since all the answers to one must be in one shard.
    blanks = random.random((900, 81)) < 0.4
    puzzles = ["".join(row) for row in np.where(blanks, ".", list(solution))]
    puzzles[500] = "cut off"
    replies = random.choice([f"It is {solution}", "No idea"], (900, 4)).tolist()
    table = pa.table({"puzzle": puzzles, "replies": replies, "level": random.integers(3, size=900)})
    for start in range(0, 900, 300):
        pq.write_table(table.slice(start, 300), tmp_path / f"{start}.parquet")

    local = os.environ | {"RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0"}
    printed = subprocess.check_output([sys.executable, EXAMPLE, tmp_path], env=local, timeout=300)
    whole = gridlint.score(puzzles, replies, groups=table["level"], errors="mask").summary()
    assert json.loads(printed.splitlines()[-1]) == json.loads(json.dumps(whole))
    assert (whole["puzzles"], whole["malformed"]) == (899, 4)
