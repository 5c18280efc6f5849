"""Turns whatever the caller holds into the forms that the native code reads."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrow import Chunk, string_chunks, struct_rows
from ._digits import digits
from ._puzzles import is_puzzle, puzzle_text
from ._settings import Settings, paths_of


@dataclass
class Files:
    """Files and folders, which are read as they are needed."""

    paths: list[Path]


BoardLike: TypeAlias = str | bytes | Sequence[Any] | Mapping[str, Any] | ArrayLike
BoardsLike: TypeAlias = Iterable[Any] | ArrayLike | os.PathLike[str]
#: A string a board, in a list or an Arrow column, or integers of shape (boards, cells) in C order.
Batch: TypeAlias = list[str] | list[Chunk] | NDArray[np.integer[Any]] | Files

FILE_NAME = re.compile(r".{1,4000}\.[a-z]+")
#: A row, a column and a digit.
MOVE_LENGTH = 3
ONE_HOT = "for one-hot arrays and logits, digit_axis names the axis with a value for each digit"


class Objects(NamedTuple):
    """A batch whose items have yet to be made into text."""

    items: list[Any]


def one_board(board: BoardLike, given: Settings) -> Batch:
    """A batch of just this board."""
    if isinstance(board, (str, bytes)) or is_puzzle(board):
        return [text(board)]
    array = _array(board)
    if array is None or array.dtype.kind in "OSU":
        return [text(board if array is None else array)]
    array = digits(array, given)
    shape = _native.board_shape(array.shape, True)
    if shape is None or shape[1] != array.ndim:
        raise ValueError(f"expected a board of shape (81,), (9, 9) or the like, not {_of(array)}")
    return _integers(array.reshape(1, -1))


def many_boards(boards: BoardsLike, rules: Settings, forgives: bool = False) -> Batch:
    """A batch of these boards. If it forgives or masks them, an item of any type raises nothing."""
    forgives |= rules.masks
    batch = gather(boards, rules, forgives)
    if not isinstance(batch, Objects):
        return batch
    for index, item in enumerate(batch.items):
        if isinstance(item, list) and len(item) > 1 and isinstance(item[-1], Mapping):
            _native.refuse_stated(item, index, rules.having(rules=[]))
    return [text(item, forgives) for item in batch.items]


def gather(
    boards: BoardsLike, given: Settings, forgives: bool, has_samples: bool = False
) -> Batch | Objects:
    """A lone board is a batch of one. With samples, an array may have one more axis, or hold moves."""
    if (
        isinstance(boards, str)
        and not forgives
        and FILE_NAME.fullmatch(boards)
        and os.path.isfile(boards)
    ):
        raise ValueError(f"a string is a board; to read the file, give Path({boards!r})")
    if isinstance(boards, (str, bytes)) or is_puzzle(boards):
        return [text(boards)]
    if paths := paths_of(boards):
        # It raises what `open` would.
        list(map(os.stat, paths))
        return Files(paths)
    if isinstance(boards, (Mapping, set, frozenset)):
        raise TypeError(f"expected a list or an array of boards, not a {type(boards).__name__}")
    if (chunks := string_chunks(boards)) is not None:
        return chunks
    if (records := struct_rows(boards)) is not None:
        return Objects([puzzle_text(one, True) if is_puzzle(one) else one for one in records])
    if hasattr(boards, "__array__"):
        array = _array(boards)
        # pandas gives a column with nothing in it the type of floats.
        is_empty = array is not None and array.dtype.kind == "f" and array.ndim == 1
        if array is not None and array.dtype.kind not in "OSUT" and not (forgives and is_empty):
            return _of_array(array, given, has_samples)
        items = [] if array is None else np.atleast_1d(array).tolist()
    elif isinstance(boards, Iterable):
        items = list(boards)
    else:
        raise TypeError(f"expected a list or an array of boards, not {type(boards).__name__}")

    # NumPy would pad every string to the length of the longest.
    if all(map(_starts_with_number, items)):
        array = _array(items)
        if array is not None and array.size and array.dtype.kind not in "OSU":
            return _of_array(array, given, has_samples)
    return Objects(items)


def length(batch: Batch) -> int | None:
    """That of files is not known yet."""
    if isinstance(batch, list) and batch and isinstance(batch[0], Chunk):
        return sum(chunk.length() for chunk in batch if isinstance(chunk, Chunk))
    return None if isinstance(batch, Files) else len(batch)


def _starts_with_number(item: object) -> bool:
    for _ in range(3):
        item = item[0] if isinstance(item, (list, tuple)) and item else item
    return not (isinstance(item, (str, bytes, Mapping)) or is_missing(item))


def _array(value: object) -> NDArray[Any] | None:
    """None for lists of unequal length."""
    if np.ma.is_masked(value):
        raise TypeError("expected a plain array; fill the masked cells with blanks first")
    if hasattr(value, "__array__"):
        return np.asarray(value)
    try:
        return np.asarray(value)
    except ValueError:
        return None


def _of_array(array: NDArray[Any], given: Settings, has_samples: bool) -> Batch | Objects:
    array = digits(array, given)
    _require_integers(array)
    # Only in so small an array can it matter, and the search is short.
    has_large_digit = array.shape == (16, 16) and int(array.max()) - given.offset > 4
    match _native.board_shape(array.shape, has_large_digit):
        # A result has one axis for the boards.
        case (size, axes) if array.ndim <= axes + 1:
            return _integers(array.reshape(array.size // size**2, size**2))
        case (size, axes) if has_samples and array.ndim == axes + 2:
            return Objects(list(array.reshape(*array.shape[:2], size, size)))
        case None if has_samples and array.ndim in (2, 3) and array.shape[-1] == MOVE_LENGTH:
            return Objects(list(array) if array.ndim == 3 else [array])
    raise ValueError(f"expected boards of shape (N, 81), (N, 9, 9) or the like, not {_of(array)}")


def _of(array: NDArray[Any]) -> str:
    return f"{array.shape}; {ONE_HOT}" if array.ndim > 1 else str(array.shape)


def _require_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "iu":
        raise TypeError(f"expected integer cells, not {array.dtype}; {ONE_HOT}")


def _integers(array: NDArray[Any]) -> Batch:
    """Copies only an array that is not in C order and native byte order already."""
    _require_integers(array)
    return np.require(array, array.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])


def is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ == "NAType"


def text(board: object, forgives: bool = False) -> str:
    """Lists are written as JSON, so that one parser reads every form. A chat is its last message."""
    if isinstance(board, str):
        # A lone surrogate has no UTF-8.
        return board if board.isascii() else board.encode(errors="replace").decode()
    if isinstance(board, bytes):
        return board.decode(errors="replace")
    if is_puzzle(board):
        return puzzle_text(board)
    if is_missing(board):
        return ""
    if isinstance(board, list) and board and isinstance(board[-1], Mapping):
        return text(board[-1].get("content"), forgives)
    try:
        return json.dumps(_cells(board, depth=0), ensure_ascii=False)
    except TypeError:
        if forgives:
            return ""
        raise


def _cells(value: object, depth: int) -> object:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)) and depth < 2:
        return [_cells(item, depth + 1) for item in value]
    if isinstance(value, (str, bytes)):
        return text(value)
    if depth > 0 and (value is None or type(value) is int):
        return value
    expected = "a cell: an integer, a string or None" if depth else "a string, a list or an array"
    hint = "; to keep a CSV's digits as text, read it with dtype=str" if type(value) is int else ""
    if isinstance(value, os.PathLike):
        hint = "; a batch may be one path, or a list of only paths"
    raise TypeError(f"expected {expected}, not {type(value).__name__}{hint}")
