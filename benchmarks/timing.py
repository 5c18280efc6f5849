"""Times gridlint and a peer in turns, so that a noisy moment hits both."""

import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 21
Run = Callable[[], object]


def heading(title: str) -> None:
    print(f"\n| {title} | ms | Peer | ms | Time | |")
    print("| --- | ---: | --- | ---: | ---: | --- |")


def quartiles(*runs: Run, rounds: int = ROUNDS) -> list[list[float]]:
    """Those of each run's time, in milliseconds."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(rounds):
        for run, taken in zip(runs, times, strict=True):
            start = time.perf_counter()
            run()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.quantiles(taken, n=4) for taken in times]


def spread(times: list[float]) -> str:
    low, median, high = (f"{ms:.{0 if times[1] >= 100 else 1}f}" for ms in times)
    return f"{median} ({low} to {high})"


def race(
    name: str, own: Run, peer_name: str, peer: Run, share: float = 1, rounds: int = ROUNDS
) -> None:
    """Prints a row, with our time as a multiple of the peer's for this `share` of its work."""
    ours, theirs = quartiles(own, peer, rounds=rounds)
    ratio = ours[1] / (share * theirs[1])
    multiple = f"{ratio:.3f}×" if ratio < 0.1 else f"{ratio:.2f}×"
    bar = "█" * min(30, max(1, round(2 * ratio)))
    print(
        f"| {name} | {spread(ours)} | {peer_name} | {spread(theirs)} | {multiple} | {bar} |",
        flush=True,
    )


def peak_bytes(command: list[str], folder: Path | None = None) -> int:
    """By GNU time, since a child of this process would be charged with its memory too."""
    timed, nowhere = ["time", "--format", "%M", *command], subprocess.DEVNULL
    run = subprocess.run(timed, cwd=folder, stdout=nowhere, stderr=subprocess.PIPE, check=False)
    return 1024 * int(run.stderr.split()[-1])
