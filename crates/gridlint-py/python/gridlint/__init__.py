"""Checks Sudoku boards, scores answers and games by the rules, explains and rates them, and audits data sets.

A board is a string in any line or grid form, a nested list, or an array of integers with 0 for a
blank. A batch is a list or column of boards, or an array of shape ``(N, 81)`` or ``(N, 9, 9)``.
Other sizes, from 4×4 to 25×25, are told from the boards. Indices start at 0.
A variant's link, text or dict is a board with rules of its own. A ``Path``, or a list of them, is a batch
too: a file or a folder in any format that the command reads.

Every function takes these keywords:

offset
    Subtracted from cells that are integers. HRM and TRM need 1.
box
    The rows and columns of a box, such as ``(3, 2)``. As square as can be, by default.
diagonal
    Whether the two long diagonals are units too.
regions
    Jigsaw regions in place of boxes: a label for each cell.
symbols
    The characters for the digits in strings, such as ``"0-F"``.
rules
    Variant rules for plain boards: a puzzle as a link, a text or a dict, or a ``Path`` to
    one. Or "anti-knight", "anti-king", "non-consecutive" or "disjoint-groups", or a list of these.
ignore_rules
    Keys and fields that hold no rule to check, such as "ruleset" or "prompt".
digit_axis
    For one-hot arrays and logits, the axis that has a value for each digit.

Those that take a batch also take ``errors="mask"``. A malformed or undecided board then raises no
ValueError, and the results are masked arrays. The other keywords are for files, and mean what
the flags of the same names do.
"""

from ._audits import Audit, AuditSummary, audit, canonical
from ._boards import (
    Conflict,
    Violation,
    candidates,
    check,
    clashes,
    conflict_mask,
    conflicts,
    is_valid,
    violations,
)
from ._files import File, read
from ._games import Game, Move
from ._logic import Candidate, Explanation, Mistake, Step, explain, rate
from ._native import __version__
from ._scores import Scores, reward, score
from ._solutions import Solutions, count_solutions, solve
from ._summaries import Comparison, Summary, merge_summaries

__all__ = [
    "Audit",
    "AuditSummary",
    "Candidate",
    "Comparison",
    "Conflict",
    "Explanation",
    "File",
    "Game",
    "Mistake",
    "Move",
    "Scores",
    "Solutions",
    "Step",
    "Summary",
    "Violation",
    "__version__",
    "audit",
    "candidates",
    "canonical",
    "check",
    "clashes",
    "conflict_mask",
    "conflicts",
    "count_solutions",
    "explain",
    "is_valid",
    "merge_summaries",
    "rate",
    "read",
    "reward",
    "score",
    "solve",
    "violations",
]
