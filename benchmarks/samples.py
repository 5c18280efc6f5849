"""Writes the files of the benchmarks, shaped like public data sets, and what each must come to.

usage: samples.py GRIDLINT FOLDER
"""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import replies
from boards import MILLION, Boards, classic, of_size

SOURCES = ["puzzles0_kaggle", "01_file1", "puzzles4_forum_hardest_1905", "puzzles2_17_clue", "web"]
COLUMNS = ["source", "question", "answer", "rating"]
SHARDS = 1000
TAGS = ["easy", "hard", "daily", "archive", "sparse", "weekend", "tricky", "minimal", "expert"]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: The boards and the valid boards of each file.
        self.totals: dict[str, tuple[int, int]] = {}

    def add(self, name: str, boards: int, valid: int) -> Path:
        self.totals[name] = boards, valid
        return self.path / name

    def add_lines(self, name: str, boards: Boards, times: int, ending: str = "\n") -> None:
        path = self.add(name, times * len(boards.values), times * boards.count_valid())
        write(path, [ending.join(boards.texts()) + ending] * times)


def write(path: Path, parts: Iterable[str]) -> None:
    with path.open("w", newline="") as file:
        file.writelines(parts)


def spaced_grid(text: str, size: int) -> str:
    return "".join(" ".join(text[at : at + size]) + "\n" for at in range(0, len(text), size))


