"""Results with a gap for each malformed board."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._settings import Settings

Array = TypeVar("Array", bound=NDArray[Any])


def masked(values: Array, gaps: list[int], filler: float | str, given: Settings) -> Array:
    """The `values` of the other boards, spread around the `gaps`.

    The `filler` lies under the mask too, so that code which drops the mask sees no "valid".
    """
    if not given.masks:
        return values
    mask = np.zeros((len(values) + len(gaps), *values.shape[1:]), bool)
    mask[gaps] = True
    spread = np.full(mask.shape, filler, values.dtype)
    spread[~mask] = values.ravel()
    return cast(Array, np.ma.MaskedArray(spread, mask, fill_value=filler))
