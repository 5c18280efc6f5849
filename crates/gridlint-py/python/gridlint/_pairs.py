"""Puzzles, answers and solutions with their ids and groups, for the job that pairs them."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sized
from itertools import chain, repeat
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._input import Batch, BoardsLike, Files, Objects, gather, is_missing, length, many_boards
from ._puzzles import is_puzzle
from ._replies import Moves, Stated, prompt_texts, reply_texts
from ._settings import Settings, paths_of
from ._summaries import Label

Labels: TypeAlias = Iterable[Any]

#: The groups that need no field.
BUILT_IN = ("clues", "size", "rating")


class Column(NamedTuple):
    batch: Batch
    ids: list[Label] | None = None
    #: Any values for each grouping, and then those to compare.
    groups: tuple[list[Label] | None, ...] = ()
    #: The item of `answers` that each answer is from, if some have several.
    sources: list[int] | None = None
    #: The answers whose request failed.
    failed: frozenset[int] = frozenset()
    #: What is stated around the puzzles that come from chats, by their rows.
    stated: Mapping[int, Stated] = {}
    #: The moves of the answers that are games in a chat or a list.
    games: Mapping[int, Moves] = {}


class Pairs(NamedTuple):
    puzzles: Column
    answers: Column | None
    solutions: Column | None
    settings: Settings
    #: The ids as they were given.
    ids: list[Hashable]


def pair(
    puzzles: BoardsLike,
    answers: BoardsLike | None,
    solutions: BoardsLike | None,
    given: Settings,
    ids: Labels | None = None,
    groups: Labels | None = None,
    compare: Labels | None = None,
) -> Pairs:
    keys = None
    has_keys = isinstance(puzzles, Mapping) and not is_puzzle(puzzles)
    if isinstance(answers, Mapping) and ids is None and (has_keys or paths_of(puzzles)):
        ids, answers = list(answers), list(answers.values())
    if has_keys and isinstance(puzzles, Mapping):
        keys, puzzles = list(puzzles), list(puzzles.values())
        if isinstance(solutions, Mapping):
            solutions = _looked_up(solutions, keys)
        if ids is None and not given.has_files:
            raise TypeError("expected a list of puzzles, or else the id of each answer in ids")
    posed, replies = _columns(puzzles, answers, given, are_beside=keys is None)
    stored = None if solutions is None else Column(many_boards(solutions, given, forgives=True))
    if ids is not None:
        replies = replies or posed
        own = _labels("ids", ids, replies)
        if keys is None and not isinstance(posed.batch, Files):
            keys, given = own, given.having(in_order=True)
        else:
            replies = replies._replace(ids=_for_each_answer(own, replies))
    if keys is not None:
        posed = posed._replace(ids=[label(key) for key in keys])
    if ids is not None or keys is not None:
        given = given.having(id_field=given.native.get("id_field", "id"))

    pairs = Pairs(posed, replies, stored, given, keys or [])
    names = []
    for grouping in _groupings(groups, replies or posed):
        pairs, name = _labelled(pairs, "groups", grouping, has_ids=keys is not None)
        names.append(name)
    if compare is not None:
        pairs, name = _labelled(pairs, "compare", compare, has_ids=keys is not None)
        given = given.having(compare=name)
    return pairs._replace(settings=given.having(group_by=names))


def _groupings(groups: Labels | None, answers: Column) -> list[Labels]:
    """A tuple may hold several. So may a list, unless it has a value for each answer."""
    if groups is None:
        return []
    count = _item_count(answers)
    if not isinstance(groups, (tuple, list)) or (isinstance(groups, list) and len(groups) == count):
        return [groups]

    def is_grouping(own: object) -> bool:
        if isinstance(own, str):
            return count is None or own in BUILT_IN
        return isinstance(own, Mapping) or (isinstance(own, Sized) and len(own) == count)

    return list(groups) if groups and all(map(is_grouping, groups)) else [groups]


def _labelled(pairs: Pairs, keyword: str, values: Labels, has_ids: bool) -> tuple[Pairs, str]:
    """Gives the puzzles or the answers one more label, and says what the job calls it."""
    posed, replies = pairs.puzzles, pairs.answers
    of_puzzles = of_answers = None
    if isinstance(values, str):
        if values not in BUILT_IN and not pairs.settings.has_files:
            raise ValueError(
                f'{keyword} is "clues", "size", "rating" or a value for each answer, not {values!r}'
            )
    elif isinstance(values, Mapping):
        if not has_ids:
            raise ValueError(f"{keyword} has a value for each id, but there are no ids")
        of_puzzles = [label(value) for value in _looked_up(values, pairs.ids)]
    else:
        column = replies or posed
        of_answers = _for_each_answer(_labels(keyword, values, column), column)
    pairs = pairs._replace(
        puzzles=posed._replace(groups=(*posed.groups, of_puzzles)),
        answers=replies and replies._replace(groups=(*replies.groups, of_answers)),
    )
    return pairs, values if isinstance(values, str) else "group"


def _columns(
    puzzles: BoardsLike, answers: BoardsLike | None, given: Settings, are_beside: bool
) -> tuple[Column, Column | None]:
    posed = gather(puzzles, given, given.masks)
    if answers is None and not isinstance(posed, Files):
        raise TypeError("expected answers, since only a file has them beside its puzzles")
    # An iterator can be gone through only once.
    is_one_column = answers is puzzles and isinstance(posed, Objects)
    said = None
    if answers is not None:
        said = posed if is_one_column else gather(answers, given, True, has_samples=True)
    stated: dict[int, Stated] = {}
    if isinstance(posed, Objects):
        beside = said.items if isinstance(said, Objects) and are_beside else []
        both = zip(posed.items, chain(beside, repeat(None)), strict=False)
        posed, stated = prompt_texts(both, given)
    if isinstance(said, Objects):
        texts, sources, failed, games = reply_texts(said.items, given)
        replies = Column(texts, sources=sources, failed=frozenset(failed), games=games)
        return Column(posed, stated=stated), replies
    return Column(posed, stated=stated), None if said is None else Column(said)


def label(value: object) -> Label:
    if type(value) is str:
        return value
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, (str, float)) or (isinstance(value, int) and abs(value) < 2**63):
        return None if is_missing(value) else value
    if isinstance(value, Mapping):
        # As in a file, the order of its keys does not matter.
        own = {str(name): member for name, member in value.items()}
        return json.dumps(
            own, ensure_ascii=False, separators=(",", ":"), default=str, sort_keys=True
        )
    return None if is_missing(value) else str(value)


def key(value: object) -> str:
    """7, 7.0 and "7" are one id, as they are in files."""
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return str(value)


def _looked_up(values: Mapping[Any, Any], ids: list[Hashable]) -> list[Any]:
    by_key = {key(own): value for own, value in values.items()}
    return [by_key.get(key(own)) for own in ids]


def _item_count(answers: Column) -> int | None:
    return answers.sources[-1] + 1 if answers.sources else length(answers.batch)


def _labels(name: str, values: Labels, answers: Column) -> list[Any]:
    """One for each item of the answers."""
    count = _item_count(answers)
    if count is None:
        raise TypeError(f"the answers are in a file, so name the field that has their {name}")
    if isinstance(values, (str, bytes, Mapping)):
        raise TypeError(f"{name} needs a value for each answer, not a {type(values).__name__}")
    methods = (getattr(values, method, None) for method in ("to_pylist", "to_list", "tolist"))
    labels = list(next(filter(None, methods), lambda: values)())
    if len(labels) != count:
        raise ValueError(f"there are {count} answers but {len(labels)} {name}")
    return labels


def _for_each_answer(values: list[Any], answers: Column) -> list[Label]:
    return [label(values[index]) for index in answers.sources or range(len(values))]
