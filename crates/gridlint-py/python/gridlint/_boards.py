"""Whether boards are valid, and where they are not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardLike, BoardsLike, many_boards, one_board
from ._masks import masked
from ._settings import Box, Errors, Keys, Regions, RulesLike, settings


class Conflict(NamedTuple):
    """One digit in two or more cells of one unit."""

    #: "row", "column", "box", "region" or "diagonal".
    unit: str
    #: Which of them, from 0.
    index: int  # type: ignore[assignment]  # It hides tuple.index.
    digit: int
    #: The (row, column) of each, from 0.
    cells: tuple[tuple[int, int], ...]


class Violation(NamedTuple):
    """A clue of a variant rule that the filled cells already break."""

    #: The rule's key in the f-puzzles format, such as "killercage".
    rule: str
    #: The (row, column) of each cell to point at, from 0.
    cells: tuple[tuple[int, int], ...]
    message: str


def is_valid(
    board: BoardLike,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> bool:
    """Whether it breaks no rule. A valid board may be incomplete, or have no solution.

    Raises ValueError if the board is malformed, or turns on a rule that is not checked.

    >>> is_valid("12.. 34.. .... ....")
    True
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules)
    return bool(_native.check(one_board(board), given)[0][0])


def conflicts(
    board: BoardLike,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> list[Conflict]:
    """Every conflict, in the order in which a reader going row by row would meet them.

    >>> conflicts("1... .1.. .... ....")
    [Conflict(unit='box', index=0, digit=1, cells=((0, 0), (1, 1)))]
    """
    found = _native.conflicts(
        one_board(board), settings(offset, box, diagonal, regions, symbols, rules, ignore_rules)
    )
    return [Conflict(unit, index, digit, tuple(cells)) for unit, index, digit, cells in found]


def violations(
    board: BoardLike,
    offset: int = 0,
    *,
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> list[Violation]:
    """One for each clue of a variant rule that is broken. A repeat in a unit is a conflict instead.

    >>> violations("12.. .... .... ....", rules="non-consecutive")[0].message
    'neighbours must not be consecutive, but r1c1 is 1 and r1c2 is 2'
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules)
    found = _native.violations(one_board(board), given)
    return [Violation(rule, tuple(cells), message) for rule, cells, message in found]


def check(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> NDArray[np.bool_]:
    """Whether each board is valid. A ValueError names the first one that is malformed or undecided.

    >>> check(["12.. 34.. .... ....", "11.. .... .... ...."])
    array([ True, False])
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules, errors)
    valid, malformed = _native.check(many_boards(boards, given), given)
    return masked(valid, malformed, False, given)


def conflict_mask(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> NDArray[np.bool_]:
    """For each cell of each board, whether it is in a conflict or a violation: (N, size, size).

    >>> conflict_mask(["1..1 .... .... ...."])[0, 0]
    array([ True, False, False,  True])
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules, errors)
    (cells, size), malformed = _native.conflict_mask(many_boards(boards, given), given)
    return masked(cells.reshape(-1, size, size), malformed, False, given)
