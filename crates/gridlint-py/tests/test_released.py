"""The names that programs may rely on. Add to them, and never change one."""

import inspect

import gridlint
import pytest

RULES = {
    "box": None,
    "diagonal": False,
    "regions": None,
    "symbols": None,
    "rules": None,
    "ignore_rules": (),
}
BATCH = {"errors": "raise", **RULES}
SEARCH = {"work_limit": None, **BATCH}
NEEDED = inspect.Parameter.empty

PUZZLE, SOLUTION = "2..4.4..4.3....1", "2314142341323241"
AMBIGUOUS, ONE_SOLUTION = "12..34..........", "1234341221434321"
KILLER = {
    "size": 4,
    "grid": [[{}] * 4] * 4,
    "killercage": [{"cells": ["R1C1", "R1C2"], "value": "6"}],
    "fogofwar": ["R1C1"],
}
VARIANT = {"rules": KILLER, "ignore_rules": "fogofwar"}
RULE_NAMES = {"rules": ["killercage"], "ignored_rules": ["fogofwar"]}


def assert_has(summary, released, kind):
    """Each released key is declared, and has its value and its type. There may be more."""
    assert set(released) <= set(kind.__annotations__)
    for key, value in released.items():
        assert (key, summary[key], type(summary[key])) == (key, value, type(value))


def typed(array):
    return array.dtype.name, array.tolist()


def test_the_package_keeps_its_names():
    classes = "Audit AuditSummary Conflict Scores Solutions Summary Violation"
    for name in ["__version__", *classes.split()]:
        assert name in gridlint.__all__
        assert hasattr(gridlint, name)


@pytest.mark.parametrize(
    ("name", "positional", "keywords"),
    [
        ("is_valid", {"board": NEEDED, "offset": 0}, RULES),
        ("conflicts", {"board": NEEDED, "offset": 0}, RULES),
        ("violations", {"board": NEEDED, "offset": 0}, RULES),
        ("check", {"boards": NEEDED, "offset": 0}, BATCH),
        ("conflict_mask", {"boards": NEEDED, "offset": 0}, BATCH),
        ("canonical", {"boards": NEEDED, "offset": 0}, BATCH),
        ("solve", {"boards": NEEDED, "offset": 0}, SEARCH),
        ("count_solutions", {"boards": NEEDED, "limit": 2}, {"offset": 0, **SEARCH}),
        (
            "score",
            {"puzzles": NEEDED, "answers": None, "solutions": None, "offset": 0},
            {"ids": None, "groups": None, **SEARCH},
        ),
        ("reward", {"puzzles": NEEDED, "answers": NEEDED, "offset": 0}, BATCH),
        ("audit", {"puzzles": NEEDED, "solutions": None, "against": None, "offset": 0}, SEARCH),
        ("merge_summaries", {"summaries": NEEDED}, {}),
    ],
)
def test_functions_keep_their_arguments(name, positional, keywords):
    signature = inspect.signature(getattr(gridlint, name))
    assert name in gridlint.__all__
    assert list(signature.parameters)[: len(positional)] == list(positional)
    # A call that gives only the released arguments still binds, by place or by name.
    signature.bind(*positional, **keywords)
    signature.bind(**positional, **keywords)
    for argument, default in (positional | keywords).items():
        assert signature.parameters[argument].default == default


def test_results_keep_their_attributes_and_types():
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


def test_violations_keep_their_fields():
    assert gridlint.Violation._fields == ("rule", "cells", "message")
    [(rule, cells, message)] = gridlint.violations("43..............", **VARIANT)
    assert (rule, cells, type(message)) == ("killercage", ((0, 0), (0, 1)), str)


def test_batches_keep_their_types():
    assert typed(gridlint.check([PUZZLE])) == ("bool", [True])
    assert typed(gridlint.conflict_mask([PUZZLE])) == ("bool", [[[False] * 4] * 4])
    assert typed(gridlint.count_solutions([PUZZLE, AMBIGUOUS])) == ("int64", [1, 2])
    assert typed(gridlint.reward([PUZZLE] * 2, [SOLUTION, ""])) == ("float64", [1.0, 0.0])
    assert gridlint.canonical([PUZZLE]) == ["...1.12..3..4.1."]
    assert gridlint.check([PUZZLE, "12.."], errors="mask").tolist() == [True, None]
    with pytest.raises(ValueError):
        gridlint.check([PUZZLE, "12.."])


