"""Steps, reasons and ratings."""

import json
import pickle
from pathlib import Path

import gridlint
import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
EASY, ATTEMPT, AMBIGUOUS = "2..4.4..4.3....1", "21.4.4..4.3.3..1", "12..34.........."
WING = ".5..9...3..32...7.9.....8.....417.9.......2..1....94.6.....4...3.4..5....6.17.5.."


def array(board):
    return np.array([int(cell) for cell in board.replace(".", "0")])


def test_the_steps_are_those_of_the_command_with_cells_from_zero(command):
    found = gridlint.explain(WING)
    wanted = json.loads(command("explain", WING, "--output", "json").stdout)
    assert [step.text for step in found.steps] == [step["text"] for step in wanted["steps"]]
    assert (found.status, found.rating, found.mistakes, found.next) == ("unique", 4.2, None, None)
    board = array(WING).reshape(9, 9)
    for step in found.steps:
        for cell, digit in step.placed:
            board[cell] = digit
    assert (board == gridlint.solve(WING).solutions[0]).all()


@pytest.mark.parametrize("form", [str, array, lambda board: array(board).reshape(4, 4).tolist()])
def test_an_attempt_in_any_form_gets_reasons_and_a_hint(form):
    found = gridlint.explain(form(EASY), form(ATTEMPT))
    (mistake,) = found.mistakes
    assert (mistake.cell, mistake.digit, mistake.explained) == ((0, 1), 1, True)
    assert mistake.steps[0].placed == [gridlint.Candidate((2, 1), 1)]
    assert len(found.next[-1].placed) == 1
    assert pickle.loads(pickle.dumps(found)) == found


def test_what_cannot_be_explained_says_why():
    assert "several solutions" in gridlint.explain(AMBIGUOUS).ending
    assert gridlint.explain(WING, work_limit=10).status == "undecided"
    unread = gridlint.explain(EASY, "no idea")
    assert unread.mistakes is None
    assert "cannot be read" in unread.message
    with pytest.raises(ValueError, match="malformed"):
        gridlint.explain(EASY[1:])
    with pytest.raises(ValueError, match="one puzzle"):
        gridlint.explain(ROOT / "examples/boards.txt")


def test_a_variant_has_steps_and_no_rating():
    path = ROOT / "examples/variants/killer.json"
    for found in gridlint.explain(path), gridlint.explain(json.loads(path.read_text())):
        assert (found.rating, found.ending, found.steps[0].technique) == (None, None, "clue")
    assert np.isnan(gridlint.rate(path)).all()


def test_ratings_come_as_an_array():
    assert gridlint.rate(np.stack([array(WING)] * 200)).tolist() == [4.2] * 200
    np.testing.assert_array_equal(gridlint.rate([EASY, AMBIGUOUS]), [1.2, np.nan])
    assert gridlint.rate([EASY, EASY[1:]], errors="mask").tolist() == [1.2, None]
    with pytest.raises(ValueError, match="board 1 is malformed"):
        gridlint.rate([EASY, EASY[1:]])


def test_scores_have_reasons_and_groups_of_ratings():
    scores = gridlint.score([EASY, EASY, AMBIGUOUS], [ATTEMPT, "?", AMBIGUOUS], groups="rating")
    assert scores.reasons == [gridlint.explain(EASY, ATTEMPT).mistakes, None, []]
    assert scores.to_dict()["group"] == [1, 1, None]
