import copy
import json
import math
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import gridlint
import numpy as np
import pyarrow as pa
import pytest

ROOT = Path(__file__).parents[3]
PUZZLE, SOLUTION = "2..4.4..4.3....1", "2314142341323241"
AMBIGUOUS = "12..34.........."
CAGE = {"cells": ["R1C1", "R1C2"], "value": "6"}
KILLER = {"size": 4, "grid": [[{}] * 4] * 4, "killercage": [CAGE]}
RIGHT = [(at // 4 + 1, at % 4 + 1, int(SOLUTION[at])) for at in range(16) if PUZZLE[at] == "."]
CALL = {"function": {"name": "move", "arguments": '{"row": 1, "col": 2, "number": 3}'}}


class Message:
    def model_dump(self):
        return {"role": "assistant", "content": None, "tool_calls": [CALL]}


class Broken:
    def model_dump(self):
        raise RuntimeError("no")


def endless():
    own = []
    own.append(own)
    return own


@pytest.mark.parametrize(
    "turn",
    [
        (1, 2, 3),
        [1, 2, 3],
        np.array([1, 2, 3]),
        tuple(np.array([1, 2, 3])),
        {"row": 1, "column": 2, "digit": 3},
        "1 2 3",
        b"[123]",
        "<think>[4 4 4]</think>Not [1 2 1], so \\boxed{1 2 3}",
        "<answer>r1c2: 3</answer>",
        {"role": "assistant", "content": "[1 2 3]"},
        [{"role": "assistant", "content": "[1 2 3]"}],
        {"role": "assistant", "content": [{"type": "text", "text": "[1 2 3]"}]},
        {"choices": [{"message": {"role": "assistant", "content": "[1 2 3]"}}]},
        {"choices": [{"message": Message().model_dump()}]},
        CALL,
        Message(),
    ],
    ids=str,
)
def test_a_move_is_read_in_each_form(turn):
    assert gridlint.Game(PUZZLE).play(turn) == ((0, 1), 3, "right", 0.1, "3 in r1c2 is right.")


@pytest.mark.parametrize(
    ("turn", "verdict"),
    [
        *((own, "illegal") for own in [(0, 1, 1), (5, 1, 1), (-1, 2, 3), (1, 1, 2), (1, 2, 0)]),
        *((own, "illegal") for own in [(1, 2, 5), (1, 2, 259), (2**32 + 1, 2, 3), "r1c2=Z"]),
        *((own, "no_move") for own in [None, "", "Hmm.", 7, 1.5, (1, 2), {}, [], "\ud800"]),
        *((own, "no_move") for own in [object(), Broken(), endless(), "[" * 100_000]),
    ],
    ids=lambda own: ascii(own)[:20],
)
def test_a_bad_turn_raises_nothing_and_changes_nothing(turn, verdict):
    game = gridlint.Game(PUZZLE)
    move = game.play(turn)
    assert (move.verdict, move.reward, str(game)) == (verdict, 0, str(gridlint.Game(PUZZLE)))


def test_a_turn_of_several_moves_gives_the_worst_with_all_the_rewards():
    game = gridlint.Game(PUZZLE)
    move = game.play("<answer>r1c2: 3\nr1c3: 4\nr2c1: 1</answer>")
    assert [own.verdict for own in game.moves] == ["right", "conflict", "right"]
    assert (move.cell, move.verdict) == ((0, 2), "conflict")
    assert move.reward == pytest.approx(game.reward)
    assert move.message == " ".join(own.message for own in game.moves)


@pytest.mark.parametrize("puzzle", [PUZZLE, AMBIGUOUS, KILLER, "123..." + "." * 30], ids=str)
def test_the_rewards_depend_on_the_board_alone_and_are_1_only_if_it_is_solved(puzzle):
    dice, solved = random.Random(29), 0
    solution = gridlint.solve([puzzle]).solutions[0]
    size = len(solution)
    for _ in range(12):
        game, paid = gridlint.Game(puzzle), {}
        for _ in range(25 * size * size):
            row, column = dice.randrange(size), dice.randrange(size)
            digit = solution[row, column] if dice.random() < 0.95 else dice.randint(0, size + 1)
            game.play((row + 1, column + 1, digit))
            total = math.fsum(move.reward for move in game.moves)
            # So no way back to a board earns anything.
            assert total == pytest.approx(paid.setdefault(str(game), total))
            assert (total > 1 - 1e-9) == game.solved
            solved += game.solved
        assert total == pytest.approx(gridlint.reward([puzzle], [game.board])[0])
    assert solved


def test_a_message_names_no_digit_that_the_player_cannot_see():
    for row, column, digit in np.ndindex(4, 4, 4):
        move = gridlint.Game(PUZZLE).play((row + 1, column + 1, digit + 1))
        named = set(re.findall(r"\b\d\b", move.message))
        assert named <= {str(digit + 1), PUZZLE[4 * row + column]}, move.message


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
@pytest.mark.parametrize(
    ("puzzle", "options"),
    [(AMBIGUOUS, {}), (KILLER, {"origin": 0}), ("." * 16, {"diagonal": True, "origin": 0})],
)
def test_a_copy_plays_on_as_the_game_does_and_apart_from_it(twin, puzzle, options):
    dice = random.Random(1)
    turns = [[dice.randrange(5) for _ in range(3)] for _ in range(60)]
    game = gridlint.Game(puzzle, **options)
    game.play(turns[:20])
    other, before = twin(game), str(game)
    later = [other.play(turn) for turn in turns[20:]]
    assert (str(game), len(game.moves)) == (before, 20)
    assert [game.play(turn) for turn in turns[20:]] == later
    assert (other.moves, other.reward) == (game.moves, game.reward)


def test_a_game_from_0_speaks_from_0():
    move = gridlint.Game(PUZZLE, origin=0).play("[0 2 4]")
    assert move.cell == (0, 2)
    assert move.message == "4 in r0c2 clashes with the 4 in r0c3, in the same row."


def test_a_clue_is_a_rule_of_the_game():
    game = gridlint.Game(KILLER)
    verdicts = [game.play(turn).verdict for turn in ("r1c1=4", "r1c2=3", "r1c3=2")]
    assert verdicts == ["right", "conflict", "mistake"]
    assert "the cage at r1c1 sums to 7, not 6" in game.moves[1].message


def test_a_puzzle_that_cannot_be_played_is_refused():
    with pytest.raises(ValueError, match="no move can be judged"):
        gridlint.Game(f"Killer Sudoku: {AMBIGUOUS}")
    with pytest.raises(ValueError, match="cells"):
        gridlint.Game(PUZZLE[:-1])
    game = gridlint.Game(f"Killer Sudoku: {AMBIGUOUS}", "1234341221434321")
    assert [game.play(turn).verdict for turn in ("[1 3 4]", "[1 3 3]")] == ["mistake", "right"]


def test_score_plays_an_answer_that_is_moves():
    turns = [{"role": "assistant", "content": f"[{r} {c} {d}]"} for r, c, d in RIGHT]
    answers = [RIGHT, np.array(RIGHT), json.dumps(turns), [(1, 2, 1), *RIGHT[1:3]], SOLUTION]
    scores, game = gridlint.score([PUZZLE] * 5, answers), gridlint.Game(PUZZLE)
    assert scores.verdict.tolist() == ["solved"] * 3 + ["conflict", "solved"]
    assert scores.moves[:3] == [[game.play(move) for move in RIGHT]] * 3
    assert [move.verdict for move in scores.moves[3]] == ["mistake", "right", "right"]
    assert scores.moves[4] == []
    assert (scores.summary()["games"], scores.summary()["flawless"]) == (4, 3)


@pytest.mark.parametrize("column", [list, pa.array])
def test_a_chat_that_is_stored_as_text_is_the_same_game(column):
    chats = [json.loads(line)["messages"] for line in (ROOT / "examples/games/log.jsonl").open()]
    texts = column([json.dumps(chat) for chat in chats])
    assert gridlint.score(texts, texts).moves == gridlint.score(chats, chats).moves


def test_games_from_the_other_origin_are_refused_by_name():
    from_zero = [[(row - 1, column - 1, digit) for row, column, digit in RIGHT]]
    with pytest.raises(ValueError, match="origin=0"):
        gridlint.score([PUZZLE], from_zero)
    assert gridlint.reward([PUZZLE], from_zero, origin=0).tolist() == [1]


def test_the_totals_of_games_merge():
    chats = [json.loads(line) for line in (ROOT / "examples/games/log.jsonl").open()]

    def summary(part):
        chats = [own["messages"] for own in part]
        groups = [own["model"] for own in part], "size"
        return gridlint.score(chats, chats, groups=groups, reward=True).summary()

    puzzles = sorted({own["messages"][0]["content"] for own in chats})
    shards = [[o for o in chats if o["messages"][0]["content"] == p] for p in puzzles]
    merged, whole = gridlint.merge_summaries(map(summary, shards)), summary(chats)
    for own, wanted in zip([merged, *merged["groups"]], [whole, *whole["groups"]], strict=True):
        assert own.pop("mean_reward") == pytest.approx(wanted.pop("mean_reward"))
    assert merged == whole
    assert whole["games"] == 12


def test_the_example_environment_is_played_to_the_end(command):
    puzzles = command("generate", "--unique", "--box", "2x2", "--count", "20").stdout
    script = [sys.executable, ROOT / "examples/python/environment.py"]
    printed = subprocess.check_output(script, input=puzzles)
    assert printed == b"solved, with a total reward of 1.00\n"
