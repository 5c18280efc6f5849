"""Keeps the rows of a pandas table whose puzzle has one solution, and whose solution is right."""

from pathlib import Path

import gridlint
import pandas as pd

# Read as text, or pandas takes a board for a number and drops its leading zeros.
table = pd.read_csv(Path(__file__).parent.parent / "dataset.csv", dtype=str)
table = table[table["puzzle"].str.len() == 81]

is_unique = gridlint.count_solutions(table["puzzle"]) == 1
is_right = gridlint.score(table["puzzle"], table["solution"]).solved
print("kept ids:", table[is_unique & is_right]["id"].tolist())
