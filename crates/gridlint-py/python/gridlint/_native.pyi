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
    "canonical",
    "check",
    "conflict_mask",
    "conflicts",
    "count_solutions",
    "figures",
    "grouped",
    "mistakes",
    "prompt",
    "refuse_stated",
    "replies",
    "reward",
    "score",
    "sizes_and_clues",
    "solve",
    "violations",
]
__version__: str
KINDS: list[str]
STATUSES: list[str]
VERDICTS: list[str]

_T = TypeVar("_T")
_Masked: TypeAlias = tuple[_T, list[int]]

def audit(
    puzzles: Batch,
    solutions: Batch | None,
    against: Batch | None,
    settings: Settings,
) -> _Masked[tuple[NDArray[np.uint16], NDArray[np.int64], NDArray[np.int64], AuditSummary]]: ...
def canonical(boards: Batch, settings: Settings) -> list[str | None]: ...
def board_shape(axes: tuple[int, ...], has_large_digit: bool) -> tuple[int, int] | None: ...
def are_several(answers: object, settings: Settings) -> bool: ...
def prompt(puzzle: object, answer: object, settings: Settings) -> tuple[str, Stated] | None: ...
def refuse_stated(chat: object, index: int, settings: Settings) -> None: ...
def replies(answer: object) -> list[str | None] | None: ...
def check(boards: Batch, settings: Settings) -> _Masked[NDArray[np.bool_]]: ...
def conflicts(
    boards: Batch, settings: Settings
) -> list[tuple[str, int, int, list[tuple[int, int]]]]: ...
def violations(
    boards: Batch, settings: Settings
) -> list[tuple[str, list[tuple[int, int]], str]]: ...
def conflict_mask(boards: Batch, settings: Settings) -> _Masked[tuple[NDArray[np.bool_], int]]: ...
def count_solutions(
    boards: Batch, settings: Settings, limit: int
) -> _Masked[NDArray[np.int64]]: ...
def solve(boards: Batch, settings: Settings) -> _Masked[tuple[NDArray[np.uint8], int]]: ...
def mistakes(pairs: Pairs) -> list[list[tuple[int, int]] | None]: ...
def reward(pairs: Pairs) -> _Masked[NDArray[np.float64]]: ...
def score(
    pairs: Pairs, groups: list[Label] | None, joined: bool
) -> _Masked[tuple[dict[str, Any], Summary]]: ...
def sizes_and_clues(pairs: Pairs) -> list[tuple[int, int] | None]: ...
def figures(counts: list[tuple[int, int, int]], missing: int) -> dict[str, Any]: ...
def grouped(values: list[Label]) -> list[list[int]]: ...
