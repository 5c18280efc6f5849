import gridlint
import numpy as np
import pytest

PUZZLE, SOLUTION = "2..4.4..4.3....1", "2314142341323241"


def test_each_status():
    found = gridlint.solve([PUZZLE, "12..34..........", "123....4........"])
    assert found.status.tolist() == ["unique", "ambiguous", "unsolvable"]
    assert "".join(map(str, found.solutions[0].ravel())) == SOLUTION
    assert not found.solutions[2].any()
    assert gridlint.solve("." * 81, work_limit=1).status.tolist() == ["undecided"]


def test_solutions_solve_their_boards(boards):
    found = gridlint.solve(boards + 1, offset=1)
    assert np.array_equal(found.status == "unique", gridlint.count_solutions(boards) == 1)
    solved = gridlint.score(boards, found.solutions).solved
    assert np.array_equal(solved, found.status != "unsolvable")


def test_honest_work_earns_more_than_guesses(solved):
    random = np.random.default_rng(3)
    grids = np.tile(solved.ravel(), (300, 1))
    order = random.random(grids.shape)
    puzzles = grids * (order < 0.4)
    guesses = np.where(puzzles, puzzles, random.integers(1, 10, grids.shape))
    attempts = puzzles, guesses, grids * (order < 0.5), grids * (order < 0.8), grids
    echo, guessed, some, most, whole = (gridlint.reward(puzzles, attempt) for attempt in attempts)
    assert not echo.any()
    assert guessed.mean() < 0.01 < some.mean()
    assert (some <= most).all() and (most < whole).all() and (whole == 1).all()
    assert gridlint.reward([PUZZLE] * 3, ["", None, "1" + SOLUTION[1:]]).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("function", "filler"),
    [
        (gridlint.check, False),
        (gridlint.conflict_mask, False),
        (gridlint.count_solutions, -1),
        (lambda boards, **keywords: gridlint.solve(boards, **keywords).status, "malformed"),
        (lambda boards, **keywords: gridlint.solve(boards, **keywords).solutions, 0),
        (lambda boards, **keywords: gridlint.reward(boards, boards, **keywords), 0),
        (lambda boards, **keywords: gridlint.score(boards, boards, **keywords).incomplete, False),
        (lambda boards, **keywords: gridlint.score(boards, boards, **keywords).conflict_count, 0),
    ],
)
def test_malformed_boards_can_be_masked(function, filler, boards):
    boards[[7, 12_345], 0] = 10
    texts = [PUZZLE, "12", None, SOLUTION, 1.5]
    for batch, bad in (boards, [7, 12_345]), (texts, [1, 2, 4]):
        result = function(batch, errors="mask")
        good = [board for at, board in enumerate(batch) if at not in bad]
        assert np.array_equal(np.delete(result.data, bad, axis=0), function(good))
        assert result.mask[bad].all() and not np.delete(result.mask, bad, axis=0).any()
        assert (result.data[bad] == filler).all() and (result.filled()[bad] == filler).all()
    with pytest.raises(ValueError, match="7 is malformed"):
        function(boards)
