"""One-hot arrays and logits, as the digits that they stand for."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._settings import Settings


def digits(array: NDArray[Any], given: Settings) -> NDArray[Any]:
    """The array itself, unless it has boards with a value for each digit along `digit_axis`."""
    axis = given.digit_axis
    if axis is None or array.dtype.kind not in "biuf" or _has_digits(array):
        return array
    scores = np.moveaxis(array, axis, -1) if -array.ndim <= axis < array.ndim else None
    shape = None if scores is None else _native.board_shape(scores.shape[:-1], scores.shape[-1] > 5)
    if scores is None or shape is None or scores.shape[-1] < shape[0]:
        if array.dtype.kind in "iu" and _are_boards(array):
            return array
        raise ValueError(
            f"digit_axis={axis} does not fit the shape {array.shape}: "
            "it takes a value for each digit, and the other axes make boards, as in (N, 81, 9)"
        )
    best, most, least = scores.argmax(-1), scores.max(-1), scores.min(-1)
    if scores.shape[-1] == shape[0]:
        best += 1 + given.offset
    best[(most == 0) & (least == 0)] = given.offset
    # A cell with two ones, or with a NaN, has no digit.
    has_two = (most == 1) & (least == 0) & (np.count_nonzero(scores == 1, -1) > 1)
    best[has_two | np.isnan(most)] = given.offset - 1
    return cast(NDArray[Any], best)


def _are_boards(array: NDArray[Any]) -> bool:
    shape = _native.board_shape(array.shape, True)
    return shape is not None and array.ndim <= shape[1] + 1


def _has_digits(array: NDArray[Any]) -> bool:
    """Only its values tell nine boards of shape (9, 9, 9) from one that is one-hot."""
    return array.dtype.kind in "iu" and _are_boards(array) and bool(array.max(initial=0) > 1)
