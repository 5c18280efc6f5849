import gridlint
import pandas as pd
import pytest

SOLUTION = "2314142341323241"
PUZZLES = [SOLUTION[:at] + ".." + SOLUTION[at + 2 :] for at in range(10)]
#: The old model solves two of the puzzles, and the new one nine.
TABLE = pd.DataFrame(
    {
        "model": model,
        "level": "easy" if at < 5 else "hard",
        "puzzle": puzzle,
        "reply": SOLUTION if at < solved else "I give up.",
    }
    for model, solved in [("old", 2), ("new", 9)]
    for at, puzzle in enumerate(PUZZLES)
)


def test_columns_are_compared_as_the_fields_of_a_file_are(tmp_path):
    TABLE.to_csv(path := tmp_path / "run.csv", index=False)
    groups = TABLE.model, TABLE.level
    scores = gridlint.score(TABLE.puzzle, TABLE.reply, groups=groups, compare=TABLE.model)
    summary = scores.summary()
    assert summary == gridlint.score(path, groups=("model", "level"), compare="model").summary()
    (own,) = summary["comparisons"]
    assert own.pop("interval")[0] == pytest.approx(0.338, abs=1e-3)
    assert own == {"a": "new", "b": "old", "puzzles": 10, "difference": 0.7, "wins": 7, "losses": 0}
    assert [(own["value"], own["solved"]) for own in summary["groups"]] == [
        (["new", "easy"], 5),
        (["new", "hard"], 4),
        (["old", "easy"], 2),
        (["old", "hard"], 0),
    ]


def test_the_mean_reward_is_that_of_the_rewards():
    replies = [SOLUTION, "", "r1c3=1"]
    scores = gridlint.score(PUZZLES[:3], replies, groups=["a", "b", "b"], reward=True)
    assert list(scores.to_dict()["reward"]) == scores.reward.tolist() == [1, 0, 0.5]
    summary = scores.summary()
    assert [own["mean_reward"] for own in [summary, *summary["groups"]]] == [0.5, 1, 0.25]
    assert "mean_reward" not in gridlint.score(PUZZLES[:3], replies).summary()


def test_comparisons_are_not_merged():
    summary = gridlint.score(TABLE.puzzle, TABLE.reply, compare=TABLE.model).summary()
    with pytest.raises(ValueError, match='"comparisons" cannot be merged'):
        gridlint.merge_summaries([summary, summary])
