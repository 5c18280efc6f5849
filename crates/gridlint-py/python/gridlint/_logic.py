"""Solving as a person does: steps, reasons and ratings."""

import os
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardLike, BoardsLike, many_boards, one_board
from ._masks import masked
from ._pairs import Column, Pairs
from ._settings import ExplainOptions, SearchOptions, Settings, Unpack, paths_of, settings, takes


class Candidate(NamedTuple):
    """A digit in a cell, which is a (row, column) from 0."""

    cell: tuple[int, int]
    digit: int


class Step(NamedTuple):
    """One deduction."""

    #: Its name, such as "hidden single" or "X-wing".
    technique: str
    #: None for a step from a variant's clue.
    rating: float | None
    placed: list[Candidate]
    removed: list[Candidate]
    #: The cells of its pattern.
    cells: list[tuple[int, int]]
    #: A sentence, in which rows and columns count from 1.
    text: str


class Mistake(NamedTuple):
    """A wrong entry, and why."""

    cell: tuple[int, int]
    digit: int
    #: Only the steps that it takes to rule the digit out. It takes none if a given does.
    steps: list[Step]
    #: The sentence that follows them.
    text: str
    #: False if no technique rules it out, and only the search shows that it is wrong.
    explained: bool
    #: The givens alone do not show it, so the steps start from the right entries too.
    uses_entries: bool
    #: The right entries that it clashes with.
    clashes: list[tuple[int, int]]


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` found."""

    #: "unique", "ambiguous", "unsolvable", or "undecided" for a work limit or an unchecked rule.
    status: str
    #: That of the hardest step. It takes one solution, and no variant rules but units.
    rating: float | None
    #: No technique finishes the puzzle, so it is this hard or harder.
    at_least: bool
    #: The steps from the givens, for as long as one is forced.
    steps: list[Step]
    #: Why they do not solve the puzzle. None if they do.
    ending: str | None
    #: The wrong entries of the attempt. None without one, or if they cannot be told.
    mistakes: list[Mistake] | None
    #: The steps up to the next placement, once those are erased. None as for `mistakes`.
    next: list[Step] | None
    #: Why the mistakes of an attempt cannot be told.
    message: str | None

    def __repr__(self) -> str:
        parts = [self.status, f"{len(self.steps)} steps"]
        if self.rating is not None:
            parts.append(f"rated {self.rating}{'+' if self.at_least else ''}")
        if self.mistakes is not None:
            parts.append(f"{len(self.mistakes)} wrong")
        return f"<Explanation: {', '.join(parts)}>"


@takes(ExplainOptions)
def explain(
    puzzle: BoardLike | os.PathLike[str],
    attempt: BoardLike | os.PathLike[str] | None = None,
    offset: int = 0,
    **options: Unpack[ExplainOptions],
) -> Explanation:
    """Solves a puzzle as a person would, and says why each wrong entry of an `attempt` is wrong.

    >>> found = explain("2..4 .4.. 4.3. ...1", "21.4 .4.. 4.3. ...1")
    >>> found.rating, found.steps[0].text
    (1.2, 'r2c4 is the only place for 3 in box 2.')
    >>> found.mistakes[0].cell, len(found.mistakes[0].steps)
    ((0, 1), 1)
    """
    given = settings(offset, options, puzzle, attempt)
    answers = None if attempt is None else _column(attempt, given)
    found = _native.explain(Pairs(_column(puzzle, given), answers, None, given, []))
    if len(found) != 1:
        raise ValueError(f"expected one puzzle and at most one attempt, not {len(found)}")
    (own,) = found
    return Explanation(
        own["status"],
        own["rating"],
        own["at_least"],
        _steps(own["steps"]),
        own.get("ending"),
        mistakes_of(own.get("mistakes")),
        None if own.get("next") is None else _steps(own["next"]),
        own.get("message"),
    )


@takes(SearchOptions)
def rate(
    puzzles: BoardsLike, offset: int = 0, **options: Unpack[SearchOptions]
) -> NDArray[np.float64]:
    """The rating of each puzzle's hardest step, from 1.0 to about 9.

    It is NaN for a variant, for a puzzle with no solution or several, and past the work limit.
    A puzzle that no technique finishes has 9.0 or more, and may be harder than that.

    >>> rate(["2..4 .4.. 4.3. ...1", "12.. 34.. .... ...."])
    array([1.2, nan])
    """
    given = settings(offset, options, puzzles)
    ratings, malformed, _ = _native.rate(many_boards(puzzles, given), given)
    return masked(ratings, malformed, np.nan, given)


def mistakes_of(records: list[dict[str, Any]] | None) -> list[Mistake] | None:
    return None if records is None else [_mistake(record) for record in records]


def _mistake(record: dict[str, Any]) -> Mistake:
    converted: dict[str, Any] = {
        "cell": _cell(record["cell"]),
        "steps": _steps(record["steps"]),
        "clashes": [_cell(name) for name in record["clashes"]],
    }
    return Mistake(**(record | converted))


def _column(board: Any, given: Settings) -> Column:
    return Column(many_boards(board, given) if paths_of(board) else one_board(board, given))


def _steps(records: list[dict[str, Any]]) -> list[Step]:
    return [
        Step(
            record["technique"],
            record["rating"],
            _candidates(record["placed"]),
            _candidates(record["removed"]),
            [_cell(name) for name in record["cells"]],
            record["text"],
        )
        for record in records
    ]


def _candidates(records: list[dict[str, Any]]) -> list[Candidate]:
    return [Candidate(_cell(record["cell"]), record["digit"]) for record in records]


def _cell(name: str) -> tuple[int, int]:
    row, column = name[1:].split("c")
    return int(row) - 1, int(column) - 1
