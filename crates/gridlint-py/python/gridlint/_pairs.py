"""Which answer goes with which puzzle."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain, repeat
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias, cast

from ._input import Batch, BoardsLike, Objects, gather, is_missing, length, many_boards
from ._puzzles import is_puzzle
from ._replies import Stated, prompt_texts, reply_texts
from ._settings import Settings

Labels: TypeAlias = Iterable[Any]


class Pairs(NamedTuple):
    puzzles: Batch
    answers: Batch
    solutions: Batch | None
    #: The puzzle of each answer, and then each puzzle that has none. None if they go in order.
    rows: list[int] | None
    #: For each puzzle, the first with its id.
    firsts: list[int] | None
    settings: Settings
    #: The id of each puzzle.
    ids: list[Hashable] | None
    #: The item of `answers` that each answer is from, if some have several.
    sources: list[int] | None
    #: Whether answers found their puzzles by id.
    is_joined: bool
    #: What is stated around the puzzles that come from chats, by their rows.
    stated: dict[int, Stated]
    #: The answers whose request failed.
    failed: set[int]

    def for_each_answer(self, name: str, values: Labels) -> list[Any]:
        """Values that go with the items of `answers` or with ids, as one for each of the rows."""
        if isinstance(values, Mapping):
            if self.ids is None:
                raise ValueError(f"{name} has a value for each id, but there are no ids")
            return _spread(_looked_up(values, self.ids), self.rows)
        items = self.sources[-1] + 1 if self.sources else length(self.answers)
        spread = _spread(_labels(name, values, items), self.sources)
        return spread + [None] * (len(self.rows or spread) - len(spread))


def pair(
    puzzles: BoardsLike,
    answers: BoardsLike,
    solutions: BoardsLike | None,
    ids: Labels | None,
    rules: Settings,
) -> Pairs:
    keys = None
    if isinstance(puzzles, Mapping) and not is_puzzle(puzzles):
        keys, puzzles = list(puzzles), list(puzzles.values())
        if isinstance(answers, Mapping) and ids is None:
            ids, answers = list(answers), list(answers.values())
        if isinstance(solutions, Mapping):
            solutions = _looked_up(solutions, keys)
        if ids is None:
            raise TypeError("expected a list of puzzles, or else the id of each answer in ids")

    posed = gather(puzzles, rules.offset, rules.masks)
    # An iterator can be gone through only once.
    is_one_column = answers is puzzles and isinstance(posed, Objects)
    given = posed if is_one_column else gather(answers, rules.offset, True, has_samples=True)
    count, sources = len(given.items) if isinstance(given, Objects) else length(given), None
    stated: dict[int, Stated] = {}
    failed: set[int] = set()
    if isinstance(posed, Objects):
        beside = given.items if isinstance(given, Objects) and keys is None else []
        both = zip(posed.items, chain(beside, repeat(None)), strict=False)
        posed, stated = prompt_texts(both, rules)
    if isinstance(given, Objects):
        given, sources, failed = reply_texts(given.items, rules)
    stored = None if solutions is None else many_boards(solutions, rules, forgives=True)
    if keys is None and count != length(posed):
        raise ValueError(f"there are {length(posed)} puzzles but {count} answers")
    if stored is not None and length(stored) != length(posed):
        raise ValueError(f"there are {length(posed)} puzzles but {length(stored)} solutions")

    own = None if ids is None else _required_ids(ids, count)
    if keys is not None and own is not None:
        rows = _join(keys, own, sources)
        return Pairs(posed, given, stored, rows, None, rules, keys, sources, True, stated, failed)
    seen: dict[Hashable, int] = {}
    firsts = (
        None if own is None else [seen.setdefault(_key(key), row) for row, key in enumerate(own)]
    )
    return Pairs(posed, given, stored, sources, firsts, rules, own, sources, False, stated, failed)


def _join(keys: list[Hashable], ids: list[Hashable], sources: list[int] | None) -> list[int]:
    places: dict[Hashable, int] = {}
    for row, key in enumerate(keys):
        if places.setdefault(_key(key), row) != row:
            raise ValueError(f"two puzzles have the id {key!r}")
    rows = [places.get(_key(key), -1) for key in ids]
    if -1 in rows:
        raise ValueError(f"answer {rows.index(-1)}: no puzzle has the id {ids[rows.index(-1)]!r}")
    return _spread(rows, sources) + sorted(set(places.values()).difference(rows))


def _key(label: Hashable) -> Hashable:
    """7, 7.0 and "7" are one id, as they are in files."""
    is_whole = isinstance(label, Integral) or (isinstance(label, float) and label.is_integer())
    return str(int(cast(int, label))) if is_whole else label


def _looked_up(values: Mapping[Any, Any], ids: list[Hashable]) -> list[Any]:
    by_key = {_key(label): value for label, value in values.items()}
    return [by_key.get(_key(label)) for label in ids]


def _required_ids(ids: Labels, count: int) -> list[Hashable]:
    found = _labels("ids", ids, count)
    if None in found:
        raise ValueError(f"answer {found.index(None)} has no id")
    return found


def _labels(name: str, values: Labels, count: int) -> list[Any]:
    if isinstance(values, (str, bytes, Mapping)):
        raise TypeError(f"{name} needs a value for each answer, not a {type(values).__name__}")
    methods = (getattr(values, method, None) for method in ("to_pylist", "to_list", "tolist"))
    found = next(filter(None, methods), lambda: values)()
    labels = [None if is_missing(value) else value for value in found]
    if len(labels) != count:
        raise ValueError(f"there are {count} answers but {len(labels)} {name}")
    return labels


def _spread(values: list[Any], indices: list[int] | None) -> list[Any]:
    return values if indices is None else [values[index] for index in indices]
