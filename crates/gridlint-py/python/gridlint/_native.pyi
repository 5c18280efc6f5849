from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._audits import AuditSummary
from ._input import Batch
from ._pairs import Pairs
from ._replies import Stated
from ._settings import Settings
from ._summaries import Label, Summary

__all__ = [
    "KINDS",
    "STATUSES",
    "VERDICTS",
    "__version__",
    "are_several",
    "audit",
    "board_shape",
    "boards",
    "canonical",
    "check",
    "conflict_mask",
    "conflicts",
    "count_solutions",
    "labels",
    "merge",
    "mistakes",
    "moves",
    "plan",
    "prompt",
    "refuse_stated",
    "replies",
    "reward",
    "score",
    "solve",
    "violations",
]
__version__: str
KINDS: list[str]
STATUSES: list[str]
VERDICTS: list[str]

_T = TypeVar("_T")
_Masked: TypeAlias = tuple[_T, list[int], int]
_Cells: TypeAlias = list[tuple[int, int]]

def audit(
    puzzles: Batch, solutions: Batch | None, against: Batch | None, call: Settings
) -> tuple[NDArray[np.int64], list[int], AuditSummary]: ...
def canonical(boards: Batch, call: Settings) -> _Masked[list[str]]: ...
def board_shape(axes: tuple[int, ...], has_large_digit: bool) -> tuple[int, int] | None: ...
def are_several(answers: object, call: Settings) -> bool: ...
def prompt(puzzle: object, answer: object, call: Settings) -> tuple[str, Stated] | None: ...
def refuse_stated(chat: object, index: int, call: Settings) -> None: ...
def replies(answer: object) -> list[str | None] | None: ...
def check(boards: Batch, call: Settings) -> _Masked[NDArray[np.bool_]]: ...
def conflicts(board: Batch, call: Settings) -> list[tuple[str, int, int, _Cells]]: ...
def violations(board: Batch, call: Settings) -> list[tuple[str, _Cells, str]]: ...
def moves(board: Batch, call: Settings, cell: tuple[int, int]) -> list[tuple[bool, _Cells]]: ...
def conflict_mask(boards: Batch, call: Settings) -> _Masked[NDArray[np.bool_]]: ...
def count_solutions(boards: Batch, call: Settings, limit: int) -> _Masked[NDArray[np.int64]]: ...
def solve(boards: Batch, call: Settings) -> _Masked[NDArray[np.uint8]]: ...
def plan(path: Path, call: Settings) -> dict[str, Any]: ...
def boards(files: Batch, call: Settings) -> _Masked[NDArray[np.uint8]]: ...
def score(pairs: Pairs) -> tuple[_Masked[NDArray[np.int16]], Summary]: ...
def labels(pairs: Pairs) -> list[tuple[Label, Label]]: ...
def mistakes(pairs: Pairs) -> list[_Cells | None]: ...
def reward(pairs: Pairs) -> _Masked[NDArray[np.float64]]: ...
def merge(summaries: list[dict[str, Any]]) -> dict[str, Any]: ...
