"""`gridlint check` on large cached files, beside tools that only read them."""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from timing import heading, race

GRIDLINT = shlex.quote(sys.argv[1])
#: Each file is a million different boards, over and over.
MILLION = 1_000_000


def output(command: str) -> bytes:
    return subprocess.run(command, shell=True, stdout=subprocess.PIPE, check=False).stdout


def quietly(command: str) -> Callable[[], object]:
    return lambda: subprocess.run(command, shell=True, stdout=subprocess.DEVNULL, check=False)


def count_valid(boards: NDArray[np.uint8]) -> int:
    """By sorting each unit, with nothing from gridlint."""
    rows = boards.reshape(-1, 9, 9)
    boxes = rows.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    units = np.sort(np.concatenate([rows, rows.swapaxes(1, 2), boxes], axis=1), axis=2)
    repeats = (units[..., 1:] == units[..., :-1]) & (units[..., 1:] != 0)
    return int((~repeats.any(axis=(1, 2))).sum())


def write(path: Path, header: bytes, lines: Iterable[bytes], times: int) -> Path:
    block = b"".join(lines)
    with path.open("wb") as file:
        file.writelines([header] + [block] * times)
    return path


def checker(path: Path, boards: int, valid: int) -> Callable[[], object]:
    """Runs `gridlint check` on the file, once it is known to give the right totals."""
    totals = json.loads(output(f"{GRIDLINT} check {path} --output json --summary"))
    if (totals["boards"], totals["valid"], totals["malformed"]) != (boards, valid, 0):
        sys.exit(f"{path.name}: expected {valid} of {boards} to be valid, but got {totals}")
    return quietly(f"{GRIDLINT} check {path}")


def parse_json(path: Path) -> None:
    with path.open() as lines:
        for line in lines:
            json.loads(line)


def time_one_board(board: bytes) -> None:
    times = []
    for _ in range(101):
        start = time.perf_counter()
        subprocess.run([sys.argv[1], "check", board], stdout=subprocess.DEVNULL, check=False)
        times.append(1000 * (time.perf_counter() - start))
    low, median, high = statistics.quantiles(times, n=4)
    print(f"\nOne board, from start to exit: {median:.1f} ms ({low:.1f} to {high:.1f}).")


def main(folder: Path) -> None:
    puzzles = output(f"{GRIDLINT} generate --count {MILLION}").split()
    solutions = output(f"{GRIDLINT} generate --count {MILLION} --kind complete").split()
    values = np.frombuffer(b"".join(puzzles).replace(b".", b"0"), np.uint8).reshape(-1, 81) - 48
    valid = count_valid(values)
    kernel = json.loads(output(f"{GRIDLINT} check --output json --summary {'.' * 81}"))["kernel"]
    is_wide = kernel == "avx512"
    heading(f"`gridlint check`, `{kernel}` kernel")

    lines = write(folder / "lines.txt", b"", (board + b"\n" for board in puzzles), 10)
    plain = checker(lines, 10 * MILLION, 10 * valid)
    race("10M lines", plain, "`wc -l`", quietly(f"wc -l {lines}"), 0.8 if is_wide else 1.6)
    piped, counted = (quietly(f"cat {lines} | {tool}") for tool in (f"{GRIDLINT} check", "wc -l"))
    race("10M lines from a pipe", piped, "`wc -l`", counted, 1.5)
    bools = quietly(f"{GRIDLINT} check {lines} --output bool")
    race("10M lines, `--output bool`", bools, "plain", plain, 1.5)
    np.save(array := folder / "boards.npy", np.tile(values, (10, 1)))
    race("10M boards, `uint8` `.npy`", checker(array, 10 * MILLION, 10 * valid), "lines", plain, 1)
    array.unlink()

    pairs = list(zip(puzzles, solutions, strict=True))
    ragged = (
        b"%d,%s,%s,%d,%.1f\n" % (index, *pair, 81 - pair[0].count(b"."), index % 111 / 10)
        for index, pair in enumerate(pairs)
    )
    tables = [
        ("10M CRLF lines", b"", (board + b"\r\n" for board in puzzles), 10, 1.5),
        (
            "5M rows of `puzzle,solution`",
            b"puzzle,solution\n",
            (b"%s,%s\n" % p for p in pairs),
            5,
            2,
        ),
        ("5M rows of unequal length", b"id,puzzle,solution,clues,difficulty\n", ragged, 5, 4),
    ]
    for name, header, rows, times, target in tables:
        path = write(folder / "table", header, rows, times)
        check = checker(path, 10 * MILLION, times * valid + (10 - times) * MILLION)
        race(name, check, "`wc -l`", quietly(f"wc -l {path}"), target)

    records = output(f"{GRIDLINT} generate --count {MILLION} --output json")
    path = write(folder / "boards.jsonl", b"", [records], 1)
    check = checker(path, MILLION, valid)
    race("1M lines of JSON", check, "`json.loads`", lambda: parse_json(path), 0.1)
    time_one_board(puzzles[0])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
