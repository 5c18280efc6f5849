"""Puzzles with rules of their own that are held as dicts."""

import json
from collections.abc import Mapping
from typing import Any, TypeGuard


def is_puzzle(item: object) -> TypeGuard[Mapping[str, Any]]:
    """Whether it is a dict in the format of f-puzzles, SudokuMaker or SudokuPad."""
    return isinstance(item, Mapping) and (
        ("grid" in item and not isinstance(item["grid"], str))
        or ("formatVersion" in item and "puzzle" in item)
        or ("cells" in item and ("constraints" in item or "regions" in item))
    )


def puzzle_text(puzzle: Mapping[Any, Any], is_from_table: bool = False) -> str:
    """A table gives a puzzle None for each key that it lacks. From pandas, its lists are arrays."""
    is_from_table |= hasattr(puzzle.get("grid"), "tolist")

    def plain(value: Any) -> object:
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, Mapping):
            return {k: plain(v) for k, v in value.items() if not (is_from_table and v is None)}
        return [plain(item) for item in value] if isinstance(value, (list, tuple)) else value

    return json.dumps(plain(puzzle))
