"""Whether boards are valid, and where they are not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardLike, BoardsLike, Box, Errors, Regions, many_boards, one_board, settings
from ._masks import masked


class Conflict(NamedTuple):
    """One digit in two or more cells of one unit."""

    #: "row", "column", "box", "region" or "diagonal".
    unit: str
    #: Which of them, from 0.
    index: int  # type: ignore[assignment]  # It hides tuple.index.
    digit: int
    #: The (row, column) of each, from 0.
    cells: tuple[tuple[int, int], ...]


def is_valid(
    board: BoardLike,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
) -> bool:
    """Whether no unit repeats a digit. A valid board may be incomplete, or have no solution.

    Raises ValueError if the board is malformed.

    >>> is_valid("12.. 34.. .... ....")
    True
    """
    rules = settings(offset, box, diagonal, regions, symbols)
    return bool(_native.check(one_board(board), rules)[0][0])


def conflicts(
    board: BoardLike,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
) -> list[Conflict]:
    """Every conflict, in the order in which a reader going row by row would meet them.

    >>> conflicts("1... .1.. .... ....")
    [Conflict(unit='box', index=0, digit=1, cells=((0, 0), (1, 1)))]
    """
    found = _native.conflicts(one_board(board), settings(offset, box, diagonal, regions, symbols))
    return [Conflict(unit, index, digit, tuple(cells)) for unit, index, digit, cells in found]


def check(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
) -> NDArray[np.bool_]:
    """Whether each board is valid. A ValueError names the first one that is malformed.

    >>> check(["12.. 34.. .... ....", "11.. .... .... ...."])
    array([ True, False])
    """
    rules = settings(offset, box, diagonal, regions, symbols, errors)
    valid, malformed = _native.check(many_boards(boards, rules), rules)
    return masked(valid, malformed, False, rules)


def conflict_mask(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
) -> NDArray[np.bool_]:
    """For each cell of each board, whether it is in a conflict. The shape is (N, size, size).

    >>> conflict_mask(["1..1 .... .... ...."])[0, 0]
    array([ True, False, False,  True])
    """
    rules = settings(offset, box, diagonal, regions, symbols, errors)
    (cells, size), malformed = _native.conflict_mask(many_boards(boards, rules), rules)
    return masked(cells.reshape(-1, size, size), malformed, False, rules)
