"""Games: a move in Python beside a check of a board, and logs of them in the command.

usage: games.py GRIDLINT FOLDER
"""

import copy
import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gridlint
from timing import ROUNDS, heading, peak_bytes, race

GRIDLINT, FOLDER = sys.argv[1], Path(sys.argv[2])
Triple = tuple[int, int, int]
FORMS: dict[str, Callable[[Triple], object]] = {
    "`(5, 3, 7)`": lambda move: move,
    '`"[5 3 7]"`': lambda move: "[{} {} {}]".format(*move),
    "A sentence": lambda move: "That is the only digit that is left, so [{} {} {}].".format(*move),
}


def make_games(count: int) -> dict[str, list[Triple]]:
    """Moves that solve each of so many puzzles. One in five comes after a wrong try."""
    command = [GRIDLINT, "generate", "--unique", "--count", str(count)]
    puzzles = subprocess.check_output(command, text=True).split()
    games: dict[str, list[Triple]] = {puzzle: [] for puzzle in puzzles}
    for puzzle, solution in zip(puzzles, gridlint.solve(puzzles).solutions, strict=True):
        for at, digit in enumerate(solution.ravel().tolist()):
            tries = [digit % 9 + 1, digit] if at % 5 == 0 else [digit]
            games[puzzle] += [(at // 9 + 1, at % 9 + 1, own) for own in tries if puzzle[at] == "."]
    return games


def play(rounds: list[list[gridlint.Game]], turns: list[list[object]]) -> None:
    for game, own in zip(rounds.pop(), turns, strict=True):
        for turn in own:
            game.play(turn)
        if not game.solved:
            sys.exit("a game is not solved")


def check(boards: list[str]) -> None:
    for board in boards:
        gridlint.is_valid(board)


def race_moves(games: dict[str, list[Triple]]) -> None:
    boards = [puzzle for puzzle, moves in games.items() for _ in moves]
    heading(f"`Game.play`, {len(boards):,} moves")
    new = [gridlint.Game(puzzle) for puzzle in games]
    for title, form in FORMS.items():
        rounds = [[copy.copy(game) for game in new] for _ in range(ROUNDS)]
        turns = [[form(move) for move in moves] for moves in games.values()]
        race(title, partial(play, rounds, turns), "`is_valid`", partial(check, boards))


def chat(puzzle: str, moves: list[Triple]) -> list[dict[str, object]]:
    """The user shows the board before each turn."""
    cells, messages = list(puzzle), list[dict[str, object]]()
    for move in moves:
        messages.append({"role": "user", "content": f"The board is {''.join(cells)}"})
        messages.append({"role": "assistant", "content": FORMS["A sentence"](move)})
        cells[9 * move[0] + move[1] - 10] = str(move[2])
    return messages


def race_logs(games: dict[str, list[Triple]]) -> None:
    lists: list[object] = [{"puzzle": puzzle, "moves": moves} for puzzle, moves in games.items()]
    chats: list[object] = [{"messages": chat(puzzle, moves)} for puzzle, moves in games.items()]
    logs = [("lists", lists, 100_000), ("lists", lists, 1_000_000), ("chats", chats, 20_000)]
    heading("`score` on games")
    peaks, path = {}, FOLDER / "games.jsonl"
    quietly = partial(subprocess.run, capture_output=True, check=True)
    for kind, records, count in logs:
        text = "".join(json.dumps(record) + "\n" for record in records)
        with path.open("w") as file:
            file.writelines([text] * (count // len(games)))
        score = [GRIDLINT, "score", str(path), "--output", "json", "--summary"]
        if json.loads(quietly(score).stdout)["solved"] != count:
            sys.exit(f"some of the {kind} are not solved")
        title, count_lines = f"{count:,} {kind}", partial(quietly, ["wc", "-l", path])
        race(title, partial(quietly, score), "`wc -l`", count_lines, rounds=3)
        peaks[title] = peak_bytes(score)
    print("\n| Peak memory | MB |\n| --- | ---: |")
    for title, peak in peaks.items():
        print(f"| {title} | {peak / 1e6:.0f} |")


if __name__ == "__main__":
    made = make_games(200)
    race_moves(made)
    race_logs(made)
