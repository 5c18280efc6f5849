"""Turns whatever the caller holds into the forms that the native code reads."""

import json
import math
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrow import Chunk, string_chunks, struct_rows

BoardLike: TypeAlias = str | bytes | Sequence[Any] | Mapping[str, Any] | ArrayLike
BoardsLike: TypeAlias = Iterable[Any] | ArrayLike
Box: TypeAlias = tuple[int, int] | None
#: Written as a union, since stubtest takes one `Literal` of both for something else.
Errors: TypeAlias = Literal["raise"] | Literal["mask"]  # noqa: PYI030
Regions: TypeAlias = str | Sequence[Any] | ArrayLike | None
Rule: TypeAlias = str | Mapping[str, Any] | os.PathLike[str]
RulesLike: TypeAlias = Rule | list[Rule] | tuple[Rule, ...] | None
Keys: TypeAlias = str | Iterable[str]
#: A string a board, in a list or an Arrow column, or integers of shape (boards, cells) in C order.
Batch: TypeAlias = list[str] | list[Chunk] | NDArray[np.integer[Any]]


class Settings(NamedTuple):
    offset: int
    box: Box
    diagonal: bool
    regions: str | list[str] | None
    symbols: str | None
    masks: bool
    rules: list[str]
    ignore_rules: list[str]


class Objects(NamedTuple):
    """A batch whose items have yet to be made into text."""

    items: list[Any]


def settings(
    offset: int,
    box: Box,
    diagonal: bool,
    regions: Regions,
    symbols: str | None,
    rules: RulesLike,
    ignore_rules: Keys,
    errors: Errors = "raise",
) -> Settings:
    if box is not None:
        if isinstance(box, str) or len(box) != 2 or min(box) < 1:
            raise ValueError(f"box is the rows and columns of a box, such as (2, 3), not {box!r}")
        box = (box[0], box[1])
    labels = None if regions is None else _labels(regions)
    if not -(2**63) <= operator.index(offset) < 2**63:
        raise ValueError(f"offset must fit in 64 bits, but is {offset}")
    if errors not in ("raise", "mask"):
        raise ValueError(f'errors is "raise" or "mask", not {errors!r}')
    if not isinstance(rules, (list, tuple)):
        rules = [] if rules is None else [rules]
    texts = [_rule_text(rule) for rule in rules]
    keys = [ignore_rules] if isinstance(ignore_rules, str) else list(ignore_rules)
    return Settings(offset, box, bool(diagonal), labels, symbols, errors == "mask", texts, keys)


def _rule_text(rule: object) -> str:
    if isinstance(rule, os.PathLike):
        data = Path(rule).read_bytes()
        return data.decode(json.detect_encoding(data), errors="replace")
    if isinstance(rule, Mapping):
        return _json(rule)
    if isinstance(rule, str):
        return text(rule)
    raise TypeError(
        f"rules is a link, a dict, a path, a name or a list of them, not {type(rule).__name__}"
    )


def is_puzzle(item: object) -> TypeGuard[Mapping[str, Any]]:
    """Whether it is a dict in the f-puzzles format."""
    return isinstance(item, Mapping) and "grid" in item and not isinstance(item["grid"], str)


def _json(puzzle: Mapping[Any, Any], is_from_table: bool = False) -> str:
    """A table gives a puzzle None for each key that it lacks. From pandas, its lists are arrays."""
    is_from_table |= hasattr(puzzle.get("grid"), "tolist")

    def plain(value: Any) -> object:
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, Mapping):
            return {k: plain(v) for k, v in value.items() if not (is_from_table and v is None)}
        return [plain(item) for item in value] if isinstance(value, (list, tuple)) else value

    return json.dumps(plain(puzzle))


def require_limit(name: str, value: int | None) -> None:
    if value is not None and not 0 < value < 2**63:
        raise ValueError(f"{name} must be from 1 to 2**63 - 1, not {value}")


def _labels(regions: Regions) -> str | list[str]:
    if isinstance(regions, str):
        return regions
    return [str(label) for label in np.ravel(np.array(regions)).tolist()]


def one_board(board: BoardLike) -> Batch:
    """A batch of just this board."""
    if isinstance(board, (str, bytes)) or is_puzzle(board):
        return [text(board)]
    array = _array(board)
    if array is None or array.dtype.kind in "OSU":
        return [text(board if array is None else array)]
    shape = _native.board_shape(array.shape, True)
    if shape is None or shape[1] != array.ndim:
        raise ValueError(f"expected a board of shape (81,), (9, 9) or the like, not {array.shape}")
    return _integers(array.reshape(1, -1))


def many_boards(boards: BoardsLike, rules: Settings, forgives: bool = False) -> Batch:
    """A batch of these boards. If it forgives or masks them, an item of any type raises nothing."""
    forgives |= rules.masks
    batch = gather(boards, rules.offset, forgives)
    return [text(item, forgives) for item in batch.items] if isinstance(batch, Objects) else batch


def gather(
    boards: BoardsLike, offset: int, forgives: bool, has_samples: bool = False
) -> Batch | Objects:
    """A lone board is a batch of one. With samples, an array may have one more axis."""
    if isinstance(boards, (str, bytes)) or is_puzzle(boards):
        return [text(boards)]
    if isinstance(boards, (Mapping, set, frozenset)):
        raise TypeError(f"expected a list or an array of boards, not a {type(boards).__name__}")
    if (chunks := string_chunks(boards)) is not None:
        return chunks
    if (records := struct_rows(boards)) is not None:
        return Objects([_json(one, True) if is_puzzle(one) else one for one in records])
    if hasattr(boards, "__array__"):
        array = _array(boards)
        # pandas gives a column with nothing in it the type of floats.
        is_empty = array is not None and array.dtype.kind == "f" and array.ndim == 1
        if array is not None and array.dtype.kind not in "OSUT" and not (forgives and is_empty):
            return _of_array(array, offset, has_samples)
        items = [] if array is None else np.atleast_1d(array).tolist()
    elif isinstance(boards, Iterable):
        items = list(boards)
    else:
        raise TypeError(f"expected a list or an array of boards, not {type(boards).__name__}")

    # NumPy would pad every string to the length of the longest.
    if all(map(_starts_with_number, items)):
        array = _array(items)
        if array is not None and array.size and array.dtype.kind not in "OSU":
            return _of_array(array, offset, has_samples)
    return Objects(items)


def length(batch: Batch) -> int:
    if isinstance(batch, list) and batch and isinstance(batch[0], Chunk):
        return sum(chunk.length() for chunk in batch if isinstance(chunk, Chunk))
    return len(batch)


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


def _of_array(array: NDArray[Any], offset: int, has_samples: bool) -> Batch | Objects:
    _require_integers(array)
    # Only in so small an array can it matter, and the search is short.
    has_large_digit = array.shape == (16, 16) and int(array.max()) - offset > 4
    match _native.board_shape(array.shape, has_large_digit):
        # A result has one axis for the boards.
        case (size, axes) if array.ndim <= axes + 1:
            return _integers(array.reshape(array.size // size**2, size**2))
        case (size, axes) if has_samples and array.ndim == axes + 2:
            return Objects(list(array.reshape(*array.shape[:2], size, size)))
    raise ValueError(f"expected boards of shape (N, 81), (N, 9, 9) or the like, not {array.shape}")


def _require_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"expected integer cells, not {array.dtype}; for logits, take the argmax first"
        )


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
        return _json(board)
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
    raise TypeError(f"expected {expected}, not {type(value).__name__}{hint}")
