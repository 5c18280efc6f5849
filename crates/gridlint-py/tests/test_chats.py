import gridlint
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

EXAMPLE, WORKED = "2..4.4..4.3....1", "2314142341323241"
PUZZLE, SOLUTION = "1200340000000000", "1234341221434321"
REPLIES = [f"It is {SOLUTION}.", f"<think>{SOLUTION}</think>No idea.", WORKED]
VERDICTS = ["solved", "unreadable", "changed_given"]
PROMPT = [
    ("system", f"A puzzle looks like {EXAMPLE}"),
    ("user", f"Solve {EXAMPLE}"),
    ("assistant", WORKED),
    ("user", f"Now solve {PUZZLE}"),
]
MESSAGES = {
    "text": lambda role, text: {"role": role, "content": text},
    "blocks": lambda role, text: {"role": role, "content": [{"type": "text", "text": text}]},
    "sharegpt": lambda role, text: {
        "from": {"user": "human", "assistant": "gpt"}.get(role, role),
        "value": text,
    },
}
COLUMNS = {
    "list": list,
    "arrow": lambda rows: pa.chunked_array([rows]),
    "pandas": pd.Series,
    "pandas from arrow": lambda rows: pa.table({"a": rows}).to_pandas()["a"],
    "pandas on arrow": lambda rows: pa.table({"a": rows}).to_pandas(types_mapper=pd.ArrowDtype)[
        "a"
    ],
    "polars": pl.Series,
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("message", MESSAGES.values(), ids=MESSAGES)
def test_chats_in_any_column(column, message):
    def chats(turns):
        return column([[message(*turn) for turn in turns(reply)] for reply in REPLIES])

    def whole(reply):
        return [*PROMPT, ("assistant", reply), ("user", f"Thanks. Sure of {PUZZLE}?")]

    prompts, completions = chats(lambda _: PROMPT), chats(lambda reply: [("assistant", reply)])
    assert gridlint.score(prompts, completions).verdict.tolist() == VERDICTS
    assert gridlint.score(chats(whole), chats(whole)).verdict.tolist() == VERDICTS
    assert gridlint.reward(prompts, completions).tolist() == [1, 0, 0]
    # The only reply in these is to the example.
    assert gridlint.score(prompts, prompts).unreadable.all()


class Response:
    def __init__(self, *texts):
        self.choices = [{"message": {"role": "assistant", "content": text}} for text in texts]

    def model_dump(self):
        return {"id": "cmpl", "choices": self.choices}


@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        (Response(*REPLIES), VERDICTS),
        ({"body": Response(SOLUTION, None).model_dump()}, ["solved", "unreadable"]),
        ({"body": {"choices": [{"text": reply} for reply in REPLIES]}}, VERDICTS),
        ({"choices": [{"message": None}, *Response(SOLUTION).choices]}, ["unreadable", "solved"]),
        (REPLIES, VERDICTS),
        (np.array(REPLIES), VERDICTS),
        ([Response(SOLUTION), None, {"error": "late"}], ["solved", "unreadable", "unreadable"]),
        ([[{"role": "assistant", "content": reply}] for reply in REPLIES], VERDICTS),
        ([[int(cell) for cell in board] for board in (SOLUTION, WORKED)], VERDICTS[::2]),
        (["1234", "3412", "2143", "4321"], ["solved"]),
        (["1234", "3412", "2143"], ["unreadable"]),
        (
            [{"type": "thinking", "thinking": WORKED}, {"type": "text", "text": SOLUTION}],
            ["solved"],
        ),
        ([{"content": SOLUTION}], ["solved"]),
        ([{"role": "user", "content": SOLUTION}], ["unreadable"]),
        ([], ["unreadable"]),
    ],
)
def test_one_item_may_hold_several_answers(answer, verdicts):
    scores = gridlint.score([EXAMPLE, PUZZLE], [WORKED, answer])
    assert scores.verdict.tolist() == ["solved", *verdicts]
    assert scores.summary().get("puzzles") == (2 if len(verdicts) > 1 else None)


def test_answers_of_no_known_kind_get_a_warning():
    endless = {}
    endless["next"] = endless
    with pytest.warns(UserWarning, match="the first is a dict"):
        assert gridlint.score([PUZZLE] * 2, [{"output": SOLUTION}, endless]).unreadable.all()
