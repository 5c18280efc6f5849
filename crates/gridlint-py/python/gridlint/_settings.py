"""The keywords that every function takes."""

import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._puzzles import puzzle_text

Box: TypeAlias = tuple[int, int] | None
#: Written as a union, since stubtest takes one `Literal` of both for something else.
Errors: TypeAlias = Literal["raise"] | Literal["mask"]  # noqa: PYI030
Regions: TypeAlias = str | Sequence[Any] | ArrayLike | None
Rule: TypeAlias = str | Mapping[str, Any] | os.PathLike[str]
RulesLike: TypeAlias = Rule | list[Rule] | tuple[Rule, ...] | None
Keys: TypeAlias = str | Iterable[str]


class Settings(NamedTuple):
    offset: int
    box: Box
    diagonal: bool
    regions: str | list[str] | None
    symbols: str | None
    masks: bool
    rules: list[str]
    ignore_rules: list[str]
    work_limit: int | None


def settings(
    offset: int,
    box: Box,
    diagonal: bool,
    regions: Regions,
    symbols: str | None,
    rules: RulesLike,
    ignore_rules: Keys,
    errors: Errors = "raise",
    work_limit: int | None = None,
) -> Settings:
    require_limit("work_limit", work_limit)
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
    masks = errors == "mask"
    return Settings(offset, box, bool(diagonal), labels, symbols, masks, texts, keys, work_limit)


def _rule_text(rule: object) -> str:
    if isinstance(rule, os.PathLike):
        data = Path(rule).read_bytes()
        return data.decode(json.detect_encoding(data), errors="replace")
    if isinstance(rule, Mapping):
        return puzzle_text(rule)
    if isinstance(rule, str):
        return rule.encode(errors="replace").decode()
    raise TypeError(
        f"rules is a link, a dict, a path, a name or a list of them, not {type(rule).__name__}"
    )


def require_limit(name: str, value: int | None) -> None:
    if value is not None and not 0 < value < 2**63:
        raise ValueError(f"{name} must be from 1 to 2**63 - 1, not {value}")


def _labels(regions: Regions) -> str | list[str]:
    if isinstance(regions, str):
        return regions
    return [str(label) for label in np.ravel(np.array(regions)).tolist()]
