import numpy as np
import pytest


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
