import pickle

import gridlint
import numpy as np
import pyarrow as pa
import pytest

PUZZLE, SOLUTION = "2..4.4..4.3....1", "2314142341323241"
MIRRORED = "4..2..4..3.41..."


def disguised(boards):
    """Transposed, upside down, and with the digits reversed."""
    moved = boards.reshape(-1, 9, 9).transpose(0, 2, 1)[:, ::-1].reshape(-1, 81)
    return np.where(moved, 10 - moved, 0)


@pytest.fixture(scope="module")
def data_set():
    """Puzzles with one solution and no twins, and their solutions. There is more than a stretch."""
    random = np.random.default_rng(14)
    seeds = np.zeros((60_000, 9, 9), np.int64)
    for corner in 0, 3, 6:
        digits = random.permuted(np.tile(np.arange(1, 10), (len(seeds), 1)), axis=1)
        seeds[:, corner : corner + 3, corner : corner + 3] = digits.reshape(-1, 3, 3)
    grids = gridlint.solve(seeds).solutions.reshape(-1, 81)
    puzzles = grids * (random.random(grids.shape) < 0.7)
    unique = gridlint.count_solutions(puzzles) == 1
    return puzzles[unique][:35_000], grids[unique][:35_000]


def test_forms_are_pinned_and_the_same_in_any_disguise(boards):
    assert gridlint.canonical(PUZZLE) == ["...1.12..3..4.1."]
    forms = gridlint.canonical(boards)
    assert forms == gridlint.canonical(disguised(boards) + 1, offset=1)
    assert forms == gridlint.canonical(pa.array(forms))
    assert len(set(forms)) == len(boards)
    assert gridlint.canonical([]) == []


def test_a_board_with_no_form_is_refused_or_masked():
    with pytest.raises(ValueError, match="up to 9×9"):
        gridlint.canonical("." * 256)
    with pytest.raises(ValueError, match="1 is malformed"):
        gridlint.canonical([PUZZLE, "12"])
    assert gridlint.canonical([PUZZLE, "12"], errors="mask") == ["...1.12..3..4.1.", None]


def test_planted_faults_are_found_exactly(data_set):
    puzzles, grids = (array.copy() for array in data_set)
    assert gridlint.audit(puzzles, grids).clean.all()
    puzzles[34_000:34_010], grids[34_000:34_010] = puzzles[:10], grids[:10]
    puzzles[34_100:34_120], grids[34_100:34_120] = disguised(puzzles[:20]), disguised(grids[:20])
    grids[200:230] = grids[201:231]
    against = np.concatenate([puzzles[300:340], disguised(puzzles[400:450]), grids[500:560]])

    found = gridlint.audit(puzzles, grids, against)
    planted = {
        "duplicates": range(34_000, 34_010),
        "equivalents": range(34_100, 34_120),
        "solution_leaks": range(500, 560),
        "wrong_solutions": range(200, 230),
        "leaks": range(300, 340),
        "equivalent_leaks": range(400, 450),
        "invalid": [],
    }
    summary = found.summary()
    for kind, rows in planted.items():
        assert np.flatnonzero(getattr(found, kind)).tolist() == list(rows)
        assert summary[kind] == len(rows)
    assert found.same_as[found.same_as >= 0].tolist() == [*range(10), *range(20)]
    assert found.leaked_from[found.leaked_from >= 0].tolist() == list(range(150))
    assert found.clean.sum() == 35_000 - 210
    assert (summary["puzzles"], summary["solutions"], summary["against"]) == (35_000, 35_000, 150)
    assert summary["distinct_grids"] == len(
        set(gridlint.canonical(gridlint.solve(puzzles).solutions))
    )
    assert summary["shared_grids"] == 150
    clues, counts = np.unique((puzzles > 0).sum(axis=1), return_counts=True)
    assert summary["clues"] == dict(zip(map(str, clues), counts, strict=True))


def test_each_faulty_puzzle_has_its_kind():
    found = gridlint.audit([PUZZLE, "11" + "." * 14, "123....4........", "12..34.........."])
    arrays = found.clean, found.invalid, found.unsolvable, found.ambiguous
    assert np.array_equal(arrays, np.eye(4))
    assert gridlint.audit("." * 81, work_limit=1).undecided.tolist() == [True]
    assert pickle.loads(pickle.dumps(found)).summary() == found.summary()
    assert set(found.summary()) == gridlint.AuditSummary.__required_keys__
    assert len(gridlint.audit([])) == 0


def test_what_is_malformed_is_named_or_masked():
    good, bad = [PUZZLE, MIRRORED, PUZZLE], [PUZZLE, "12", PUZZLE]
    for arguments, message in [
        ((bad,), "^puzzle 1 is malformed"),
        ((good, [SOLUTION, SOLUTION, None]), "^solution 2 is malformed"),
        ((good, None, bad), "^against: puzzle 1 is malformed"),
        ((good, [SOLUTION]), "3 puzzles but 1 solutions"),
    ]:
        with pytest.raises(ValueError, match=message):
            gridlint.audit(*arguments)
    found = gridlint.audit(bad, [None, SOLUTION, SOLUTION], ["." * 16, None], errors="mask")
    assert found.malformed.tolist() == [True, True, False]
    assert found.duplicates.tolist() == [False, None, True]
    assert found.clean.tolist() == [False, False, False]
    assert found.summary()["malformed"] == 3


def test_large_boards_are_searched_for_exact_repeats_with_a_warning():
    boards = [digit + "." * 255 for digit in "121"]
    with pytest.warns(UserWarning, match="equivalents were not looked for"):
        found = gridlint.audit(boards)
    assert found.duplicates.tolist() == [False, False, True]
    assert (found.summary()["equivalents"], found.summary()["exact_only"]) == (None, 3)
