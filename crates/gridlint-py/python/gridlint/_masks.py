"""Results with a gap for each malformed board."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._settings import Settings

Array = TypeVar("Array", bound=NDArray[Any])


def masked(values: Array, malformed: list[int], filler: float | str, rules: Settings) -> Array:
    """The `filler` lies under the mask too, so that code which drops the mask sees no "valid"."""
    if not rules.masks:
        return values
    mask = np.zeros(values.shape, bool)
    mask[malformed] = True
    values[mask] = filler
    return cast(Array, np.ma.MaskedArray(values, mask, fill_value=filler))
