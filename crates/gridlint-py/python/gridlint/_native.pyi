from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._input import Batch, Settings
from ._scores import Summary

__all__ = [
    "VERDICTS",
    "__version__",
    "board_shape",
    "check",
    "conflict_mask",
    "conflicts",
    "count_solutions",
    "score",
]
__version__: str
VERDICTS: list[str]

def board_shape(axes: tuple[int, ...], has_large_digit: bool) -> tuple[int, int] | None: ...
def check(boards: Batch, settings: Settings) -> NDArray[np.bool_]: ...
def conflicts(
    boards: Batch, settings: Settings
) -> list[tuple[str, int, int, list[tuple[int, int]]]]: ...
def conflict_mask(boards: Batch, settings: Settings) -> tuple[NDArray[np.bool_], int]: ...
def count_solutions(
    boards: Batch, settings: Settings, limit: int, work_limit: int | None
) -> NDArray[np.int64]: ...
def score(
    puzzles: Batch, answers: Batch, solutions: Batch | None, settings: Settings
) -> tuple[dict[str, Any], Summary]: ...
