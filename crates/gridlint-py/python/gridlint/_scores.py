"""Scoring answers to puzzles."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardsLike, Box, Regions, many_boards, settings


class _Counts(TypedDict):
    answers: int
    unreadable: int
    changed_given: int
    conflict: int
    incomplete: int
    solved: int
    solved_rate: float | None
    solved_interval: tuple[float, float] | None


class Summary(_Counts, total=False):
    """The totals of `Scores`. The last four are there only with stored solutions."""

    exact_matches: int
    solved_but_different: int
    wrong_solutions: int
    blank_accuracy: float | None


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `score` found. Each array has an entry for each answer."""

    _summary: Summary
    _verdicts: NDArray[np.uint8]
    #: How many conflicts it has. 0 if it is unreadable.
    conflict_count: NDArray[np.int16]
    #: How many givens it changes or erases. 0 if it is unreadable.
    changed_count: NDArray[np.int16]
    #: Whether it is the stored solution. None if there are none.
    exact_match: NDArray[np.bool_] | None = None
    #: Whether the stored solution would itself not count as solved. None if there are none.
    wrong_solution: NDArray[np.bool_] | None = None

    @property
    def verdict(self) -> NDArray[np.str_]:
        """The first that applies: unreadable, changed_given, conflict, incomplete or solved."""
        return np.array(_native.VERDICTS)[self._verdicts]

    @property
    def solved(self) -> NDArray[np.bool_]:
        """Complete, with no conflict and every given kept."""
        return self._have("solved")

    @property
    def incomplete(self) -> NDArray[np.bool_]:
        """Right as far as it goes, with blanks."""
        return self._have("incomplete")

    @property
    def conflict(self) -> NDArray[np.bool_]:
        """The givens are kept, but a unit repeats a digit."""
        return self._have("conflict")

    @property
    def changed_given(self) -> NDArray[np.bool_]:
        """A given is changed or erased."""
        return self._have("changed_given")

    @property
    def unreadable(self) -> NDArray[np.bool_]:
        """No board of the puzzle's size."""
        return self._have("unreadable")

    def summary(self) -> Summary:
        """The totals, under the keys of ``gridlint score --output json --summary``."""
        return self._summary.copy()

    def _have(self, verdict: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self._verdicts == _native.VERDICTS.index(verdict)
        return found

    def __len__(self) -> int:
        return len(self._verdicts)

    def __repr__(self) -> str:
        return f"<Scores: {self._summary['solved']} of {len(self)} solved>"


def score(
    puzzles: BoardsLike,
    answers: BoardsLike,
    solutions: BoardsLike | None = None,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
) -> Scores:
    """Scores each answer by the rules: any complete, valid board that keeps the givens is solved.

    Puzzles and answers may be free text. An answer is its last ``<answer>`` block, or else its last
    board. A bad answer is unreadable, but a malformed puzzle raises ValueError. Stored `solutions`
    change no verdict, and add a comparison.

    >>> scores = score(["12.. 34.. .... ...."] * 2, ["<answer>1234341221434321</answer>", "no idea"])
    >>> scores.solved
    array([ True, False])
    """
    rules = settings(offset, box, diagonal, regions, symbols)
    stored = None if solutions is None else many_boards(solutions, offset, are_answers=True)
    arrays, summary = _native.score(
        many_boards(puzzles, offset), many_boards(answers, offset, are_answers=True), stored, rules
    )
    return Scores(summary, **arrays)
