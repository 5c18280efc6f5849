"""Times the count to two solutions of each variant puzzle, beside OR-Tools' CP-SAT on one thread.

usage: variants.py QQWING_PUZZLES [JSONL...]

It makes killers from the first file. Each other has f-puzzles JSON on each line, or in `puzzle` there. Or it has the
`text` of ISS, with that solver's count of `solutions` and its time in `iss_ms`, which is then the peer.
"""

import itertools
import json
import math
import operator
import random
import statistics
import sys
import time
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gridlint
from ortools.sat.python import cp_model
from timing import ROUNDS, quartiles

Puzzle = dict[str, Any]

KILLERS = 40
PEER_SECONDS = 20
MOVES = {"antiknight": {1, 2}, "antiking": {1}}
NO_RULES = {"size", "grid", "title", "author", "ruleset", "disabledlogic", "truecandidatesoptions"}
DRAWINGS = {"line", "text", "cage", "circle", "rectangle"}


def killers(classic: list[str]) -> Iterator[Puzzle]:
    """Random cages of up to five cells with no givens, where those have one solution."""
    dice = random.Random(0)
    for grid in gridlint.solve(classic).solutions.tolist():
        free = {(r, c): grid[r][c] for r in range(9) for c in range(9)}
        cages = []
        while free:
            cage = {min(free): free.pop(min(free))}
            for _ in range(dice.randint(1, 4)):
                near = [a for a in free for b in cage if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
                if near := [cell for cell in near if free[cell] not in cage.values()]:
                    cell = dice.choice(near)
                    cage[cell] = free.pop(cell)
            names = [f"R{r + 1}C{c + 1}" for r, c in cage]
            cages.append({"cells": names, "value": str(sum(cage.values()))})
        puzzle = {"size": 9, "grid": [[{}] * 9] * 9, "killercage": cages}
        if gridlint.count_solutions(puzzle)[0] == 1:
            yield puzzle


def peer_model(puzzle: Puzzle) -> tuple[Any, list[Any]] | None:
    """The model and its cells, for a 9×9 puzzle with only the commonest rules."""
    if puzzle["size"] != 9:
        return None
    model, places = cp_model.CpModel(), list(itertools.product(range(9), repeat=2))
    cell = {f"R{r + 1}C{c + 1}": model.new_int_var(1, 9, "") for r, c in places}
    at, units = dict(zip(places, cell.values(), strict=True)), dict[object, list[Any]]()
    for r, c in places:
        own = puzzle["grid"][r][c]
        for unit in ("row", r), ("column", c), own.get("region", r // 3 * 3 + c // 3):
            units.setdefault(unit, []).append(at[r, c])
        if own.get("given"):
            model.add(at[r, c] == own["value"])
    for members in units.values():
        model.add_all_different(members)
    for key in puzzle.keys() - NO_RULES - DRAWINGS:
        if key in MOVES:
            for a, b in itertools.combinations(places, 2):
                if {abs(a[0] - b[0]), abs(a[1] - b[1])} == MOVES[key]:
                    model.add(at[a] != at[b])
        elif not isinstance(puzzle[key], list) or not all(
            isinstance(clue, dict) and add_clue(model, key, clue, cell) for clue in puzzle[key]
        ):
            return None
    return model, list(cell.values())


def add_clue(model: Any, key: str, clue: dict[str, Any], cell: dict[str, Any]) -> bool:
    """Says whether the peer's model knows the rule."""
    cells, value = [cell.get(name) for name in clue.get("cells", [])], clue.get("value")
    lines = [[cell[name] for name in line] for line in clue.get("lines", [])]
    if key == "killercage":
        model.add_all_different(cells)
        model.add(not value or cp_model.LinearExpr.sum(cells) == int(value))
    elif key == "arrow" and len(cells) == 1:
        for line in lines:
            model.add(sum(line[1:]) == cells[0])
    elif key == "thermometer":
        for low, high in itertools.chain(*map(itertools.pairwise, lines)):
            model.add(low < high)
    elif key == "palindrome":
        for line in lines:
            for first, last in zip(line, reversed(line), strict=True):
                model.add(first == last)
    else:
        return False
    return True


def peer_count(model: Any, cells: list[Any]) -> int | None:
    """It finds a solution, forbids it, and looks for another. None if it runs out of time."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PEER_SECONDS
    for count in range(2):
        status = solver.solve(model)
        if status in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
            return count if status == cp_model.INFEASIBLE else None
        model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
    return 2


def race(title: str, puzzles: dict[str, Puzzle]) -> None:
    print(f"\n| {title} | Solutions | ms | CP-SAT, ms |\n| --- | ---: | ---: | ---: |")
    times, speeds = [], []
    for name, puzzle in puzzles.items():
        own = partial(gridlint.count_solutions, json.dumps(puzzle))
        count, theirs = own()[0], "-"
        times.append(quartiles(own)[0][1])
        if modelled := peer_model(puzzle):
            start = time.perf_counter()
            other = peer_count(*modelled)
            taken = 1000 * (time.perf_counter() - start)
            if other not in (count, None):
                sys.exit(f"{name}: gridlint counts {count}, and the peer {other}")
            theirs = f"{'over ' if other is None else ''}{taken:.0f}"
            speeds.append(taken / times[-1])
        print(f"| {name} | {count} | {times[-1]:.2f} | {theirs} |", flush=True)
    print(
        f"\n{len(times)} puzzles: median {statistics.median(times):.2f} ms, slowest {max(times):.1f} ms"
    )
    if speeds:
        median = statistics.median(speeds)
        print(
            f"{len(speeds)} beside the peer: median {median:.0f}× as fast, least {min(speeds):.1f}×"
        )


def race_iss(title: str, records: list[dict[str, Any]]) -> None:
    print(f"\n| {title} | Solutions | ms | ISS, ms |\n| --- | ---: | ---: | ---: |")
    times, theirs = [], [record["iss_ms"] for record in records]
    for record in records:
        own = partial(gridlint.count_solutions, record["text"])
        count = own(errors="mask").tolist()[0]
        if count not in (record["solutions"], None):
            sys.exit(f"{record['name']}: gridlint counts {count}, and ISS {record['solutions']}")
        rounds = 3 if record["iss_ms"] > 100 else ROUNDS
        times.append(math.inf if count is None else quartiles(own, rounds=rounds)[0][1])
        print(f"| {record['name']} | {count} | {times[-1]:.2f} | {record['iss_ms']} |", flush=True)
    median, ahead = statistics.median(times), sum(map(operator.lt, times, theirs))
    print(
        f"\n{len(times)} puzzles: median {median:.2f} ms, {median / statistics.median(theirs):.2f}× "
        f"that of ISS; ahead on {ahead}; slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    made = itertools.islice(killers(Path(sys.argv[1]).read_text().split()), KILLERS)
    race("Random killers", {str(number): puzzle for number, puzzle in enumerate(made, 1)})
    for path in map(Path, sys.argv[2:]):
        records = list(map(json.loads, path.read_text().splitlines()))
        if timed := [record for record in records if "iss_ms" in record]:
            race_iss(path.name, timed)
        else:
            lines = enumerate(records, 1)
            race(path.name, {f"line {line}": one.get("puzzle", one) for line, one in lines})
