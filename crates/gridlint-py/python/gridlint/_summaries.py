"""The totals of a run, and of several."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict, cast

from . import _native

#: A list has a value for each of several groupings.
Label: TypeAlias = str | int | float | bool | list[Any] | None


class RuleNames(TypedDict, total=False):
    #: The variant rules that were checked, where there were any to check.
    rules: list[str]
    #: Those that were left out, if any were.
    ignored_rules: list[str]


class Comparison(TypedDict):
    """Two values of `compare`, on the puzzles that both have answered."""

    #: The one that is ahead.
    a: Label
    b: Label
    puzzles: int
    #: The mean of the solved rate of `a` less that of `b`. None if they share no puzzle.
    difference: float | None
    #: Its paired 95% interval. The difference is more than noise if all of that is above 0.
    interval: tuple[float, float] | None
    #: The puzzles on which the rate of `a` is higher, and lower.
    wins: int
    losses: int


class _Counts(RuleNames):
    answers: int
    unreadable: int
    changed_given: int
    conflict: int
    incomplete: int
    solved: int
    solved_rate: float | None
    solved_interval: tuple[float, float] | None
    #: Unreadable answers whose request failed.
    failed: int
    #: Incomplete answers that are only their puzzle again.
    echoes: int


class Summary(_Counts, total=False):
    """The totals of `Scores`. These keys are there only where they apply."""

    #: Puzzles with no answer, where they are joined by id.
    missing: int
    #: Answers that are left out as undecided or for a malformed puzzle, with ``errors="mask"``.
    malformed: int
    # Where a puzzle has several answers.
    puzzles: int
    pass_at: dict[str, float]
    samples: list[tuple[int, int, int]]
    # With stored solutions.
    exact_matches: int
    solved_but_different: int
    wrong_solutions: int
    blank_accuracy: float | None
    blanks: int
    matching_blanks: int
    #: With ``reward=True``.
    mean_reward: float
    # Where some answers are games.
    games: int
    flawless: int
    moves: dict[str, int]
    turns_without_move: int
    right_before_wrong: dict[str, int]
    #: With `compare`: one for each two values, from the best.
    comparisons: list[Comparison]
    #: A summary for each group, which has its `value`.
    groups: "list[Summary]"
    value: Label


def merge_summaries(summaries: Iterable[Mapping[str, Any]]) -> Summary:
    """The summary of several shards, from those that ``summary()`` or the command gave for each.

    All the answers to a puzzle must be in one shard. Summaries with `comparisons` are refused.

    >>> from gridlint import score
    >>> shards = [score("2..4 .4.. 4.3. ...1", reply) for reply in ("2314 1423 4132 3241", "")]
    >>> merge_summaries(shard.summary() for shard in shards)["solved_rate"]
    0.5
    """
    parts = list(summaries)
    if not all(isinstance(part, Mapping) for part in parts):
        raise TypeError("expected a list of summaries, as Scores.summary() gives them")
    if len({"groups" in part for part in parts if part["answers"]}) > 1:
        raise ValueError("some of the summaries have groups, and some have none")
    if any("comparisons" in part for part in parts):
        raise ValueError(
            '"comparisons" cannot be merged, since their intervals need each puzzle; '
            "score the shards together, or leave out compare"
        )
    total = _native.merge([dict(part) for part in parts])
    if any("blank_accuracy" in part and "blanks" not in part for part in parts):
        # A share cannot be weighed without the count that it is of.
        for own in [total, *total.get("groups", [])]:
            for key in "blank_accuracy", "blanks", "matching_blanks":
                own.pop(key, None)
    return cast(Summary, total)
