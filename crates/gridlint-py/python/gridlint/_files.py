"""The boards of a file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import many_boards
from ._masks import masked
from ._settings import BatchOptions, Unpack, settings, takes

#: The bytes that come before the cells of each board.
LINE = 8


@dataclass(frozen=True, eq=False)
class File:
    """What `read` found."""

    #: Of shape (N, size, size), with 0 for a blank and digits from 1.
    boards: NDArray[np.uint8]
    #: The line that each starts on, or its row in a binary file, from 1.
    lines: NDArray[np.int64]
    #: How it was read, under the keys of ``gridlint inspect --output json``.
    plan: dict[str, Any]

    def __len__(self) -> int:
        return len(self.boards)


@takes(BatchOptions)
def read(path: str | os.PathLike[str], offset: int = 0, **options: Unpack[BatchOptions]) -> File:
    """Every board of a file or a folder, in any format that the command reads.

    Where a record has several, they come in turn; `field` picks one. A board with rules of its own
    raises ValueError, since an array would lose them.
    """
    path = Path(path)
    given = settings(offset, options, path)
    rows, gaps, size = _native.boards(many_boards(path, given), given)
    rows = rows.reshape(-1, LINE + size**2)
    boards, lines = rows[:, LINE:].copy(), rows[:, :LINE].copy().view("<i8")[:, 0]
    return File(
        masked(boards.reshape(-1, size, size), gaps, 0, given),
        masked(lines, gaps, 0, given),
        _native.plan(path, given.quiet()),
    )
