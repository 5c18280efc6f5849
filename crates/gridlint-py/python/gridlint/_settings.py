"""The keywords that every function takes."""

import functools
import inspect
import json
import operator
import os
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from ._puzzles import puzzle_text

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack  # noqa: PLC0414
else:
    # Python 3.10 lacks it, and only type checkers look at it.
    Unpack = getattr(typing, "Unpack", list)

Box: TypeAlias = tuple[int, int] | None
#: Written as a union, since stubtest takes one `Literal` of both for something else.
Errors: TypeAlias = Literal["raise"] | Literal["mask"]  # noqa: PYI030
Regions: TypeAlias = str | Sequence[Any] | ArrayLike | None
Rule: TypeAlias = str | Mapping[str, Any] | os.PathLike[str]
RulesLike: TypeAlias = Rule | list[Rule] | tuple[Rule, ...] | None
Keys: TypeAlias = str | Iterable[str]
Function = TypeVar("Function", bound=Callable[..., Any])


class BoardOptions(TypedDict, total=False):
    box: Box
    diagonal: bool
    regions: Regions
    symbols: str | None
    rules: RulesLike
    ignore_rules: Keys
    digit_axis: int | None


class _FileOptions(BoardOptions, total=False):
    format: str | None
    mixed_sizes: bool
    coordinates: str | None


class _Masking(TypedDict, total=False):
    errors: Errors


class _Searching(_Masking, total=False):
    work_limit: int | None


class ReadOptions(_FileOptions, total=False):
    field: str | None


class BatchOptions(ReadOptions, _Masking, total=False):
    pass


class SearchOptions(ReadOptions, _Searching, total=False):
    pass


class _PuzzleOptions(_FileOptions, _Searching, total=False):
    puzzle_field: str | None
    solution_field: str | None


class AuditOptions(_PuzzleOptions, total=False):
    against_field: str | None
    rate: bool


class ExplainOptions(BoardOptions, total=False):
    work_limit: int | None


class GameOptions(ExplainOptions, total=False):
    origin: int | None


class RewardOptions(_PuzzleOptions, total=False):
    answer_field: str | None
    id_field: str | None
    in_order: bool
    origin: int | None


class ScoreOptions(RewardOptions, total=False):
    reward: bool


#: Every other keyword is None by default.
DEFAULTS = {
    "diagonal": False,
    "ignore_rules": (),
    "mixed_sizes": False,
    "in_order": False,
    "rate": False,
    "reward": False,
    "errors": "raise",
}


def takes(options: type) -> Callable[[Function], Function]:
    """Has a function show these `options` in its signature, and refuse any other keyword."""

    def decorate(function: Function) -> Function:
        signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        parameters = list(signature.parameters.values())[:-1] + [
            inspect.Parameter(name, keyword, default=DEFAULTS.get(name), annotation=kind)
            for name, kind in options.__annotations__.items()
        ]
        names = {parameter.name for parameter in parameters}

        @functools.wraps(function)
        def checked(*arguments: Any, **keywords: Any) -> Any:
            if keywords and (unknown := keywords.keys() - names):
                name = function.__qualname__.removesuffix(".__init__")
                raise TypeError(f"{name}() takes no keyword {min(unknown)!r}")
            return function(*arguments, **keywords)

        vars(checked)["__signature__"] = signature.replace(parameters=parameters)
        return cast(Function, checked)

    return decorate


class Settings(NamedTuple):
    #: Those that are given, as the jobs name them.
    native: dict[str, Any]
    offset: int
    masks: bool
    digit_axis: int | None
    has_files: bool

    def having(self, **native: object) -> "Settings":
        return self._replace(native=self.native | native)

    def quiet(self) -> "Settings":
        """For a second reading, whose warnings have been given."""
        return self._replace(has_files=False)


def settings(offset: int, options: Mapping[str, Any], *inputs: object) -> Settings:
    native = {name: value for name, value in options.items() if value is not None}
    errors, digit_axis = native.pop("errors", "raise"), native.pop("digit_axis", None)
    if errors not in ("raise", "mask"):
        raise ValueError(f'errors is "raise" or "mask", not {errors!r}')
    if not -(2**63) <= operator.index(offset) < 2**63:
        raise ValueError(f"offset must fit in 64 bits, but is {offset}")
    for name, value in native.items():
        native[name] = _CONVERSIONS.get(name, str)(value)
    native |= {"offset": int(offset), "skips_unscored": errors == "mask"}
    return Settings(native, offset, errors == "mask", digit_axis, any(map(paths_of, inputs)))


def paths_of(boards: object) -> list[Path]:
    """Those of a path or a list of them. A string is a board, and never a path."""
    if isinstance(boards, os.PathLike):
        return [Path(boards)]
    is_list = isinstance(boards, (list, tuple)) and boards and isinstance(boards[0], os.PathLike)
    return [Path(path) for path in cast(list[Path], boards)] if is_list else []


def _box(box: Sequence[int]) -> tuple[int, int]:
    if isinstance(box, str) or len(box) != 2 or min(box) < 1:
        raise ValueError(f"box is the rows and columns of a box, such as (2, 3), not {box!r}")
    return operator.index(box[0]), operator.index(box[1])


def _origin(origin: int) -> int:
    if origin not in (0, 1):
        raise ValueError(f"origin is 0 or 1, not {origin!r}")
    return int(origin)


def _rule_texts(rules: RulesLike) -> list[str]:
    return [_rule_text(rule) for rule in (rules if isinstance(rules, (list, tuple)) else [rules])]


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


def require_limit(name: str, value: int) -> int:
    if not 0 < value < 2**63:
        raise ValueError(f"{name} must be from 1 to 2**63 - 1, not {value}")
    return operator.index(value)


def _labels(regions: Regions) -> str | list[str]:
    if isinstance(regions, str):
        return regions
    return [str(label) for label in np.ravel(np.array(regions)).tolist()]


#: Every other keyword is a string.
_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "box": _box,
    "origin": _origin,
    "regions": _labels,
    "rules": _rule_texts,
    "ignore_rules": lambda keys: [keys] if isinstance(keys, str) else list(keys),
    "work_limit": functools.partial(require_limit, "work_limit"),
    **dict.fromkeys(("diagonal", "mixed_sizes", "in_order", "rate", "reward"), bool),
}
