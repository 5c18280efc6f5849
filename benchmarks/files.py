"""The command on the files that `samples.py` wrote, beside tools that only read them.

usage: files.py GRIDLINT FOLDER [PATTERN]    only the files whose names match
"""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import polars
from timing import Run, heading, peak_bytes, quartiles, race, spread

GRIDLINT, FOLDER = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])
PATTERN = sys.argv[3] if sys.argv[3:] else ""
TOTALS = json.loads((FOLDER / "totals.json").read_text())
SCORE = ["score", "ragged.csv", "--puzzle-field", "question", "--answer-field", "answer"]
REPLIES = ["score", "replies.jsonl", "--puzzle-field", "puzzle", "--answer-field", "reply"]

BESIDE_WC = {
    "lines.txt": "Bare lines, 10M",
    "crlf.txt": "CRLF lines, 10M",
    "ragged.csv": "CSV of `source,question,answer,rating`",
    "quoted.csv": "The same, every field quoted",
    "records.jsonl": "JSON Lines with `id`, `source`, `puzzle`, `solution`",
    "matrices.jsonl": "JSON Lines with `id` and a 9×9 matrix",
    "grids.txt": "Spaced grids with a blank line between",
    "document.json": "One indented JSON array of objects",
    "uint8.npy": "`uint8` `.npy`, 10M",
    "int64.npy": "`int64` `.npy`",
}
BESIDE_POLARS = {
    "strings.parquet": "Parquet, two string columns",
    "one-group.parquet": "The same in one row group",
    "lists.parquet": "Parquet, a list of 81 `int64`",
}
#: Each with the plain file that it differs from.
BESIDE_PLAIN = {
    "notes.csv": ("The CSV, with a `#` note in each row", "ragged.csv"),
    "varied.jsonl": ("The JSON Lines, with varying tags and keys", "records.jsonl"),
    "titled.txt": ("The grids, with a title each", "grids.txt"),
}
BESIDE_CLASSIC = {
    "4x4.txt": "4×4 lines, 5M",
    "6x6.txt": "6×6 lines, 2.5M",
    "16x16.txt": "16×16 lines, 0.5M",
    "lines.txt --diagonal": "`--diagonal`, 10M",
}


def output(*arguments: str) -> bytes:
    command = [GRIDLINT, *arguments]
    return subprocess.run(command, cwd=FOLDER, capture_output=True, check=False).stdout


def quietly(*command: str) -> Run:
    nowhere = subprocess.DEVNULL
    return partial(subprocess.run, command, cwd=FOLDER, stdout=nowhere, stderr=nowhere)


def require(name: str, found: Sequence[int]) -> None:
    if list(found) != TOTALS[name]:
        sys.exit(f"{name}: expected the totals {TOTALS[name]}, but got {found}")


def checker(name: str) -> Run:
    """Runs `gridlint check`, once that is known to give the right totals."""
    totals = json.loads(output("check", *name.split(), "--output", "json", "--summary"))
    require(name, [totals["valid"] + totals["invalid"], totals["valid"]])
    return quietly(GRIDLINT, "check", *name.split())


def chosen(rows: dict[str, str]) -> list[tuple[str, str]]:
    return [(name, title) for name, title in rows.items() if re.search(PATTERN, name)]


def race_formats() -> None:
    kernel = json.loads(output("check", "--output", "json", "--summary", "." * 81))["kernel"]
    heading(f"`gridlint check`, `{kernel}` kernel")
    for name, title in chosen(BESIDE_WC):
        race(title, checker(name), "`wc -l`", quietly("wc", "-l", name))
    for name, title in chosen(BESIDE_POLARS):
        race(title, checker(name), "polars", partial(polars.read_parquet, FOLDER / name))
    for name, title in chosen({"shards": "A folder of 1,000 files of lines"}):
        shards = (str(path) for path in (FOLDER / name).iterdir())
        race(title, checker(name), "`wc -l`", quietly("wc", "-l", *shards))
    for name, title in chosen({"lines.txt": "Bare lines from a pipe, 10M"}):
        script = f'cat {name} | "$@"'
        own, peer = ([GRIDLINT, "check"], ["wc", "-l"])
        race(
            title,
            quietly("sh", "-c", script, "", *own),
            "`wc -l`",
            quietly("sh", "-c", script, "", *peer),
        )


