"""`gridlint audit` on millions of easy puzzles, beside `check --require unique`.

usage: audits.py GRIDLINT FOLDER [MILLIONS...]    it writes its files in FOLDER
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gridlint
import numpy as np
from boards import MILLION, SYMBOLS
from numpy.typing import NDArray
from timing import heading, peak_bytes, race

GRIDLINT, FOLDER = sys.argv[1], Path(sys.argv[2])
SIZES = [int(millions) for millions in sys.argv[3:]] or [1, 10]
AT_ONCE = 100_000
#: One puzzle in so many is written twice, and one more comes again in disguise.
PLANTED = 1000

Grids = Callable[[np.random.Generator, int], NDArray[np.uint8]]


def own_grids(random: np.random.Generator, count: int) -> NDArray[np.uint8]:
    seeds = np.zeros((count, 9, 9), np.uint8)
    for corner in 0, 3, 6:
        digits = random.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (count, 1)), axis=1)
        seeds[:, corner : corner + 3, corner : corner + 3] = digits.reshape(-1, 3, 3)
    return gridlint.solve(seeds).solutions.reshape(-1, 81)


def shifted_grids(random: np.random.Generator, count: int) -> NDArray[np.uint8]:
    """Every row is the first one shifted, as many simple generators have it."""
    rows, columns = np.divmod(np.arange(81), 9)
    digits = random.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (count, 1)), axis=1)
    return digits[:, (3 * rows + rows // 3 + columns) % 9]


def easy_puzzles(random: np.random.Generator, grids: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Draws clues from each grid until the puzzle has one solution."""
    order = random.random(grids.shape, np.float32)
    puzzles, open_rows = np.zeros(grids.shape, np.uint8), np.arange(len(grids))
    for share in np.linspace(0.35, 1, 20):
        puzzles[open_rows] = grids[open_rows] * (order[open_rows] < share)
        open_rows = open_rows[gridlint.count_solutions(puzzles[open_rows]) > 1]
    return puzzles


def write(path: Path, count: int, grids: Grids) -> None:
    random = np.random.default_rng(count)
    with path.open("wb") as file:
        for _ in range(count // AT_ONCE):
            puzzles = easy_puzzles(random, grids(random, AT_ONCE))
            puzzles[1::PLANTED], puzzles[3::PLANTED] = puzzles[::PLANTED], puzzles[2::PLANTED, ::-1]
            file.write(np.insert(SYMBOLS[puzzles], 81, ord("\n"), axis=1).tobytes())


heading("`gridlint audit`")
peaks = {}
sets = [(f"{millions}M puzzles", millions * MILLION, own_grids) for millions in SIZES]
for name, count, grids in [*sets, ("1M puzzles of one shifted grid", MILLION, shifted_grids)]:
    path = FOLDER / f"{grids.__name__}-{count}.txt"
    if not path.exists():
        write(path, count, grids)
    audit = [GRIDLINT, "audit", str(path), "--allow", "duplicates,equivalents"]
    totals = json.loads(subprocess.check_output([*audit, "--output", "json", "--summary"]))
    found = [totals[key] for key in ("puzzles", "duplicates", "equivalents")]
    if found != [count, count // PLANTED, count // PLANTED]:
        sys.exit(f"{path.name}: these are not the totals that were planted: {totals}")
    own, peer = (
        partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
        for command in (audit, [GRIDLINT, "check", str(path), "--require", "unique"])
    )
    clues = sum(int(clues) * puzzles for clues, puzzles in totals["clues"].items()) / count
    title = f"{name}, with {clues:.0f} clues on average"
    race(title, own, "`check --require unique`", peer, rounds=5)
    peaks[name] = peak_bytes(audit), count

print("\n| Peak memory | MB | Bytes a puzzle |\n| --- | ---: | ---: |")
for name, (peak, count) in peaks.items():
    print(f"| {name} | {peak / 1e6:.0f} | {peak / count:.0f} |")
