"""Searching for solutions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardsLike, many_boards
from ._masks import masked
from ._settings import SearchOptions, Unpack, require_limit, settings, takes


@dataclass(frozen=True, eq=False)
class Solutions:
    """What `solve` found. Each array has an entry for each board."""

    #: "unique", "ambiguous", "unsolvable", or "undecided" for a work limit or an unchecked rule.
    status: NDArray[np.str_]
    #: A solution, of shape (N, size, size), with digits from 1. All are 0 where none was found.
    solutions: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.status)


@takes(SearchOptions)
def solve(
    boards: BoardsLike,
    offset: int = 0,
    **options: Unpack[SearchOptions],
) -> Solutions:
    """A solution of each board, and whether it is the only one.

    >>> found = solve(["2..4 .4.. 4.3. ...1", "11.. .... .... ...."])
    >>> found.status.tolist(), found.solutions[0, 0].tolist()
    (['unique', 'unsolvable'], [2, 3, 1, 4])
    """
    given = settings(offset, options, boards)
    rows, malformed, size = _native.solve(many_boards(boards, given), given)
    rows = rows.reshape(-1, 1 + size**2)
    return Solutions(
        masked(np.array(_native.STATUSES)[rows[:, 0]], malformed, "malformed", given),
        masked(rows[:, 1:].reshape(-1, size, size).copy(), malformed, 0, given),
    )


@takes(SearchOptions)
def count_solutions(
    boards: BoardsLike,
    limit: int = 2,
    *,
    offset: int = 0,
    **options: Unpack[SearchOptions],
) -> NDArray[np.int64]:
    """The number of solutions of each board, up to `limit`. An invalid board has none.

    The count is -1 where the search was undecided after `work_limit` steps: 10 million by default.
    So it is where the count turns on a rule that is not checked.

    >>> count_solutions(["12.. 34.. .... ....", "11.. .... .... ...."], limit=100)
    array([12,  0])
    """
    require_limit("limit", limit)
    given = settings(offset, options, boards)
    counts, malformed, _ = _native.count_solutions(many_boards(boards, given), given, limit)
    return masked(counts, malformed, -1, given)
