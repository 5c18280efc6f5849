"""An environment with Gymnasium's methods, whose observations and actions are text.

usage: gridlint generate --unique --box 2x2 --count 20 | python environment.py
"""

import random
import sys

import gridlint


class SudokuEnv:
    def __init__(self, puzzles: list[str], most_turns: int = 100) -> None:
        self.puzzles, self.most_turns, self.random = puzzles, most_turns, random.Random()

    def reset(self, *, seed: int | None = None) -> tuple[str, dict[str, str]]:
        if seed is not None:
            self.random.seed(seed)
        self.game, self.turns = gridlint.Game(self.random.choice(self.puzzles)), 0
        return f"Solve this Sudoku. Write each move as [row column digit].\n{self.game}", {}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, str]]:
        move = self.game.play(action)
        self.turns += 1
        is_cut_off = self.turns >= self.most_turns and not self.game.solved
        observation = f"{move.message}\n{self.game}"
        return observation, move.reward, self.game.solved, is_cut_off, {"verdict": move.verdict}


def guess(observation: str, last: tuple[int, int, int]) -> tuple[int, int, int]:
    """Stands in for a model. It tries each digit in a blank, until it is told that one is right."""
    message, *rows = observation.splitlines()
    if last[2] and not message.endswith("is right."):
        return last[0], last[1], last[2] + 1
    row = next(number for number, cells in enumerate(rows) if "." in cells)
    return row + 1, rows[row].split().index(".") + 1, 1


if __name__ == "__main__":
    env = SudokuEnv(sys.stdin.read().split())
    observation, _ = env.reset(seed=0)
    move, total, is_over = (0, 0, 0), 0.0, False
    while not is_over:
        move = guess(observation, move)
        observation, reward, solved, is_cut_off, _ = env.step("I play [{} {} {}].".format(*move))
        total, is_over = total + reward, solved or is_cut_off
    print(f"{'solved' if solved else 'cut off'}, with a total reward of {total:.2f}")
