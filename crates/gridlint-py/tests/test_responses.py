"""What APIs return, and how a run of it adds up."""

import json
from pathlib import Path

import gridlint
import numpy as np
import pytest

PUZZLE, SOLUTION = "2..4.4..4.3....1", "2314142341323241"
# The command is tested on the same file.
CASES = Path(__file__).parents[2] / "gridlint-cli/tests/score/responses.jsonl"


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES.read_text().splitlines()])
def test_each_shape_of_response_gives_its_answers(case):
    for answer in case["response"], {"custom_id": "p", "response": case["response"]}:
        scores = gridlint.score([PUZZLE], [answer])
        assert " ".join(scores.verdict) == case["verdicts"]
        assert scores.summary()["failed"] == case["name"].startswith("a failure")


def test_reasoning_that_the_prompt_opened_earns_nothing():
    prefill = [{"role": "user", "content": PUZZLE}, {"role": "assistant", "content": "<think>"}]
    replies = [SOLUTION, f"Perhaps {SOLUTION}, but", f"Hm.</think>{SOLUTION}"]
    for prompt in f"{PUZZLE}<|im_start|>assistant\n<think>\n", prefill:
        assert gridlint.reward([prompt] * 3, replies).tolist() == [0, 0, 1]


def test_a_response_may_hold_the_prompt_that_opened_its_reasoning():
    response = {"prompt": f"{PUZZLE}assistant\n<think>\n", "outputs": [{"text": SOLUTION}]}
    closed = {**response, "prompt": PUZZLE}
    assert gridlint.reward([PUZZLE] * 2, [response, closed]).tolist() == [0, 1]


def test_the_last_message_of_a_chat_that_names_a_rule_is_not_checked_as_classic():
    chat = [{"role": "user", "content": "A killer."}, {"role": "assistant", "content": SOLUTION}]
    with pytest.raises(ValueError, match="board 0 is undecided"):
        gridlint.check([chat])
    assert gridlint.check([chat], ignore_rules=["prompt"]).tolist() == [True]


def test_repeats_of_a_puzzle_are_its_samples(solved):
    puzzles = np.stack([np.where(np.arange(81) == at % 3, 0, solved.ravel()) for at in range(12)])
    answers = np.where(np.arange(12)[:, None] % 3 == 0, solved.ravel(), puzzles)
    texts = ["".join(map(str, puzzle)) for puzzle in puzzles]
    for posed in puzzles, texts:
        summary = gridlint.score(posed, answers).summary()
        assert (summary["samples"], summary["echoes"]) == ([(4, 0, 2), (4, 4, 1)], 8)


def test_shards_merge_to_the_whole_with_missing_puzzles_and_blank_accuracy():
    puzzles = {"a": PUZZLE, "b": "1200340000000000", "c": "0200340000000000"}
    stored = {"a": SOLUTION, "b": "1234341221434321", "c": "1234341221434321"}
    answers = {"a": [SOLUTION, ""], "b": ["1234341243212143", puzzles["b"]]}

    def summary(ids):
        own = {key: answers[key] for key in ids if key in answers}
        return gridlint.score({key: puzzles[key] for key in ids}, own, stored).summary()

    whole = summary("abc")
    assert whole["pass_at"] == pytest.approx({"1": 1 / 3, "2": 2 / 3})
    assert 0 < whole["blank_accuracy"] < 1
    assert gridlint.merge_summaries([summary("a"), summary("bc")]) == whole


def test_a_puzzle_with_the_solution_of_a_training_puzzle_is_a_leak(solved):
    test, train = (np.where(np.arange(81) < blanks, 0, solved.ravel()) for blanks in (5, 3))
    found = gridlint.audit([test], against=[train])
    assert (found.solution_leaks.tolist(), found.leaked_from.tolist()) == ([True], [0])
