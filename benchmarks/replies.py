"""Made-up replies of a model, in the styles that the finder of answers must tell apart."""

import random
from collections.abc import Iterator

REPLY_BYTES = 2048
THOUGHTS = [
    "Row {0} is {row}, so it still needs a {1}.",
    "Column {0} has {1} and {2} already, which leaves r{3}c{0} for the {4}.",
    "Wait, that would put two {1}s in box {0}. Let me go back a step.",
    "The candidates for ({0}, {3}) are {{{1}, {2}, {4}}}.",
    "So row {0} becomes:\n{row}",
]
#: Each with whether it is solved, if its grid is.
STYLES = [
    ("<think>\n{work}\n</think>\n<answer>\n{grid}\n</answer>", True),
    ("<think>\n{work}\n</think>\nHere is the solution:\n\n```\n{grid}\n```", True),
    ("{work}\n\n<answer>{line}</answer>", True),
    ("{work}\n\nThe finished grid:\n\n{grid}\n\nEvery row, column and box has 1 to 9.", True),
    ("{work}\n\nSolution:\n{grid}\n\nThe puzzle was:\n{puzzle}", True),
    ("<think>\n{work}\n{grid}", False),
    ("{work}\n\nI could not finish it.", False),
]


def rows(board: str) -> list[str]:
    return [" ".join(board[at : at + 9]) for at in range(0, 81, 9)]


def records(puzzles: list[str], grids: list[str]) -> Iterator[tuple[dict[str, object], bool]]:
    """A record for each puzzle, and whether its reply commits to the grid."""
    dice = random.Random(0)
    for number, (puzzle, grid) in enumerate(zip(puzzles, grids, strict=True)):
        style, commits = STYLES[number % len(STYLES)]
        posed = rows(puzzle)
        parts = {"grid": "\n".join(rows(grid)), "line": grid, "puzzle": "\n".join(posed)}
        work, room = "", REPLY_BYTES - len(style.format(work="", **parts))
        while len(work) < room:
            digits = dice.sample(range(1, 10), 5)
            work += dice.choice(THOUGHTS).format(*digits, row=posed[digits[0] - 1]) + "\n"
        reply = style.format(work=work, **parts)
        yield {"id": number, "puzzle": puzzle, "reply": reply}, commits
