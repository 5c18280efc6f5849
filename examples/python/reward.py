"""A reward function over text completions, in the form that TRL's GRPO trainer calls."""

import json
from pathlib import Path

import gridlint
import numpy as np


def reward(prompts: list[str], completions: list[str], **_: object) -> list[float]:
    """1 for any right solution, less for each fault, and -1 for no board at all."""
    scores = gridlint.score(prompts, completions)
    faults = scores.conflict_count + scores.changed_count
    partial = np.maximum(-0.1 * faults, -0.9)
    rewards = np.select([scores.solved, scores.unreadable], [1.0, -1.0], partial)
    return [round(float(value), 1) for value in rewards]


lines = (Path(__file__).parent.parent / "answers.jsonl").read_text().splitlines()
records = [json.loads(line) for line in lines]
print(reward([r["prompt"] for r in records], [r["reply"] for r in records]))