def test_solutions_keep_their_attributes():
    found = gridlint.solve([PUZZLE, AMBIGUOUS, "11.............."])
    assert isinstance(found, gridlint.Solutions)
    assert (found.status.tolist(), len(found)) == (["unique", "ambiguous", "unsolvable"], 3)
    assert (found.solutions.dtype, found.solutions.shape) == ("uint8", (3, 4, 4))
    assert found.solutions[0].ravel().tolist() == [int(digit) for digit in SOLUTION]
    assert gridlint.solve([AMBIGUOUS], work_limit=1).status.tolist() == ["undecided"]


def test_samples_and_groups_keep_their_keys():
    puzzles = {"a": PUZZLE, "b": AMBIGUOUS}
    answers = [ONE_SOLUTION, "21.4.4..4.3.3..1", "", SOLUTION]
    scores = gridlint.score(puzzles, answers, ids=["b", "a", "b", "a"], groups="clues")
    assert scores.mistakes == [[], [(0, 1)], None, []]
    columns = scores.to_dict()
    assert (columns["id"], columns["group"]) == (["b", "a", "b", "a"], [4, 6, 4, 6])

    released = {"missing": 0, "puzzles": 2, "pass_at": {"1": 0.5, "2": 1.0}, "samples": [(2, 1, 2)]}
    for summary in scores.summary(), gridlint.merge_summaries([scores.summary()]):
        assert_has(summary, released, gridlint.Summary)
        assert "groups" in gridlint.Summary.__annotations__
        for group, value in zip(summary["groups"], [4, 6], strict=True):
            assert_has(group, {"value": value, "answers": 2, "solved": 1}, gridlint.Summary)


def test_scores_keep_their_columns():
    columns = gridlint.score([PUZZLE], [[SOLUTION, ""]], [SOLUTION]).to_dict()
    released = {
        "row": [0, 0],
        "verdict": ["solved", "unreadable"],
        "solved": [True, False],
        "conflict_count": [0, 0],
        "changed_count": [0, 0],
        "exact_match": [True, False],
        "wrong_solution": [False, False],
    }
    assert {name: list(columns[name]) for name in released} == released


def test_summaries_keep_the_keys_that_only_some_have():
    unanswered = gridlint.score({"a": PUZZLE, "b": AMBIGUOUS}, {"a": SOLUTION})
    assert_has(unanswered.summary(), {"missing": 1}, gridlint.Summary)
    masked = gridlint.score([PUZZLE, "12.."], [SOLUTION] * 2, errors="mask")
    assert_has(masked.summary(), {"answers": 1, "malformed": 1}, gridlint.Summary)
    variant = gridlint.score("2...............", SOLUTION, **VARIANT)
    assert_has(variant.summary(), RULE_NAMES, gridlint.Summary)
    with pytest.warns(UserWarning):
        found = gridlint.audit(["2..............."], **VARIANT)
    unknown = dict.fromkeys(["equivalents", "equivalent_leaks", "distinct_grids", "shared_grids"])
    assert_has(found.summary(), {"exact_only": 1, **unknown, **RULE_NAMES}, gridlint.AuditSummary)


def test_audits_keep_their_attributes_and_keys():
    puzzles = [PUZZLE, PUZZLE, "4..2..4..3.41...", AMBIGUOUS]
    solutions = [SOLUTION, SOLUTION, SOLUTION, ONE_SOLUTION]
    found = gridlint.audit(puzzles, solutions, against=[AMBIGUOUS])
    assert isinstance(found, gridlint.Audit)
    assert len(found) == 4
    assert typed(found.clean) == ("bool", [True, False, False, False])
    assert typed(found.same_as) == ("int64", [-1, 0, 0, -1])
    assert typed(found.leaked_from) == ("int64", [-1, -1, -1, 0])

    absent = dict.fromkeys(["malformed", "undecided", "invalid", "unsolvable", "equivalent_leaks"])
    places = {"duplicates": 1, "equivalents": 2, "wrong_solutions": 2, "ambiguous": 3, "leaks": 3}
    for kind, place in (absent | places).items():
        assert typed(getattr(found, kind)) == ("bool", [at == place for at in range(4)])

    released = dict.fromkeys(absent, 0) | dict.fromkeys(places, 1)
    released |= {"puzzles": 4, "solutions": 4, "against": 1, "exact_only": 0}
    released |= {"distinct_grids": 1, "shared_grids": 0, "clues": {"4": 1, "6": 3}}
    assert_has(found.summary(), released, gridlint.AuditSummary)
