import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import gridlint
import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples" / "python"
PUZZLE = "Solve this: 1200340000000000"
STORED, OTHER = "1234341221434321", "1234341243212143"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (OTHER, "solved"),
        (
            f"First {STORED[:-1]}0, then\n1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 1\nDone.",
            "solved",
        ),
        (f"<answer>0</answer> No: <ANSWER>\n```\n{STORED}\n```\n</Answer><|eot_id|>", "solved"),
        ([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]], "solved"),
        (STORED[:-1] + "0", "incomplete"),
        (STORED[:-1] + "2", "conflict"),
        ("2134341212434321", "changed_given"),
        (f"{STORED} <answer>I give up</answer>", "unreadable"),
        (f"{STORED} <answer>{STORED[:9]}", "unreadable"),
        (f"<answer>{STORED} or {OTHER}</answer>", "unreadable"),
        ("<answer>12343\n412\n2143\n4321</answer>", "unreadable"),
        (STORED + "1", "unreadable"),
        ("." * 81, "unreadable"),
        ([{"role": "assistant", "content": f"It is {OTHER}."}], "solved"),
        (7, "unreadable"),
        ("", "unreadable"),
        (None, "unreadable"),
        (float("nan"), "unreadable"),
    ],
)
def test_verdicts_keep_their_places(answer, verdict):
    scores = gridlint.score([PUZZLE] * 3, [STORED, answer, STORED])
    assert scores.verdict.tolist() == ["solved", verdict, "solved"]
    assert getattr(scores, verdict)[1]


def test_the_summary():
    scores = gridlint.score(
        [PUZZLE] * 4, [STORED, OTHER, "<pad>", "2" + STORED[1:]], [STORED, STORED, STORED, None]
    )
    summary = scores.summary()
    # The four answers are to one puzzle, and so are worth one trial.
    assert summary.pop("solved_interval") == pytest.approx((0.05462, 0.94538), abs=1e-5)
    assert summary.pop("pass_at") == pytest.approx({"1": 0.5, "2": 5 / 6, "4": 1})
    assert summary == {
        "answers": 4,
        "unreadable": 1,
        "changed_given": 1,
        "conflict": 0,
        "incomplete": 0,
        "solved": 2,
        "solved_rate": 0.5,
        "failed": 0,
        "echoes": 0,
        "puzzles": 1,
        "samples": [(4, 2, 1)],
        "exact_matches": 1,
        "solved_but_different": 1,
        "wrong_solutions": 1,
        "blank_accuracy": 16 / 48,
        "blanks": 48,
        "matching_blanks": 16,
    }
    assert scores.conflict_count.tolist() == [0, 0, 0, 3]
    assert scores.changed_count.tolist() == [0, 0, 0, 1]
    assert scores.exact_match.tolist() == [True, False, False, False]


def test_arrays_score_as_strings_do(boards, solved):
    stored = np.tile(solved.ravel(), (len(boards), 1))
    answers = np.where(np.arange(len(boards))[:, None] % 2, boards, stored)
    puzzles = np.where(np.arange(81) < 3, stored, 0)
    answers[5, 7] = -1
    arrays = gridlint.score(
        (puzzles + 1).astype("u1"), answers + 1, (stored + 1).astype("i4"), offset=1
    )
    texts = [
        ["".join("0123456789#"[v] for v in b) for b in a.tolist()]
        for a in (puzzles, answers, stored)
    ]
    strings = gridlint.score(*texts)
    assert arrays.summary() == strings.summary()
    assert set(arrays.verdict) == {
        "unreadable",
        "changed_given",
        "conflict",
        "incomplete",
        "solved",
    }
    for name in "verdict", "conflict_count", "changed_count", "exact_match", "wrong_solution":
        assert np.array_equal(getattr(arrays, name), getattr(strings, name))


def test_a_column_with_no_answers_at_all():
    assert gridlint.score([PUZZLE] * 2, np.full(2, np.nan)).unreadable.all()


def test_what_cannot_be_scored(boards):
    with pytest.raises(ValueError, match="2 puzzles but 1 answers"):
        gridlint.score([PUZZLE] * 2, [STORED])
    with pytest.raises(ValueError, match="puzzle 1 is malformed"):
        gridlint.score([PUZZLE, "none"], [STORED] * 2)
    with pytest.raises(ValueError, match="expected 9×9 boards"):
        gridlint.score(boards, boards[:, :16])
    boards[12_345, 0] = 10
    with pytest.raises(ValueError, match="puzzle 12345 is malformed"):
        gridlint.score(boards, boards)


def test_results_cross_between_processes(boards):
    here = gridlint.score(boards, boards)
    with ProcessPoolExecutor(1) as pool:
        there = pool.submit(gridlint.score, boards, boards).result()
    assert there.summary() == here.summary()
    assert np.array_equal(there.verdict, here.verdict)
    conflicts = gridlint.conflicts("11" + "." * 14)
    assert pickle.loads(pickle.dumps(conflicts)) == conflicts


@pytest.mark.parametrize(
    ("example", "output"),
    [
        ("score_predictions.py", "<Scores: 900 of 1000 solved>\nfirst failures: [ 0 10 20]\n"),
        ("reward.py", "solved: 1.00\nhalf done: 0.50\nmostly wrong: 0.03\nan echo: 0.00\n"),
        ("filter_table.py", "kept ids: ['1', '4']\n"),
    ],
)
def test_the_examples(example, output):
    assert subprocess.check_output([sys.executable, EXAMPLES / example], text=True) == output
