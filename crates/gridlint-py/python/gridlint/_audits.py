"""Canonical forms, and audits of data sets."""

import copy
import warnings
from dataclasses import dataclass
from typing import Literal, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import BoardsLike, many_boards
from ._masks import masked
from ._settings import AuditOptions, Errors, ReadOptions, Unpack, settings, takes
from ._summaries import RuleNames


class _Ratings(TypedDict, total=False):
    #: With ``rate=True``, the puzzles with each rating, such as "4.2".
    ratings: dict[str, int]
    #: Those of them that no technique finishes.
    at_least: int


class AuditSummary(RuleNames, _Ratings):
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
    #: The lines of a file that plainly were no board, and the files that had none.
    skipped_lines: int
    skipped_files: int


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


@takes(AuditOptions)
def audit(
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    against: BoardsLike | None = None,
    offset: int = 0,
    **options: Unpack[AuditOptions],
) -> Audit:
    """Finds a data set's faulty puzzles, wrong solutions, repeats, and leaks from `against`.

    Boards that have no `canonical` form are searched only for exact twins, with a warning.

    >>> found = audit(["2..4 .4.. 4.3. ...1", "4..2 ..4. .3.4 1...", "12.. 34.. .... ...."])
    >>> found
    <Audit: 1 of 3 clean, ambiguous=1, equivalents=1>
    >>> found.equivalents, found.same_as
    (array([False,  True, False]), array([-1,  0, -1]))
    """
    given = settings(offset, options, puzzles, solutions, against)
    posed = many_boards(puzzles, given)
    stored, other = (None if b is None else many_boards(b, given) for b in (solutions, against))
    rows, gaps, summary = _native.audit(posed, stored, other, given)
    bits, same_as, leaked_from = rows.reshape(-1, 3).T
    if summary["exact_only"]:
        warnings.warn(
            "equivalents were not looked for, only exact repeats: "
            "that needs a board of up to 9×9, with boxes and no variant rules",
            stacklevel=3,
        )
    kinds = {kind: bits & (1 << place) != 0 for place, kind in enumerate(_native.KINDS)}
    return Audit(
        summary,
        clean=bits == 0,
        same_as=masked(np.delete(same_as, gaps), gaps, -1, given),
        leaked_from=masked(np.delete(leaked_from, gaps), gaps, -1, given),
        malformed=kinds.pop("malformed"),
        **{
            kind: masked(np.delete(found, gaps), gaps, False, given)
            for kind, found in kinds.items()
        },
    )


@overload
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Literal["raise"] = "raise",
    **options: Unpack[ReadOptions],
) -> list[str]: ...
@overload
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Literal["mask"],
    **options: Unpack[ReadOptions],
) -> list[str | None]: ...
@takes(ReadOptions)
def canonical(
    boards: BoardsLike,
    offset: int = 0,
    *,
    errors: Errors = "raise",
    **options: Unpack[ReadOptions],
) -> list[str] | list[str | None]:
    """A string for each board, which is the same for two exactly when they are equivalent.

    It is the least equivalent board, and will never change. A masked board has None. Boards larger
    than 9×9, jigsaws and variants have no form, and raise ValueError.

    >>> canonical(["2..4 .4.. 4.3. ...1", "4..2 ..4. .3.4 1..."])
    ['...1.12..3..4.1.', '...1.12..3..4.1.']
    """
    given = settings(offset, {**options, "errors": errors}, boards)
    forms, gaps, _ = _native.canonical(many_boards(boards, given), given)
    found, missing = iter(forms), set(gaps)
    return [None if at in missing else next(found) for at in range(len(forms) + len(gaps))]