def race_irregular_files() -> None:
    heading("Irregular files")
    for name, (title, plain) in BESIDE_PLAIN.items():
        if re.search(PATTERN, name):
            race(title, checker(name), "without", checker(plain))


def race_commands() -> None:
    heading("On the CSV")
    count_lines = quietly("wc", "-l", "ragged.csv")
    for form, valid in ("bool", b"true\n"), ("json", b'"status":"valid"'):
        arguments = ["check", "ragged.csv", "--output", form]
        printed = output(*arguments)
        require("ragged.csv", [printed.count(b"\n"), printed.count(valid)])
        race(f"`check --output {form}`", quietly(GRIDLINT, *arguments), "`wc -l`", count_lines)
    scores = json.loads(output(*SCORE, "--output", "json", "--summary"))
    require("solved", [scores["answers"], scores["solved"]])
    race("`score`", quietly(GRIDLINT, *SCORE), "`wc -l`", count_lines)


def race_replies() -> None:
    heading("On 100,000 replies of 2 KB")
    scores = json.loads(output(*REPLIES, "--output", "json", "--summary"))
    require("replies.jsonl", [scores["answers"], scores["solved"]])
    race("`score`", quietly(GRIDLINT, *REPLIES), "`wc -l`", quietly("wc", "-l", "replies.jsonl"))


def race_pairing() -> None:
    heading("`score` on 1M puzzles with ids")
    in_order = ["score", "posed.jsonl", "answered.jsonl", "--in-order"]
    shuffled = ["score", "posed.jsonl", "shuffled.jsonl"]
    for title, arguments in ("By id, in step", in_order[:-1]), ("By id, shuffled", shuffled):
        scores = json.loads(output(*arguments, "--output", "json", "--summary"))
        require("solved", [scores["answers"], scores["solved"]])
        race(title, quietly(GRIDLINT, *arguments), "in order", quietly(GRIDLINT, *in_order))


def race_rules() -> None:
    heading("Other rules, time a byte")
    classic = FOLDER / "lines.txt"
    for name, title in chosen(BESIDE_CLASSIC):
        share = (FOLDER / name.split()[0]).stat().st_size / classic.stat().st_size
        race(title, checker(name), "bare lines", checker(classic.name), share)


def time_small_inputs() -> None:
    print("\n| From start to exit | ms |\n| --- | ---: |")
    runs = {"One board": quietly(GRIDLINT, "check", "." * 81)}
    for size in 4, 6, 16:
        for layout in "lines", "grids", "CSV":
            runs[f"60 KB of {size}×{size} {layout}"] = checker(f"small-{size}-{layout}")
    for title, times in zip(runs, quartiles(*runs.values()), strict=True):
        print(f"| {title} | {spread(times)} |")


def measure_memory() -> None:
    print("\n| Peak memory | MB |\n| --- | ---: |")
    tables = {
        "The most of any text or `.npy` file above": [["check", name] for name in BESIDE_WC],
        "The CSV with `--output json`": [["check", "ragged.csv", "--output", "json"]],
        "The CSV with `score`": [SCORE],
        "The replies with `score`": [REPLIES],
        "1M puzzles, paired by id with shuffled answers": [
            ["score", "posed.jsonl", "shuffled.jsonl"]
        ],
        "1M groups": [["score", "records.jsonl", "--answer-field", "solution", "--group-by", "id"]],
        "The folder": [["check", "shards"]],
    } | {title: [["check", name]] for name, title in BESIDE_POLARS.items()}
    for title, commands in tables.items():
        peak = max(peak_bytes([GRIDLINT, *arguments], FOLDER) for arguments in commands)
        print(f"| {title} | {peak / 1e6:.0f} |")


if __name__ == "__main__":
    race_formats()
    race_irregular_files()
    if re.search(PATTERN, "ragged.csv"):
        race_commands()
    if re.search(PATTERN, "replies.jsonl"):
        race_replies()
    if re.search(PATTERN, "shuffled.jsonl"):
        race_pairing()
    race_rules()
    if re.search(PATTERN, "small"):
        time_small_inputs()
    if not PATTERN:
        measure_memory()
