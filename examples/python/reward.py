"""A reward function for TRL's trainers, which pass texts or chats, and other columns by name."""

import gridlint

Text = str | list[dict[str, str]]


def sudoku_reward(prompts: list[Text], completions: list[Text], **_: object) -> list[float]:
    """Pass it as ``GRPOTrainer(reward_funcs=sudoku_reward, ...)``."""
    return [float(value) for value in gridlint.reward(prompts, completions)]


if __name__ == "__main__":
    puzzle = "2..4 .4.. 4.3. ...1"
    attempts = {
        "solved": "2314 1423 4132 3241",
        "half done": "2314 1423 4.3. ...1",
        "mostly wrong": "2134 3412 4332 3241",
        "an echo": puzzle,
    }
    for name, attempt in attempts.items():
        prompt: Text = [{"role": "user", "content": f"Solve {puzzle}"}]
        completion: Text = [{"role": "assistant", "content": f"<answer>{attempt}</answer>"}]
        print(f"{name}: {sudoku_reward([prompt], [completion])[0]:.2f}")
