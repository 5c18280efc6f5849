import json
from pathlib import Path

import gridlint
import numpy as np
import polars as pl
import pyarrow as pa
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples" / "variants"
KILLER, THERMOMETERS, ARROW = (EXAMPLES / "links.txt").read_text().split()
SOLVED, WRONG = (EXAMPLES / "attempts.txt").read_text().split()
# It keeps the units, and breaks cages.
SWAPPED = SOLVED[:24] + SOLVED[30:] + SOLVED[24:30]
EMPTY = "." * 36


def puzzle(**keys):
    return {"size": 4, "grid": [[{} for _ in range(4)] for _ in range(4)], **keys}


def test_rules_come_in_every_form():
    path = EXAMPLES / "killer.json"
    array = np.array([list(map(int, board)) for board in (SOLVED, SWAPPED)])
    for rules in KILLER, path, path.read_text(), json.loads(path.read_text()), [KILLER]:
        assert gridlint.check([SOLVED, SWAPPED], rules=rules).tolist() == [True, False]
        assert gridlint.check(array, rules=rules).tolist() == [True, False]
    board = ".1.. ..1. .... ...."
    assert gridlint.is_valid(board, rules="anti-knight")
    assert not gridlint.is_valid(board, rules="anti-knight,anti-king")
    assert not gridlint.is_valid(board, rules=[puzzle(), "antiking"])


def test_every_published_format_is_a_board_and_gives_rules():
    right, wrong = "1234341223414123", "1234341221434321"
    boxes = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]
    lines = {"type": 300, "thermometers": [[0, 1, 2, 3], [8, 9, 10], [4, 5]]}
    inner = {"size": 4, "cells": [{}] * 16, "constraints": [{"type": 1, "regions": boxes}, lines]}
    puzzles = [
        *(EXAMPLES / "published.txt").read_text().split(),
        (EXAMPLES / "thermometers.iss").read_text(),
        {"formatVersion": "1.5.0", "puzzle": inner},
    ]
    assert gridlint.count_solutions(puzzles).tolist() == [1] * len(puzzles)
    for one in puzzles:
        assert gridlint.check([right, wrong], rules=one).tolist() == [True, False]
        assert gridlint.score([one] * 2, [right, wrong]).solved.tolist() == [True, False]
    with pytest.raises(ValueError, match=r"ignore_rules=\["):
        gridlint.is_valid(".Lunchbox~3~R1C1~R1C2")


def test_a_chat_is_scored_by_the_cages_beside_it():
    chat = {
        "messages": [{"role": "user", "content": "Solve 12343412........"}],
        "cages": [{"sum": 7, "cells": [(2, 1), (3, 0)]}],
    }
    scores = gridlint.score([chat] * 2, ["1234341223414123", "1234341221434321"])
    assert scores.solved.tolist() == [True, False]


def test_every_function_minds_the_rules():
    given = {"rules": KILLER}
    assert gridlint.violations(WRONG, **given)[0] == (
        "killercage",
        ((0, 1), (0, 2)),
        "the cage at r1c2 sums to 5, not 4",
    )
    assert gridlint.conflicts(WRONG, **given) == []
    assert gridlint.conflict_mask([WRONG], **given).sum() == 5
    assert gridlint.count_solutions([EMPTY], **given).tolist() == [1]
    assert "".join(map(str, gridlint.solve([EMPTY], **given).solutions.ravel())) == SOLVED
    assert gridlint.score([EMPTY] * 2, [SOLVED, SWAPPED], **given).conflict.tolist() == [
        False,
        True,
    ]
    assert gridlint.reward(EMPTY, SWAPPED, **given)[0] == pytest.approx((2 / 3) ** 4)
    assert gridlint.canonical([EMPTY], rules=[]) == [EMPTY]
    with pytest.raises(ValueError, match="no variant rules"):
        gridlint.canonical([EMPTY], **given)
    with pytest.warns(UserWarning, match="only exact repeats"):
        assert gridlint.audit([EMPTY], [SWAPPED], **given).wrong_solutions.tolist() == [True]


def test_puzzles_carry_their_own_rules_and_sizes():
    assert gridlint.count_solutions([KILLER, THERMOMETERS, ARROW]).tolist() == [1, 1, 2]
    scores = gridlint.score([KILLER, KILLER, puzzle()], [SOLVED, SWAPPED, "1234341221434321"])
    assert scores.verdict.tolist() == ["solved", "conflict", "solved"]
    assert gridlint.merge_summaries([scores.summary()])["rules"] == ["killercage"]
    answers = np.array([list(map(int, SWAPPED))])
    assert gridlint.score([KILLER], answers).conflict.tolist() == [True]
    with pytest.warns(UserWarning, match="only exact repeats"):
        found = gridlint.audit([KILLER, KILLER], [SOLVED, SWAPPED])
    assert found.wrong_solutions.tolist() == found.duplicates.tolist() == [False, True]
    with pytest.raises(ValueError, match="board 1 is malformed: 16 cells"):
        gridlint.solve([KILLER, ARROW])
    with pytest.raises(ValueError, match="no variant rules"):
        gridlint.canonical([KILLER])


def test_rules_are_not_dropped_for_a_puzzle_that_has_its_own():
    assert gridlint.is_valid(ARROW, rules=ARROW)
    for given in {"rules": ARROW}, {"box": (1, 4)}:
        with pytest.raises(ValueError, match="rules of its own"):
            gridlint.is_valid(THERMOMETERS, **given)


def test_a_puzzle_keeps_its_regions_through_a_table():
    jigsaw = puzzle()
    jigsaw["grid"][1][0]["region"], jigsaw["grid"][0][2]["region"] = 1, 0
    column = pa.array([jigsaw, puzzle()])
    wanted = gridlint.count_solutions([jigsaw, puzzle()], limit=1000).tolist()
    assert wanted[1] == 288 > wanted[0]
    for table in column, column.to_pandas(), pl.from_arrow(column):
        assert gridlint.count_solutions(table, limit=1000).tolist() == wanted


def test_entries_are_checked_but_are_no_clues():
    saved = puzzle(even=[{"cell": "R1C1"}])
    saved["grid"][0][0]["value"] = 1
    assert not gridlint.is_valid(saved)
    assert gridlint.solve(saved).status.tolist() == ["ambiguous"]


def test_what_is_not_checked_is_refused():
    odd = puzzle(slowthermometer=[{}])
    for call in lambda: gridlint.is_valid(odd), lambda: gridlint.is_valid("." * 16, rules=odd):
        with pytest.raises(ValueError, match='"slowthermometer"; ignore_rules'):
            call()
    assert gridlint.check([odd, puzzle()], errors="mask").tolist() == [None, True]
    scores = gridlint.score([odd], [""], ignore_rules=["slowthermometer"])
    assert scores.summary()["ignored_rules"] == ["slowthermometer"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rules": "anti-queen"}, "no puzzle of f-puzzles"),
        ({"rules": KILLER[:200]}, "cut short"),
        ({"rules": [KILLER, ARROW]}, "one puzzle"),
        ({"rules": KILLER, "box": (3, 2)}, "its own box"),
        ({"rules": ARROW}, "36 cells"),
    ],
)
def test_bad_rules_name_their_cause(given, cause):
    with pytest.raises(ValueError, match=cause):
        gridlint.is_valid(SOLVED, **given)
