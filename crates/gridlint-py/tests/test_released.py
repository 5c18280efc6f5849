"""The names that programs may rely on. Add to them, and never change one."""

import inspect

import gridlint
import pytest

RULES = {"box": None, "diagonal": False, "regions": None, "symbols": None}
NEEDED = inspect.Parameter.empty


@pytest.mark.parametrize(
    ("name", "positional", "keywords"),
    [
        ("is_valid", {"board": NEEDED, "offset": 0}, RULES),
        ("conflicts", {"board": NEEDED, "offset": 0}, RULES),
        ("check", {"boards": NEEDED, "offset": 0}, RULES),
        ("conflict_mask", {"boards": NEEDED, "offset": 0}, RULES),
        (
            "count_solutions",
            {"boards": NEEDED, "limit": 2},
            {"work_limit": None, "offset": 0, **RULES},
        ),
        ("score", {"puzzles": NEEDED, "answers": NEEDED, "solutions": None, "offset": 0}, RULES),
    ],
)
def test_functions_keep_their_arguments(name, positional, keywords):
    signature = inspect.signature(getattr(gridlint, name))
    assert name in gridlint.__all__
    assert list(signature.parameters)[: len(positional)] == list(positional)
    # A call that gives only the released arguments still binds.
    signature.bind(*positional, **keywords)
    for argument, default in (positional | keywords).items():
        assert signature.parameters[argument].default == default


def test_results_keep_their_attributes_and_types():
    assert {"Conflict", "Scores", "Summary", "__version__"} <= set(gridlint.__all__)
    assert gridlint.Conflict._fields == ("unit", "index", "digit", "cells")
    scores = gridlint.score("12..34..........", "1234341221434321", "1234341221434321")
    flags = "solved incomplete conflict changed_given unreadable exact_match wrong_solution"
    kinds = {"conflict_count": "int16", "changed_count": "int16"}
    for name, kind in (dict.fromkeys(flags.split(), "bool") | kinds).items():
        assert getattr(scores, name).dtype == kind
    assert (scores.verdict.tolist(), len(scores)) == (["solved"], 1)

    counts = "answers unreadable changed_given conflict incomplete solved exact_matches"
    types = dict.fromkeys([*counts.split(), "solved_but_different", "wrong_solutions"], int)
    types |= {"solved_rate": float, "solved_interval": tuple, "blank_accuracy": float}
    assert {key: type(scores.summary()[key]) for key in types} == types
    assert set(types) <= set(gridlint.Summary.__annotations__)