def add_puzzles(folder: Folder, puzzles: Boards) -> None:
    texts, valid = puzzles.texts(), puzzles.count_valid()
    folder.add_lines("lines.txt", puzzles, 10)
    folder.totals["lines.txt --diagonal"] = 10 * MILLION, 10 * puzzles.count_valid(diagonal=True)
    folder.add_lines("crlf.txt", puzzles, 10, "\r\n")
    np.save(folder.add("uint8.npy", 10 * MILLION, 10 * valid), np.tile(puzzles.values, (10, 1)))
    wide = puzzles.values.astype(np.int64)
    np.save(folder.add("int64.npy", MILLION, valid), wide)
    lists = pa.ListArray.from_arrays(np.arange(0, wide.size + 1, 81, dtype=np.int32), wide.ravel())
    path = folder.add("lists.parquet", MILLION, valid)
    pq.write_table(pa.table({"puzzle": lists}), path, row_group_size=MILLION // 8)

    matrices = enumerate(puzzles.values.reshape(-1, 9, 9))
    records = (json.dumps({"id": at, "board": rows.tolist()}) + "\n" for at, rows in matrices)
    write(folder.add("matrices.jsonl", MILLION, valid), records)
    write(folder.add("grids.txt", MILLION, valid), (spaced_grid(text, 9) + "\n" for text in texts))
    titled = (f"Grid {at}\n{spaced_grid(text, 9)}" for at, text in enumerate(texts))
    write(folder.add("titled.txt", MILLION, valid), titled)
    (shards := folder.add("shards", MILLION, valid)).mkdir(exist_ok=True)
    for shard in range(SHARDS):
        write(shards / f"{shard:04}.txt", (text + "\n" for text in texts[shard::SHARDS]))


def varied(records: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Each with a few tags, and some with a key more."""
    dice = Random(0)
    for record in records:
        more = {key: dice.randrange(99) for key in dice.sample(TAGS, dice.randrange(2))}
        yield json.dumps({**record, "tags": dice.sample(TAGS, dice.randrange(4)), **more}) + "\n"


def add_pairs(folder: Folder, puzzles: Boards, solutions: Boards) -> None:
    totals = 2 * MILLION, puzzles.count_valid() + solutions.count_valid()
    random = np.random.default_rng(0)
    sources = random.choice(SOURCES, MILLION).tolist()
    ratings = random.geometric(0.05, MILLION).tolist()
    questions, answers = puzzles.texts(), solutions.texts()
    rows = list(zip(sources, questions, answers, ratings, strict=True))
    for name, is_quoted in ("ragged.csv", False), ("quoted.csv", True):
        with folder.add(name, *totals).open("w", newline="") as file:
            writer = csv.writer(
                file, quoting=csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL, lineterminator="\n"
            )
            writer.writerows([COLUMNS, *rows])
    noted = (f"{row[0]} #{at},{row[1]},{row[2]},{row[3]}\n" for at, row in enumerate(rows))
    write(folder.add("notes.csv", *totals), [",".join(COLUMNS) + "\n", *noted])
    keeps_givens = ((puzzles.values == 0) | (puzzles.values == solutions.values)).all(axis=1)
    folder.totals["solved"] = MILLION, Boards(solutions.values[keeps_givens]).count_valid()

    records = [
        {"id": at, "source": source, "puzzle": puzzle, "solution": solution}
        for at, (source, puzzle, solution, _) in enumerate(rows)
    ]
    write(folder.add("records.jsonl", *totals), (json.dumps(record) + "\n" for record in records))
    write(folder.add("varied.jsonl", *totals), varied(records))
    write(folder.add("document.json", *totals), [json.dumps(records, indent=2)])
    posed = (
        json.dumps({"id": f"p{at}", "puzzle": text}) + "\n" for at, text in enumerate(questions)
    )
    write(folder.add("posed.jsonl", MILLION, puzzles.count_valid()), posed)
    said = [json.dumps({"id": f"p{at}", "answer": text}) + "\n" for at, text in enumerate(answers)]
    for name, lines in (
        ("answered.jsonl", said),
        ("shuffled.jsonl", Random(0).sample(said, MILLION)),
    ):
        write(folder.add(name, MILLION, solutions.count_valid()), lines)
    table = pa.table({"puzzle": questions, "solution": answers})
    pq.write_table(table, folder.add("strings.parquet", *totals), row_group_size=MILLION // 8)
    pq.write_table(table, folder.add("one-group.parquet", *totals), row_group_size=MILLION)


def add_replies(folder: Folder, puzzles: Boards, solutions: Boards) -> None:
    """Each of the solutions must solve its puzzle."""
    made = list(replies.records(puzzles.texts(), solutions.texts()))
    path = folder.add("replies.jsonl", len(made), sum(commits for _, commits in made))
    write(path, (json.dumps(record) + "\n" for record, _ in made))


def add_small_files(folder: Folder, boards: Boards) -> None:
    """Each is as long as can be while all of it is used to work out its format."""
    size = boards.box[0] * boards.box[1]
    layouts: dict[str, Callable[[str], str]] = {
        "lines": lambda text: text,
        "grids": lambda text: spaced_grid(text, size),
        "CSV": lambda text: f"web,{text},12",
    }
    for name, layout in layouts.items():
        first = Boards(boards.values[: 60_000 // (len(layout("." * size**2)) + 1)], boards.box)
        path = folder.add(f"small-{size}-{name}", len(first.values), first.count_valid())
        write(path, (layout(text) + "\n" for text in first.texts()))


def main(gridlint: str, folder: Folder) -> None:
    puzzles = classic(gridlint, "mixed")
    add_puzzles(folder, puzzles)
    solutions = classic(gridlint, "complete")
    posed = solutions.values * (puzzles.values != 0)
    right = np.flatnonzero(solutions.are_valid())[: MILLION // 10]
    add_replies(folder, Boards(posed[right]), Boards(solutions.values[right]))
    # Two puzzles in five have a digit twice in a row.
    random = np.random.default_rng(1)
    spoiled = np.flatnonzero(random.random(MILLION) < 0.4)
    cells = random.integers(81, size=len(spoiled))
    for places in cells, cells - cells % 9 + (cells + random.integers(1, 9, len(cells))) % 9:
        posed[spoiled, places] = solutions.values[spoiled, cells]
    add_pairs(folder, Boards(posed), solutions)
    for box, count in ((2, 2), MILLION), ((2, 3), MILLION // 2), ((4, 4), MILLION // 10):
        boards, size = of_size(box, count), box[0] * box[1]
        folder.add_lines(f"{size}x{size}.txt", boards, 5)
        add_small_files(folder, boards)
    (folder.path / "totals.json").write_text(json.dumps(folder.totals))


if __name__ == "__main__":
    main(sys.argv[1], Folder(Path(sys.argv[2])))
