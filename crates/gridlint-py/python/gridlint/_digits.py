"""One-hot arrays and logits, as the digits that they stand for."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._settings import Settings


def digits(array: NDArray[Any], given: Settings, leading_axes: int) -> NDArray[Any]:
    """The array itself, unless it has boards with a value for each digit along `digit_axis`."""
    axis = given.digit_axis
    if axis is None or array.dtype.kind not in "biuf" or not -array.ndim <= axis < array.ndim:
        return array
    scores = np.moveaxis(array, axis, -1)
    shape = _native.board_shape(scores.shape[:-1], scores.shape[-1] > 5)
    if shape is None or scores.ndim - 1 - shape[1] < leading_axes or scores.shape[-1] < shape[0]:
        return array
    best, most, least = scores.argmax(-1), scores.max(-1), scores.min(-1)
    if scores.shape[-1] == shape[0]:
        best += 1 + given.offset
    best[(most == 0) & (least == 0)] = given.offset
    # A cell with two ones, or with a NaN, has no digit.
    has_two = (most == 1) & (least == 0) & (np.count_nonzero(scores == 1, -1) > 1)
    best[has_two | np.isnan(most)] = given.offset - 1
    return cast(NDArray[Any], best)
