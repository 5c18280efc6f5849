"""The Python package on a million boards in memory, beside NumPy."""

import sys
from functools import partial
from typing import Any

import gridlint
import numpy as np
import pyarrow as pa
from boards import classic
from numpy.typing import NDArray
from timing import heading, race

Boards = NDArray[np.integer[Any]]
CHUNK = 4096
BITS = np.array([0, *(1 << digit for digit in range(9))], np.uint16)


def tuned_check(boards: Boards) -> NDArray[np.bool_]:
    """A unit has no repeat if the sum of its digits' bits equals their OR."""
    valid = np.ones(len(boards), bool)
    for start in range(0, len(boards), CHUNK):
        # With boards on the last axis, every step runs over long contiguous rows.
        bits = np.ascontiguousarray(BITS.take(boards[start : start + CHUNK]).T)
        bits = bits.reshape(3, 3, 3, 3, -1)
        for axes in (2, 3), (0, 1), (1, 3):
            clean = bits.sum(axes, np.uint16) == np.bitwise_or.reduce(bits, axes)
            valid[start : start + CHUNK] &= clean.all((0, 1))
    return valid


def main() -> None:
    heading("Python, 1M boards")
    posed = classic(sys.argv[1], "mixed")
    mixed = posed.values
    for boards in mixed, mixed.astype(np.int64):
        if not np.array_equal(gridlint.check(boards), tuned_check(boards)):
            sys.exit("gridlint.check disagrees with NumPy")
        own, peer = partial(gridlint.check, boards), partial(tuned_check, boards)
        race(f"`check`, `{boards.dtype}`", own, "tuned NumPy", peer)
    race("`check`, `int64`", own, "its sum", boards.sum)
    column = pa.array(posed.texts())
    if not np.array_equal(gridlint.check(column), tuned_check(mixed)):
        sys.exit("gridlint.check on strings disagrees with NumPy")
    on_strings, on_bytes = partial(gridlint.check, column), partial(gridlint.check, mixed)
    race("`check`, Arrow strings", on_strings, "`check`, `uint8`", on_bytes)

    solutions = classic(sys.argv[1], "complete").values
    puzzles = solutions * (mixed != 0)
    # Two answers in five have a cell wrong.
    answers, wrong = solutions.copy(), np.random.default_rng(0).random(len(solutions)) < 0.4
    answers[wrong, 40] = answers[wrong, 40] % 9 + 1
    if not np.array_equal(gridlint.score(puzzles, answers).solved, (answers == solutions).all(1)):
        sys.exit("gridlint.score disagrees with NumPy")
    for name, stored in ("`score`", None), ("`score` with solutions", solutions):
        score = partial(gridlint.score, puzzles, answers, stored)
        race(name, score, "`(a == s).all(1)`", lambda: (answers == solutions).all(1))


if __name__ == "__main__":
    main()
