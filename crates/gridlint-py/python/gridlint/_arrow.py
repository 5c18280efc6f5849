"""Arrow columns: strings as the buffers that they already are, and records as objects."""

import importlib
from collections.abc import Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: The bytes that say where a string is, in the layout that polars uses.
VIEW = 16


class Chunk(NamedTuple):
    #: Where each string starts and the last one ends, or else a view for each.
    places: NDArray[np.integer[Any]]
    buffers: list[NDArray[np.uint8]]
    #: Whether each is there, if some are null.
    present: NDArray[np.bool_] | None

    def length(self) -> int:
        return len(self.places) - (self.places.ndim == 1)


def struct_rows(column: Any) -> list[Any] | None:
    """The rows of a column of records, such as chats, which would lose their keys in NumPy."""
    kind = getattr(column, "dtype", getattr(column, "type", None))
    if "struct" not in str(kind).lower():
        return None
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column.to_list())


def string_chunks(column: Any) -> list[Chunk] | None:
    """None unless it is such a column, from any library, and pyarrow is installed to open it."""
    is_stream = hasattr(column, "__arrow_c_stream__")
    is_objects = str(getattr(column, "dtype", "")) == "object"
    # A stream of no known length may be used up by a look at it.
    is_column = isinstance(column, Sized) and not hasattr(column, "columns")
    if is_objects or not is_column or not (is_stream or hasattr(column, "__arrow_c_array__")):
        return None
    try:
        pa = importlib.import_module("pyarrow")
        column = pa.chunked_array(column if is_stream else [pa.array(column)])
    except (ImportError, NotImplementedError, TypeError, ValueError):
        return None
    if str(column.type) not in ("string", "large_string", "string_view"):
        return None
    return [_chunk(array) for array in column.chunks if len(array)]


def _chunk(array: Any) -> Chunk:
    _, places, *buffers = (np.frombuffer(buffer or b"", np.uint8) for buffer in array.buffers())
    start, end = array.offset, array.offset + len(array)
    present = array.is_valid().to_numpy(zero_copy_only=False) if array.null_count else None
    if str(array.type) == "string_view":
        return Chunk(places[VIEW * start : VIEW * end].reshape(-1, VIEW), buffers, present)
    kind = np.dtype(np.int32 if str(array.type) == "string" else np.int64)
    offsets = places[kind.itemsize * start : kind.itemsize * (end + 1)].view(kind)
    return Chunk(np.require(offsets, requirements=["ALIGNED"]), buffers, present)
