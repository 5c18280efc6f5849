"""Playing a puzzle a move at a time."""

import copy
import math
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardLike, one_board
from ._pairs import Column, Pairs
from ._settings import GameOptions, Settings, Unpack, settings, takes

#: The verdict of a turn is the first of these that any of its moves has.
WORST_FIRST = ("illegal", "conflict", "mistake", "undecided", "right", "repeat")
NO_MOVE = "There is no move in this turn. Write one as [row column digit]."
CELL_NAME = re.compile(r"\br(-?\d+)c(-?\d+)")


class Move(NamedTuple):
    """What came of a move, or of a turn."""

    #: Its (row, column) from 0, which may be off the board. None if the turn has no move.
    cell: tuple[int, int] | None
    digit: int | None
    #: "illegal", "repeat", "right", "conflict", "mistake", "undecided" past the work limit, or "no_move".
    verdict: str
    #: The change in the `reward` of the board. It is below 0 if the move does harm.
    reward: float
    #: Words for the player, which give no solution away.
    message: str


class Game:
    """A puzzle that is played a move at a time. Any of its solutions counts.

    Moves count rows and columns from `origin`, which is 1 by default. A stored `solution` is
    needed only under a rule that is not checked.

    >>> game = Game("2..4 .4.. 4.3. ...1")
    >>> game.play("Row 1 needs a 3, so [1 2 3]")
    Move(cell=(0, 1), digit=3, verdict='right', reward=0.1, message='3 in r1c2 is right.')
    >>> game.play((1, 3, 4)).message
    '4 in r1c3 clashes with the 4 in r1c4, in the same row.'
    """

    @takes(GameOptions)
    def __init__(
        self,
        puzzle: BoardLike,
        solution: BoardLike | None = None,
        offset: int = 0,
        **options: Unpack[GameOptions],
    ) -> None:
        given = settings(offset, options)
        # An array is copied, since a pickle has the puzzle as it is now.
        posed = Column(copy.copy(one_board(puzzle, given)))
        stored = None if solution is None else Column(copy.copy(one_board(solution, given)))
        self._pairs = Pairs(posed, Column([""]), stored, given, [])
        self._native = _native.game(self._pairs)
        self._moves: list[Move] = []

    def play(self, turn: object) -> Move:
        """Plays a move such as ``(5, 3, 7)``, or those that a model's text, message or tool call commits to.

        It raises nothing. For several moves, it gives the worst, with all their rewards and messages.
        """
        moves = moves_of(self._native.play(turn), self._pairs.settings)
        self._moves += moves
        if len(moves) == 1:
            return moves[0]
        if not moves:
            return Move(None, None, "no_move", 0.0, NO_MOVE)
        return min(moves, key=lambda move: WORST_FIRST.index(move.verdict))._replace(
            reward=math.fsum(move.reward for move in moves),
            message=" ".join(move.message for move in moves),
        )

    @property
    def board(self) -> NDArray[np.uint8]:
        """A new square array of the givens and every entry, with 0 for a blank."""
        values = np.frombuffer(self._native.values(), np.uint8)
        return values.reshape(math.isqrt(values.size), -1).copy()

    @property
    def solved(self) -> bool:
        """Whether the board is a solution."""
        return self._native.is_solved()

    @property
    def reward(self) -> float:
        """The `reward` of the board, which the rewards of the moves add up to. It is 1 only if it is solved."""
        return self._native.reward()

    @property
    def moves(self) -> list[Move]:
        """Each move so far."""
        return list(self._moves)

    def __str__(self) -> str:
        """The board, with a line for each row and a dot for each blank."""
        symbols = self._native.symbols()
        size = math.isqrt(len(symbols))
        return "\n".join(" ".join(symbols[at : at + size]) for at in range(0, len(symbols), size))

    def __repr__(self) -> str:
        return f"<Game: {len(self._moves)} moves, {'solved' if self.solved else 'not solved'}>"

    def __copy__(self) -> "Game":
        """One that is played apart from this."""
        return self._with(vars(self))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        own = {name: vars(self)[name] for name in ("_pairs", "_native", "_moves")}
        others = {name: value for name, value in vars(self).items() if name not in own}
        return self._with(copy.deepcopy(others, memo) | own)

    def _with(self, attributes: dict[str, Any]) -> "Game":
        other = object.__new__(type(self))
        vars(other).update(attributes, _native=self._native.copy(), _moves=self.moves)
        return other

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._native = _native.game(self._pairs)
        self._native.restore(
            [(cell[0] + 1, cell[1] + 1, digit or 0) for cell, digit, *_ in self._moves if cell]
        )


def moves_of(rows: list[Any], given: Settings) -> list[Move]:
    moves = [Move._make(row) for row in rows]
    if given.native.get("origin") != 0:
        return moves
    # A player is told of cells as it counts them.
    return [move._replace(message=CELL_NAME.sub(_from_zero, move.message)) for move in moves]


def _from_zero(name: re.Match[str]) -> str:
    return f"r{int(name[1]) - 1}c{int(name[2]) - 1}"
