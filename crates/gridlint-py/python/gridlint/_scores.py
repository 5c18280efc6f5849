"""Scoring answers to puzzles."""

import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._games import Move, moves_of
from ._input import BoardsLike
from ._logic import Mistake, mistakes_of
from ._masks import masked
from ._pairs import Labels, Pairs, key, pair
from ._settings import RewardOptions, ScoreOptions, Unpack, settings, takes
from ._summaries import Summary

#: What the native code gives for each answer.
COLUMNS = ("verdict", "conflict_count", "changed_count", "exact_match", "wrong_solution")


class _Run(NamedTuple):
    """What was scored."""

    pairs: Pairs
    #: The `COLUMNS` of each answer but those in the `gaps`.
    rows: NDArray[np.int16]
    gaps: list[int]


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `score` found. Each array has an entry for each answer."""

    _summary: Summary
    _run: _Run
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
        return self._masked(np.array(_native.VERDICTS)[self._run.rows[:, 0]], "malformed")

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
        return _native.mistakes(self._unchanged_pairs())

    @cached_property
    def reasons(self) -> list[list[Mistake] | None]:
        """The same entries as `mistakes`, each with the steps that rule it out, as `explain` has them."""
        return [mistakes_of(own) for own in _native.reasons(self._unchanged_pairs())]

    @cached_property
    def moves(self) -> list[list[Move]]:
        """Each move of an answer that is a game, as `Game` has them. Any other answer has none."""
        pairs = self._unchanged_pairs()
        return [moves_of(own, pairs.settings) for own in _native.played_moves(pairs)]

    @cached_property
    def reward(self) -> NDArray[np.float64]:
        """What each is worth to a trainer, as the function `reward` has it."""
        return _rewards(self._unchanged_pairs())

    def _unchanged_pairs(self) -> Pairs:
        pairs = self._run.pairs
        are_texts = (isinstance(c.batch, list) for c in (pairs.puzzles, pairs.answers) if c)
        if not all(are_texts):
            (again, _, _), _ = _native.score(pairs._replace(settings=pairs.settings.quiet()))
            if not np.array_equal(again, self._run.rows.ravel()):
                raise RuntimeError("the arrays or files have been changed since they were scored")
        return pairs._replace(settings=pairs.settings.quiet())

    def summary(self) -> Summary:
        """The totals, under the keys of ``gridlint score --output json --summary``."""
        return copy.deepcopy(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """A column for each result, as ``pandas.DataFrame`` and ``polars.DataFrame`` take them."""
        pairs, columns = self._run.pairs, dict[str, Any]()
        if pairs.answers and pairs.answers.sources:
            columns["row"] = pairs.answers.sources
        native = pairs.settings.native
        has_groups = bool(native["group_by"]) or "compare" in native
        if has_groups or "missing" in self._summary or "id_field" in native:
            labels, ids = _native.labels(self._unchanged_pairs()), {key(k): k for k in pairs.ids}
            if any(own is not None for own, _, _ in labels):
                columns["id"] = [ids.get(key(own), own) for own, _, _ in labels]
            if has_groups:
                columns["group"] = [group for _, group, _ in labels]
            if native["group_by"] and "compare" in native:
                columns["compared"] = [value for _, _, value in labels]
        columns["verdict"] = np.asarray(self.verdict)
        for name in ["solved", *COLUMNS[1:]] + ["reward"] * native.get("reward", False):
            if (array := getattr(self, name)) is not None:
                # polars would drop a mask.
                columns[name] = array.tolist() if np.ma.is_masked(array) else np.array(array)
        return columns

    def _have(self, verdict: str) -> NDArray[np.bool_]:
        return self._masked(self._run.rows[:, 0] == _native.VERDICTS.index(verdict), False)

    def _masked(self, values: NDArray[Any], filler: float | str) -> NDArray[Any]:
        return masked(values, self._run.gaps, filler, self._run.pairs.settings)

    def __len__(self) -> int:
        return len(self._run.rows) + len(self._run.gaps)

    def __repr__(self) -> str:
        totals: dict[str, Any] = dict(self._summary)
        gaps = "".join(f", {totals[k]} {k}" for k in ("missing", "malformed") if totals.get(k))
        return f"<Scores: {totals['solved']} of {totals['answers']} solved{gaps}>"


@takes(ScoreOptions)
def score(
    puzzles: BoardsLike,
    answers: BoardsLike | None = None,
    solutions: BoardsLike | None = None,
    offset: int = 0,
    *,
    ids: Labels | None = None,
    groups: Labels | None = None,
    compare: Labels | None = None,
    **options: Unpack[ScoreOptions],
) -> Scores:
    """Scores each answer by the rules: any complete, valid board that keeps the givens is solved.

    Puzzles and answers may be free text or chats, and an answer may be moves. A bad answer is unreadable, but a malformed puzzle
    raises ValueError. So does an answer that turns on a rule which is not checked. Stored `solutions`
    settle those, and add a comparison.

    Answers with the same one of the `ids`, or else to the same puzzle, are samples of it, and give
    pass@k. If `puzzles` is a dict, each answer goes with the puzzle that its id names.
    `groups` is a value for each answer, a dict with one for each id, "clues", "size" or "rating".
    A tuple of those groups by each. `compare` is one more, whose values are set side by side on the
    puzzles that they share. ``reward=True`` adds the mean reward.

    Files are paired as the command pairs them. One may have its answers beside its puzzles, and
    `groups` and `compare` may name fields.

    >>> scores = score(["12.. 34.. .... ...."] * 2, ["It is 1234341221434321", "no idea"], ids=[7, 7])
    >>> scores.solved, scores.summary()["pass_at"]
    (array([ True, False]), {'1': 0.5, '2': 1.0})
    """
    given = settings(offset, options, puzzles, answers, solutions)
    pairs = pair(puzzles, answers, solutions, given, ids, groups, compare)
    (rows, gaps, _), summary = _native.score(pairs)
    run = _Run(pairs, rows.reshape(-1, len(COLUMNS)), gaps)
    _, *counts, exact, wrong = run.rows.T
    has_stored = solutions is not None or "solution_field" in given.native
    flags = [exact != 0, wrong != 0] if has_stored else []
    arrays: list[Any] = [masked(own.copy(), gaps, 0, given) for own in counts + flags]
    return Scores(summary, run, *arrays)


@takes(RewardOptions)
def reward(
    puzzles: BoardsLike, answers: BoardsLike, offset: int = 0, **options: Unpack[RewardOptions]
) -> NDArray[np.float64]:
    """What each answer is worth to a trainer, from 0 to 1: (right / blanks) × (right / entries)³.

    `blanks` are the puzzle's, `entries` are those that the answer fills, and `right` are the entries
    that agree with the nearest solution. An unreadable answer or a changed given earns 0.

    >>> puzzle = "2..4 .4.. 4.3. ...1"
    >>> reward([puzzle] * 3, ["2314 1423 4132 3241", "2314 1423 4.3. ...1", puzzle])
    array([1. , 0.5, 0. ])
    """
    given = settings(offset, options, puzzles, answers)
    return _rewards(pair(puzzles, answers, None, given))


def _rewards(pairs: Pairs) -> NDArray[np.float64]:
    rewards, gaps, _ = _native.reward(pairs._replace(settings=pairs.settings.having(reward=True)))
    return masked(rewards, gaps, 0.0, pairs.settings)
