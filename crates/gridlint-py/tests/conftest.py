import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def command():
    """Runs the command: that of $GRIDLINT, or else the one that `cargo test` has built."""
    program = os.environ.get("GRIDLINT", ROOT / "target/debug/gridlint")
    return lambda *args: subprocess.run([program, *args], capture_output=True, check=False)


@pytest.fixture
def solved():
    row, column = np.indices((9, 9))
    return (row * 3 + row // 3 + column) % 9 + 1


@pytest.fixture
def boards(solved):
    """Enough to be shared among threads. Each has blanks, and about half have a conflict."""
    random = np.random.default_rng(36)
    boards = np.where(random.random((20_000, 81)) < 0.4, solved.ravel(), 0)
    boards[np.arange(20_000), random.integers(81, size=20_000)] = random.integers(10, size=20_000)
    return boards
