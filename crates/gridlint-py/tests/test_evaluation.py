import json
import pickle
from itertools import combinations

import gridlint
import numpy as np
import pandas as pd
import polars as pl
import pytest

PUZZLES = ["2..4.4..4.3....1", "12..34..........", "23.4.4..4.3....1", "12..341........."]
SOLUTIONS = ["2314142341323241", "1234341221434321"] * 2
LEVELS = ["easy", "easy", "hard", "hard"]
LISTS = [[SOLUTIONS[at]] * right + ["no"] * (4 - right) for at, right in enumerate([4, 2, 1, 0])]
#: Each answer's puzzle and text, out of order.
IDS, ANSWERS = zip(*((at // 4, LISTS[at // 4][at % 4]) for at in np.arange(16) * 7 % 16))


def by_rows(rows=range(16), **keywords):
    ids = [IDS[row] for row in rows]
    puzzles, levels = [PUZZLES[at] for at in ids], [LEVELS[at] for at in ids]
    return gridlint.score(
        puzzles, [ANSWERS[row] for row in rows], ids=ids, groups=levels, **keywords
    )


def test_pass_at_k_is_the_share_of_draws_with_a_solution():
    summary = by_rows().summary()
    for k in 1, 2, 4:
        draws = [set(draw) != {"no"} for answers in LISTS for draw in combinations(answers, k)]
        assert summary["pass_at"][str(k)] == pytest.approx(np.mean(draws))
    groups = [(group["value"], group["solved"], group["puzzles"]) for group in summary["groups"]]
    assert groups == [("easy", 6, 2), ("hard", 1, 2)]


def test_samples_come_to_the_same_however_they_are_given():
    wanted = by_rows().summary()
    assert gridlint.score(PUZZLES, LISTS, groups=pl.Series(LEVELS)).summary() == wanted
    cells = [[list(map(int, a.replace("no", "9" * 16))) for a in answers] for answers in LISTS]
    grids = np.array(cells).reshape(4, 4, 4, 4)
    assert gridlint.score(PUZZLES, grids, groups=np.array(LEVELS)).summary() == wanted

    puzzles, levels = dict(enumerate(PUZZLES)), dict(enumerate(LEVELS))
    for answers, ids in (
        (ANSWERS, pd.Series(IDS).astype(str)),
        (dict(reversed(list(enumerate(LISTS)))), None),
    ):
        joined = gridlint.score(puzzles, answers, ids=ids, groups=levels).summary()
        assert [part.pop("missing") for part in (joined, *joined["groups"])] == [0, 0, 0]
        assert joined == wanted


def test_a_puzzle_with_no_answer_is_only_in_the_summary():
    puzzles, solutions = dict(zip("abcd", PUZZLES)), dict(zip("dcba", SOLUTIONS[::-1]))
    scores = gridlint.score(puzzles, [SOLUTIONS[1]], solutions, ids=["d"], groups="clues")
    assert repr(scores) == "<Scores: 1 of 4 solved, 3 missing>"
    assert pl.DataFrame(scores.to_dict()).rows() == [("d", 5, "solved", True, 0, 0, True, False)]
    assert [(g["value"], g["missing"]) for g in scores.summary()["groups"]] == [
        (4, 1),
        (5, 0),
        (6, 1),
        (7, 1),
    ]
    assert scores.mistakes == [[]]


@pytest.mark.parametrize(
    ("puzzles", "keywords", "message"),
    [
        (PUZZLES, {"ids": ["a", "b", "b", "c"]}, "puzzle 2 differs from puzzle 1, but has the"),
        (PUZZLES, {"ids": [1, 2, None, 3]}, "^puzzle 2 has no id$"),
        (PUZZLES, {"ids": [1, 2]}, "4 answers but 2 ids"),
        (PUZZLES, {"groups": [1]}, "4 answers but 1 groups"),
        (PUZZLES, {"groups": "level"}, "a value for each answer"),
        (PUZZLES, {"groups": {1: 2}}, "there are no ids"),
        (PUZZLES, {"errors": "ignore"}, '"raise" or "mask"'),
        ({1: PUZZLES[0]}, {"ids": [1, 1, 7, 1]}, 'answer 2: no puzzle has the id "7"'),
    ],
)
def test_what_cannot_be_paired(puzzles, keywords, message):
    with pytest.raises(ValueError, match=message):
        gridlint.score(puzzles, SOLUTIONS, **keywords)


def test_sizes_may_be_mixed(solved):
    nine = "".join(map(str, solved.ravel()))
    puzzles = [PUZZLES[0], f"Solve ...{nine[3:]}", f"{nine[:70]}{'0' * 11}"]
    scores = gridlint.score(puzzles, [f"So {SOLUTIONS[0]}", solved, SOLUTIONS[0]], groups="size")
    assert scores.verdict.tolist() == ["solved", "solved", "unreadable"]
    assert scores.to_dict()["group"] == [4, 9, 9]


def test_shards_merge_to_the_whole():
    shards = [[row for row in range(16) if IDS[row] in ids] for ids in ([3], [0, 2], [], [1])]
    summaries = [json.loads(json.dumps(by_rows(rows).summary())) for rows in shards]
    assert gridlint.merge_summaries(summaries) == by_rows().summary()
    with pytest.raises(ValueError, match="some have none"):
        gridlint.merge_summaries([summaries[0], gridlint.score(PUZZLES, LISTS).summary()])
    plain = [gridlint.score(PUZZLES[part], LISTS[0][part]) for part in np.s_[:1, 1:, :]]
    assert gridlint.merge_summaries(s.summary() for s in plain[:2]) == plain[2].summary()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_table_has_a_row_an_answer(frame):
    scores = gridlint.score([PUZZLES[0], "bad"], [LISTS[2][:2], "no"], errors="mask")
    table = frame(scores.to_dict())
    assert list(table["row"]) == [0, 0, 1]
    assert list(table["verdict"]) == ["solved", "unreadable", "malformed"]
    assert list(table["solved"]) == [True, False, None]
    assert (scores.summary()["answers"], scores.summary()["malformed"]) == (2, 1)


def test_mistakes():
    answers = ["21.4.4..4.3.3..1", "1243342143122133", "no", SOLUTIONS[1]]
    scores = pickle.loads(pickle.dumps(gridlint.score(PUZZLES, answers)))
    assert scores.mistakes == [[(0, 1)], [(3, 3)], None, []]
    assert gridlint.score(PUZZLES, answers, work_limit=1).mistakes[1] is None


def test_mistakes_are_not_those_of_a_reused_buffer(solved):
    answer = solved.copy()
    scores = gridlint.score(solved * (solved > 4), answer)
    answer[0, 0] = 2
    with pytest.raises(RuntimeError, match="changed since"):
        scores.mistakes  # noqa: B018
