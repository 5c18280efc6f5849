"""Whether boards are valid, and where they are not."""

import operator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardLike, BoardsLike, many_boards, one_board
from ._masks import masked
from ._settings import BatchOptions, BoardOptions, Settings, Unpack, settings, takes


class Conflict(NamedTuple):
    """One digit in two or more cells of one unit."""

    #: "row", "column", "box", "region" or "diagonal".
    unit: str
    #: Which of them, from 0.
    index: int  # type: ignore[assignment]  # It hides tuple.index.
    digit: int
    #: The (row, column) of each, from 0.
    cells: tuple[tuple[int, int], ...]

    @property
    def message(self) -> str:
        """A sentence for people, which counts from 1.

        >>> conflicts("1... .1.. .... ....")[0].message
        '1 appears twice in box 1 (r1c1, r2c2)'
        """
        names = ", ".join(f"r{row + 1}c{column + 1}" for row, column in self.cells)
        times = "twice" if len(self.cells) == 2 else f"{len(self.cells)} times"
        return f"{self.digit} appears {times} in {self.unit} {self.index + 1} ({names})"


class Violation(NamedTuple):
    """A clue of a variant rule that the filled cells already break."""

    #: The rule's key in the f-puzzles format, such as "killercage".
    rule: str
    #: The (row, column) of each cell to point at, from 0.
    cells: tuple[tuple[int, int], ...]
    message: str


@takes(BoardOptions)
def is_valid(
    board: BoardLike,
    offset: int = 0,
    **options: Unpack[BoardOptions],
) -> bool:
    """Whether it breaks no rule. A valid board may be incomplete, or have no solution.

    Raises ValueError if the board is malformed, or turns on a rule that is not checked.

    >>> is_valid("12.. 34.. .... ....")
    True
    """
    given = settings(offset, options)
    return bool(_native.check(one_board(board, given), given)[0][0])


@takes(BoardOptions)
def conflicts(
    board: BoardLike,
    offset: int = 0,
    **options: Unpack[BoardOptions],
) -> list[Conflict]:
    """Every conflict, in the order in which a reader going row by row would meet them.

    >>> conflicts("1... .1.. .... ....")
    [Conflict(unit='box', index=0, digit=1, cells=((0, 0), (1, 1)))]
    """
    given = settings(offset, options)
    found = _native.conflicts(one_board(board, given), given)
    return [Conflict(unit, index, digit, tuple(cells)) for unit, index, digit, cells in found]


@takes(BoardOptions)
def violations(
    board: BoardLike,
    offset: int = 0,
    **options: Unpack[BoardOptions],
) -> list[Violation]:
    """One for each clue of a variant rule that is broken. A repeat in a unit is a conflict instead.

    >>> violations("12.. .... .... ....", rules="non-consecutive")[0].message
    'neighbours must not be consecutive, but r1c1 is 1 and r1c2 is 2'
    """
    given = settings(offset, options)
    found = _native.violations(one_board(board, given), given)
    return [Violation(rule, tuple(cells), message) for rule, cells, message in found]


@takes(BoardOptions)
def candidates(
    board: BoardLike, cell: tuple[int, int], offset: int = 0, **options: Unpack[BoardOptions]
) -> list[int]:
    """The digits that break no rule in a cell, in place of whatever is there: its pencil marks.

    >>> candidates("1... .... .... ...2", (0, 3))
    [3, 4]
    """
    moves = _moves(board, cell, settings(offset, options))
    return [digit for digit, (is_allowed, _) in enumerate(moves, 1) if is_allowed]


@takes(BoardOptions)
def clashes(
    board: BoardLike,
    cell: tuple[int, int],
    digit: int,
    offset: int = 0,
    **options: Unpack[BoardOptions],
) -> list[tuple[int, int]]:
    """The other cells that a digit in this cell would break a rule with.

    A variant rule may forbid a digit with no other cell to blame, so ask `candidates` too.

    >>> clashes("1... .... .... ...2", (0, 3), 2)
    [(3, 3)]
    """
    moves = _moves(board, cell, settings(offset, options))
    if not 1 <= operator.index(digit) <= len(moves):
        raise ValueError(f"digit is from 1 to {len(moves)}, not {digit}")
    return moves[digit - 1][1]


def _moves(
    board: BoardLike, cell: tuple[int, int], given: Settings
) -> list[tuple[bool, list[tuple[int, int]]]]:
    if isinstance(cell, str) or len(cell) != 2 or min(cell) < 0:
        raise ValueError(f"cell is a row and a column from 0, such as (0, 3), not {cell!r}")
    return _native.digits_in_cell(one_board(board, given), given, (cell[0], cell[1]))


@takes(BatchOptions)
def check(
    boards: BoardsLike,
    offset: int = 0,
    **options: Unpack[BatchOptions],
) -> NDArray[np.bool_]:
    """Whether each board is valid. A ValueError names the first one that is malformed or undecided.

    >>> check(["12.. 34.. .... ....", "11.. .... .... ...."])
    array([ True, False])
    """
    given = settings(offset, options, boards)
    valid, malformed, _ = _native.check(many_boards(boards, given), given)
    return masked(valid, malformed, False, given)


@takes(BatchOptions)
def conflict_mask(
    boards: BoardsLike,
    offset: int = 0,
    **options: Unpack[BatchOptions],
) -> NDArray[np.bool_]:
    """For each cell of each board, whether it is in a conflict or a violation: (N, size, size).

    >>> conflict_mask(["1..1 .... .... ...."])[0, 0]
    array([ True, False, False,  True])
    """
    given = settings(offset, options, boards)
    cells, malformed, size = _native.conflict_mask(many_boards(boards, given), given)
    return masked(cells.reshape(-1, size, size), malformed, False, given)
