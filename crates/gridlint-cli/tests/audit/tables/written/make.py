"""Writes the files beside it. It needs pandas, pyarrow and polars."""

from pathlib import Path

import pandas as pd
import polars as pl

HERE = Path(__file__).parent
VALID, INVALID = "2..4.4..4.3....1", "22.4.4..4.3....1"
PUZZLES = [INVALID, VALID, VALID, INVALID, VALID, VALID]
LEVELS = ["fair", "hard", None, "easy", "easy", "hard"]
ORDER = ["easy", "unused", "fair", "hard"]

for name, values, ordered in [
    ("ordered", ORDER, True),
    ("unordered", ORDER, False),
    ("wide", ORDER + [str(number) for number in range(200)], True),
]:
    level = pd.Categorical(LEVELS, values, ordered)
    frame = pd.DataFrame({"puzzle": PUZZLES, "level": level})
    frame.to_parquet(HERE / f"{name}.parquet", row_group_size=3)

for name, values in [("enum", ORDER), ("other_enum", ORDER[::-1])]:
    level = pl.Series(LEVELS, dtype=pl.Enum(values))
    pl.DataFrame({"puzzle": PUZZLES, "level": level}).write_parquet(HERE / f"{name}.parquet")

ids = pl.Series(range(len(PUZZLES)), dtype=pl.Int128)
pl.DataFrame({"puzzle": PUZZLES, "id": ids}).write_parquet(HERE / "int128.parquet")
