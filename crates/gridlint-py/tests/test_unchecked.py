"""Rules that are stated and not checked."""

import pickle

import gridlint
import numpy as np
import pytest

# The first givens leave one solution, and the second leave both grids.
ONE, SEVERAL = ".2343.122.41.123", "12343412........"
RIGHT, OTHER = "1234341223414123", "1234341241232341"

pytestmark = pytest.mark.filterwarnings("error")


def told(givens, solution=None):
    cells = [{} if cell == "." else {"value": int(cell), "given": True} for cell in givens]
    grid = [cells[at : at + 4] for at in range(0, 16, 4)]
    puzzle = {"size": 4, "grid": grid, "ruleset": "The digit in r3c1 is the lower one."}
    return puzzle | ({"solution": [int(cell) for cell in solution]} if solution else {})


def test_a_board_is_valid_only_by_the_known_solution():
    arrays = np.array([[int(cell) for cell in grid] for grid in (RIGHT, OTHER)])
    for boards in [RIGHT, OTHER], arrays:
        assert gridlint.check(boards, rules=told(ONE)).tolist() == [True, False]
        assert gridlint.check(boards, rules=told(SEVERAL, OTHER)).tolist() == [False, True]
        assert gridlint.check(boards, rules=told(SEVERAL), errors="mask").tolist() == [None, None]
        assert gridlint.check(boards, rules=told(SEVERAL), ignore_rules="ruleset").all()
    with pytest.raises(ValueError, match=r'board 0 is undecided.*ignore_rules=\["ruleset"\]'):
        gridlint.is_valid(told(SEVERAL))
    assert not gridlint.is_valid("11" + "." * 14, rules=told(SEVERAL))


def test_several_solutions_are_undecided():
    puzzles = [told(ONE), told(SEVERAL)]
    assert gridlint.solve(puzzles).status.tolist() == ["unique", "undecided"]
    assert gridlint.count_solutions(puzzles).tolist() == [1, -1]
    with pytest.warns(UserWarning, match="equivalents"):
        found = gridlint.audit(puzzles)
    assert (found.undecided.tolist(), found.ambiguous.any()) == ([False, True], False)


@pytest.mark.parametrize(
    ("puzzle", "name"),
    [
        (told(SEVERAL), "ruleset"),
        (f"Solve this anti-knight Sudoku: {SEVERAL}", "prompt"),
        (
            [
                {"role": "system", "content": "Mind the cages."},
                {"role": "user", "content": SEVERAL},
            ],
            "prompt",
        ),
        ({"messages": [{"role": "user", "content": SEVERAL}], "cages": [[3, 1, 2]]}, "cages"),
    ],
)
def test_an_answer_is_scored_by_the_known_solution_or_refused(puzzle, name):
    puzzles, answers = [puzzle] * 2, [RIGHT, OTHER]
    for function in gridlint.score, gridlint.reward:
        with pytest.raises(ValueError, match=f"answer 0 is undecided.*{name}"):
            function(puzzles, answers)
    assert gridlint.score(puzzles, answers, errors="mask").solved.tolist() == [None, None]
    assert gridlint.score(puzzles, answers, ignore_rules=name).solved.all()
    scores = pickle.loads(pickle.dumps(gridlint.score(puzzles, answers, [RIGHT] * 2)))
    assert scores.verdict.tolist() == ["solved", "conflict"]
    assert scores.mistakes[1][0] == (2, 0)


def test_a_reward_goes_by_the_known_solution():
    rewards = gridlint.reward([told(SEVERAL, RIGHT)] * 3, [RIGHT, OTHER, "123434122341...."])
    assert rewards.tolist() == [1, 0, 0.5]
