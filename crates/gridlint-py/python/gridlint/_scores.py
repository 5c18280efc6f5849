"""Scoring answers to puzzles."""

import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardsLike, is_missing, length
from ._masks import masked
from ._pairs import Labels, Pairs, pair
from ._settings import Box, Errors, Keys, Regions, RulesLike, settings
from ._summaries import Label, Summary


class _Run(NamedTuple):
    """What was scored."""

    pairs: Pairs
    groups: list[Label] | None
    malformed: list[int]


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `score` found. Each array has an entry for each answer."""

    _summary: Summary
    _run: _Run
    _verdicts: NDArray[np.uint8]
    #: How many conflicts and violations it has. 0 if it is unreadable.
    conflict_count: NDArray[np.int16]
    #: How many givens it changes or erases. 0 if it is unreadable.
    changed_count: NDArray[np.int16]
    #: Whether it is the stored solution. None if there are none.
    exact_match: NDArray[np.bool_] | None = None
    #: Whether the stored solution would itself not count as solved. None if there are none.
    wrong_solution: NDArray[np.bool_] | None = None

    @property
    def verdict(self) -> NDArray[np.str_]:
        """The first that applies: unreadable, changed_given, conflict, incomplete or solved."""
        return self._masked(np.array(_native.VERDICTS)[np.asarray(self._verdicts)], "malformed")

    @property
    def solved(self) -> NDArray[np.bool_]:
        """Complete, with no conflict and every given kept."""
        return self._have("solved")

    @property
    def incomplete(self) -> NDArray[np.bool_]:
        """Right as far as it goes, with blanks."""
        return self._have("incomplete")

    @property
    def conflict(self) -> NDArray[np.bool_]:
        """The givens are kept, but a unit repeats a digit or a variant rule is broken."""
        return self._have("conflict")

    @property
    def changed_given(self) -> NDArray[np.bool_]:
        """A given is changed or erased."""
        return self._have("changed_given")

    @property
    def unreadable(self) -> NDArray[np.bool_]:
        """No board of the puzzle's size."""
        return self._have("unreadable")

    @cached_property
    def mistakes(self) -> list[list[tuple[int, int]] | None]:
        """The (row, column) of the fewest entries to erase, from 0. They are searched for at first use.

        None for an unreadable answer, a puzzle with no known solution, or a search past the work limit.
        """
        pairs = self._run.pairs
        if isinstance(pairs.puzzles, np.ndarray) or isinstance(pairs.answers, np.ndarray):
            (again, _), _ = _native.score(pairs, None, False)
            for name, array in again.items():
                if not np.array_equal(array[: len(self)], getattr(self, name)):
                    raise RuntimeError("the arrays have been changed since they were scored")
        return _native.mistakes(pairs)[: len(self)]

    def summary(self) -> Summary:
        """The totals, under the keys of ``gridlint score --output json --summary``."""
        return copy.deepcopy(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """A column for each result, as ``pandas.DataFrame`` and ``polars.DataFrame`` take them."""
        pairs = self._run.pairs
        ids = pairs.ids and [pairs.ids[row] for row in pairs.rows or range(len(self))]
        labels = {"row": pairs.sources, "id": ids, "group": self._run.groups}
        columns: dict[str, Any] = {k: v[: len(self)] for k, v in labels.items() if v is not None}
        columns["verdict"] = np.asarray(self.verdict)
        for name in "solved", "conflict_count", "changed_count", "exact_match", "wrong_solution":
            if (array := getattr(self, name)) is not None:
                # polars would drop a mask.
                columns[name] = array.tolist() if np.ma.is_masked(array) else np.array(array)
        return columns

    def _have(self, verdict: str) -> NDArray[np.bool_]:
        return self._masked(np.asarray(self._verdicts) == _native.VERDICTS.index(verdict), False)

    def _masked(self, values: NDArray[Any], filler: float | str) -> NDArray[Any]:
        return masked(values, self._run.malformed, filler, self._run.pairs.settings)

    def __len__(self) -> int:
        return len(self._verdicts)

    def __repr__(self) -> str:
        totals: dict[str, Any] = dict(self._summary)
        gaps = "".join(f", {totals[k]} {k}" for k in ("missing", "malformed") if totals.get(k))
        return f"<Scores: {totals['solved']} of {totals['answers']} solved{gaps}>"


def score(
    puzzles: BoardsLike,
    answers: BoardsLike,
    solutions: BoardsLike | None = None,
    offset: int = 0,
    *,
    ids: Labels | None = None,
    groups: Labels | None = None,
    work_limit: int | None = None,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> Scores:
    """Scores each answer by the rules: any complete, valid board that keeps the givens is solved.

    Puzzles and answers may be free text or chats. A bad answer is unreadable, but a malformed puzzle
    raises ValueError. So does an answer that turns on a rule which is not checked. Stored `solutions`
    settle those, and add a comparison.

    Answers with the same one of the `ids`, or else to the same puzzle, are samples of it, and give
    pass@k. If `puzzles` is a dict, each answer goes with the puzzle that its id names.
    `groups` is a value for each answer, a dict with one for each id, "clues" or "size".

    >>> scores = score(["12.. 34.. .... ...."] * 2, ["It is 1234341221434321", "no idea"], ids=[7, 7])
    >>> scores.solved, scores.summary()["pass_at"]
    (array([ True, False]), {'1': 0.5, '2': 1.0})
    """
    given = settings(
        offset, box, diagonal, regions, symbols, rules, ignore_rules, errors, work_limit
    )
    pairs = pair(puzzles, answers, solutions, ids, given)
    labels = None if groups is None else _labels(groups, pairs)
    (arrays, summary), malformed = _native.score(pairs, labels, pairs.is_joined)
    if given.masks:
        summary["malformed"] = len(malformed)
    # The puzzles that have no answer come last, and only the summary counts them.
    count = length(pairs.answers)
    run = _Run(pairs, labels, [index for index in malformed if index < count])
    arrays = {name: masked(a[:count], run.malformed, 0, given) for name, a in arrays.items()}
    return Scores(summary, run, **arrays)


def reward(
    puzzles: BoardsLike,
    answers: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> NDArray[np.float64]:
    """What each answer is worth to a trainer, from 0 to 1: (right / blanks) × (right / entries)³.

    `blanks` are the puzzle's, `entries` are those that the answer fills, and `right` are the entries
    that agree with the nearest solution. An unreadable answer or a changed given earns 0.

    >>> puzzle = "2..4 .4.. 4.3. ...1"
    >>> reward([puzzle] * 3, ["2314 1423 4132 3241", "2314 1423 4.3. ...1", puzzle])
    array([1. , 0.5, 0. ])
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules, errors)
    rewards, malformed = _native.reward(pair(puzzles, answers, None, None, given))
    return masked(rewards, malformed, 0.0, given)


def _labels(groups: Labels, pairs: Pairs) -> list[Label]:
    if not isinstance(groups, str):
        return [_label(value) for value in pairs.for_each_answer("groups", groups)]
    if groups not in ("size", "clues"):
        raise ValueError(f'groups is "clues", "size" or a value for each answer, not {groups!r}')
    return [both and both[groups == "clues"] for both in _native.sizes_and_clues(pairs)]


def _label(value: object) -> Label:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, (str, float)) or (isinstance(value, int) and abs(value) < 2**63):
        return None if is_missing(value) else value
    return None if is_missing(value) else str(value)
