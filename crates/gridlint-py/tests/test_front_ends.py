"""The package gives what the command does. `gridlint/full` is tested on the same table."""

import json
from pathlib import Path

import gridlint
import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
TABLE = (ROOT / "crates/gridlint-run/tests/front_ends.jsonl").read_text().splitlines()
FLAGS = {"rules": "variant", "ignore_rules": "ignore-rule"}
KINDS = "invalid unsolvable ambiguous wrong_solutions duplicates equivalents leaks solution_leaks"


def flags(settings):
    for name, value in settings.items():
        flag = "--" + FLAGS.get(name, name.replace("_", "-"))
        if name == "box":
            yield "--box={}x{}".format(*value)
        elif isinstance(value, list):
            yield from (f"{flag}={own}" for own in value)
        else:
            yield flag if value is True else f"{flag}={value}"


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("row", TABLE)
def test_findings_and_totals_are_those_of_the_command(row, command):
    job, inputs, settings = json.loads(row).values()
    paths = [ROOT / name for name in inputs]
    named = [paths[0], "--against", paths[1]] if job == "audit" and paths[1:] else paths

    def printed(*more):
        output = command(job, *named, *flags(settings), "--output", "json", *more).stdout
        return [json.loads(line) for line in output.splitlines()]

    if job == "check":
        wanted = [{"valid": True, "invalid": False}.get(one["status"]) for one in printed()]
        assert wanted
        assert gridlint.check(paths, errors="mask", **settings).tolist() == wanted
    elif job == "solve":
        found, wanted = gridlint.solve(paths, errors="mask", **settings), printed()
        assert found.status.filled().tolist() == [one["status"] for one in wanted]
        texts = ["".join(map(str, one.ravel())) for one in found.solutions.filled()]
        assert [text if int(text) else None for text in texts] == [o["solution"] for o in wanted]
    elif job == "rate":
        ratings = gridlint.rate(paths, errors="mask", **settings).filled(np.nan)
        assert [None if np.isnan(own) else own for own in ratings] == [
            o["rating"] for o in printed()
        ]
    elif job == "score":
        groups = settings.get("group_by")
        groups = tuple(groups) if isinstance(groups, list) else groups
        keywords = {name: value for name, value in settings.items() if name != "group_by"}
        scores, wanted = gridlint.score(*paths, groups=groups, **keywords), printed("--mistakes")
        assert [as_json(scores.summary())] == printed("--summary")
        for name in {"verdict", "id", "group", "exact_match", "reward"} & wanted[0].keys():
            assert list(scores.to_dict()[name]) == [one[name] for one in wanted]
        cells = [own and [f"r{r + 1}c{c + 1}" for r, c in own] for own in scores.mistakes]
        assert cells == [one["mistakes"] for one in wanted]
    else:
        found = gridlint.audit(paths[0], against=paths[1:] or None, **settings)
        assert [as_json(found.summary())] == printed("--summary")
        lines = [json.loads(one)["line"] for one in puzzles_in(paths[0], command)]
        for kind in KINDS.split():
            wanted = [one["line"] for one in printed() if one["kind"] == kind]
            assert np.array(lines)[getattr(found, kind)].tolist() == wanted


def puzzles_in(path, command):
    field = ["--field", "puzzle"] if path.suffix == ".csv" else []
    return command("check", path, *field, "--output", "json").stdout.splitlines()
