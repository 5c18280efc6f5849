"""Times gridlint and a peer in turns, so that a noisy moment hits both."""

import statistics
import time
from collections.abc import Callable

ROUNDS = 11


def heading(title: str) -> None:
    print(f"\n| {title} | ms | Peer | ms | Time | Target | |")
    print("| --- | ---: | --- | ---: | ---: | --- | --- |")


def race(
    name: str,
    own: Callable[[], object],
    peer_name: str,
    peer: Callable[[], object],
    target: float,
) -> None:
    """Prints a row: medians with their quartiles, and our time as a multiple of the peer's."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(ROUNDS):
        for run, taken in zip((own, peer), times, strict=True):
            start = time.perf_counter()
            run()
            taken.append(1000 * (time.perf_counter() - start))
    ours, theirs = (statistics.quantiles(taken, n=4) for taken in times)
    shown = [
        f"{median:.3g} ({low:.3g} to {high:.3g})"
        if median < 100
        else f"{median:.0f} ({low:.0f} to {high:.0f})"
        for low, median, high in (ours, theirs)
    ]
    ratio = ours[1] / theirs[1]
    verdict = f"{target:.2g}×" + ("" if ratio <= target else ", **missed**")
    bar = "█" * max(1, round(8 * ratio))
    multiple = f"{ratio:.3f}×" if ratio < 0.1 else f"{ratio:.2f}×"
    row = [name, shown[0], peer_name, shown[1], multiple, verdict, bar]
    print(f"| {' | '.join(row)} |", flush=True)
