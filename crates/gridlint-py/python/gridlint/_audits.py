"""Canonical forms, and audits of data sets."""

import copy
import warnings
from dataclasses import dataclass
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardsLike, length, many_boards
from ._masks import masked
from ._settings import Box, Errors, Keys, Regions, RulesLike, settings
from ._summaries import RuleNames


class AuditSummary(RuleNames):
    """The totals of an `Audit`. What was not looked for is None."""

    puzzles: int
    solutions: int
    against: int
    malformed: int
    undecided: int
    invalid: int
    unsolvable: int
    ambiguous: int
    wrong_solutions: int
    duplicates: int
    equivalents: int | None
    leaks: int
    equivalent_leaks: int | None
    solution_leaks: int
    distinct_grids: int | None
    shared_grids: int | None
    #: Puzzles that have no canonical form, so that only exact twins were looked for.
    exact_only: int
    #: The puzzles with each number of clues. The numbers are strings, as in JSON.
    clues: dict[str, int]


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """What `audit` found. Each array has an entry for each puzzle."""

    _summary: AuditSummary
    #: It has no finding, so it is the first of any twins.
    clean: NDArray[np.bool_]
    #: The index of the first puzzle that is equal to it, or else equivalent. -1 if that is itself.
    same_as: NDArray[np.int64]
    #: The same, among `against`. -1 if there is none.
    leaked_from: NDArray[np.int64]
    #: It or its solution cannot be read. Without ``errors="mask"``, that raises ValueError.
    malformed: NDArray[np.bool_]
    #: The search for its solutions reached the work limit, or it turns on an unchecked rule.
    undecided: NDArray[np.bool_]
    #: A unit repeats a digit, or a variant rule is broken.
    invalid: NDArray[np.bool_]
    #: It has no conflict, and no solution.
    unsolvable: NDArray[np.bool_]
    #: It has several solutions.
    ambiguous: NDArray[np.bool_]
    #: Its stored solution does not solve it.
    wrong_solutions: NDArray[np.bool_]
    #: It is equal to an earlier puzzle.
    duplicates: NDArray[np.bool_]
    #: It is equal to no earlier puzzle, and equivalent to one.
    equivalents: NDArray[np.bool_]
    #: It is equal to one of `against`.
    leaks: NDArray[np.bool_]
    #: It is equal to none of `against`, and equivalent to one.
    equivalent_leaks: NDArray[np.bool_]
    #: It is no other leak, and has the very solution of one of `against`.
    solution_leaks: NDArray[np.bool_]

    def summary(self) -> AuditSummary:
        """The totals, under the keys of ``gridlint audit --output json --summary``."""
        return copy.deepcopy(self._summary)

    def __len__(self) -> int:
        return len(self.clean)

    def __repr__(self) -> str:
        totals = dict(self._summary)
        found = "".join(f", {kind}={totals[kind]}" for kind in _native.KINDS if totals[kind])
        return f"<Audit: {np.count_nonzero(self.clean)} of {len(self)} clean{found}>"


def audit(
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    against: BoardsLike | None = None,
    offset: int = 0,
    *,
    work_limit: int | None = None,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> Audit:
    """Finds a data set's faulty puzzles, wrong solutions, repeats, and leaks from `against`.

    Boards that have no `canonical` form are searched only for exact twins, with a warning.

    >>> found = audit(["2..4 .4.. 4.3. ...1", "4..2 ..4. .3.4 1...", "12.. 34.. .... ...."])
    >>> found
    <Audit: 1 of 3 clean, ambiguous=1, equivalents=1>
    >>> found.equivalents, found.same_as
    (array([False,  True, False]), array([-1,  0, -1]))
    """
    given = settings(
        offset, box, diagonal, regions, symbols, rules, ignore_rules, errors, work_limit
    )
    posed = many_boards(puzzles, given)
    stored, other = (None if b is None else many_boards(b, given) for b in (solutions, against))
    if stored is not None and length(stored) != length(posed):
        raise ValueError(f"there are {length(posed)} puzzles but {length(stored)} solutions")
    (bits, same_as, leaked_from, summary), gaps = _native.audit(posed, stored, other, given)
    if summary["exact_only"]:
        warnings.warn(
            "equivalents were not looked for, only exact repeats: "
            "that needs a board of up to 9×9, with boxes and no variant rules",
            stacklevel=2,
        )
    kinds = {kind: bits & (1 << place) != 0 for place, kind in enumerate(_native.KINDS)}
    return Audit(
        summary,
        clean=bits == 0,
        same_as=masked(same_as, gaps, -1, given),
        leaked_from=masked(leaked_from, gaps, -1, given),
        malformed=kinds.pop("malformed"),
        **{kind: masked(found, gaps, False, given) for kind, found in kinds.items()},
    )


@overload
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Literal["raise"] = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> list[str]: ...
@overload
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Literal["mask"],
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> list[str | None]: ...
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    box: Box = None,
    diagonal: bool = False,
    regions: Regions = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    ignore_rules: Keys = (),
) -> list[str] | list[str | None]:
    """A string for each board, which is the same for two exactly when they are equivalent.

    It is the least equivalent board, and will never change. A masked board has None. Boards larger
    than 9×9, jigsaws and variants have no form, and raise ValueError.

    >>> canonical(["2..4 .4.. 4.3. ...1", "4..2 ..4. .3.4 1..."])
    ['...1.12..3..4.1.', '...1.12..3..4.1.']
    """
    given = settings(offset, box, diagonal, regions, symbols, rules, ignore_rules, errors)
    return _native.canonical(many_boards(boards, given), given)
