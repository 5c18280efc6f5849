import doctest
import os
import signal
import threading

import gridlint
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

CLASHING = "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = [CLASHING[at : at + 9] for at in range(0, 81, 9)]
NUMBERS = [[int(cell.replace(".", "0")) for cell in row] for row in ROWS]


def clashing_cells(boards):
    """The answer by brute force, with nothing from gridlint."""
    row, column = np.divmod(np.arange(81), 9)
    same = [part[:, None] == part for part in (row, column, row // 3 * 3 + column // 3)]
    peers = np.any(same, axis=0) & ~np.eye(81, dtype=bool)
    boards = boards.astype(np.uint8)
    return ((boards[:, :, None] == boards[:, None, :]) & peers).any(2) & (boards != 0)


def as_strings(boards):
    return ["".join(map(str, board)) for board in boards.tolist()]


class Tensor:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize(
    "board",
    [
        CLASHING,
        CLASHING.encode(),
        "\n".join(" ".join(row) for row in ROWS),
        ROWS,
        list(CLASHING),
        [list(row) for row in ROWS],
        [[cell.strip(".") for cell in row] for row in ROWS],
        NUMBERS,
        [[cell or None for cell in row] for row in NUMBERS],
        np.array(NUMBERS),
        np.array(NUMBERS).ravel(),
        np.array([list(row) for row in ROWS]),
    ],
)
def test_every_form_of_a_board(board):
    assert gridlint.is_valid(board) is False
    assert gridlint.check([board, board]).tolist() == [False, False]
    assert gridlint.conflicts(board) == [
        ("box", 0, 8, ((0, 0), (2, 2))),
        ("column", 0, 8, ((0, 0), (3, 0))),
    ]


@pytest.mark.parametrize(
    "convert",
    [
        *[
            lambda b, t=t: b.astype(t)
            for t in ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4", ">u2"]
        ],
        lambda b: b.reshape(-1, 9, 9),
        lambda b: b.reshape(-1, 9, 9).transpose(0, 2, 1),
        np.asfortranarray,
        lambda b: np.repeat(b, 2, axis=1)[:, ::2],
        lambda b: np.frombuffer(b"\0" + b.tobytes(), b.dtype, offset=1).reshape(-1, 81),
        lambda b: b.tolist(),
        Tensor,
        pd.DataFrame,
        as_strings,
        lambda b: iter(as_strings(b)),
        lambda b: np.array(as_strings(b), "S81"),
        lambda b: pd.Series(as_strings(b)),
        lambda b: pa.chunked_array([as_strings(b)]),
        lambda b: pa.array(b.tolist()),
    ],
)
def test_every_form_of_a_batch(boards, convert):
    verdicts = gridlint.check(convert(boards))
    assert verdicts.dtype == bool
    assert np.array_equal(verdicts, ~clashing_cells(boards).any(1))


def test_the_mask_marks_each_clashing_cell(boards):
    assert np.array_equal(gridlint.conflict_mask(boards), clashing_cells(boards).reshape(-1, 9, 9))


@pytest.mark.parametrize("offset", [1, 2, -1])
def test_offsets(boards, offset):
    assert np.array_equal(gridlint.check(boards + offset, offset), gridlint.check(boards))


@pytest.mark.parametrize("value", [10, 257, -1, -255, 2**32 + 1])
def test_the_first_malformed_board_is_named(boards, value):
    boards[[9000, 19_000], 40] = value
    with pytest.raises(ValueError, match=f"board 9000 is malformed: r5c5 holds {value},"):
        gridlint.check(boards)


@pytest.mark.parametrize(
    ("boards", "error", "message"),
    [
        (np.zeros((2, 81)), TypeError, "integer cells, not float64"),
        (np.zeros((2, 81), bool), TypeError, "integer cells, not bool"),
        ([[0.5] * 80 + [None]], TypeError, "not float"),
        (np.zeros((2, 80), int), ValueError, r"shape \(N, 81\).*not \(2, 80\)"),
        (np.zeros((2, 9, 8), int), ValueError, "shape"),
        (np.zeros((2, 0), int), ValueError, "shape"),
        (np.zeros((2, 49), int), ValueError, "no boxes tile"),
        (np.ma.masked_equal(np.zeros((2, 81), int), 0), TypeError, "masked"),
        ([CLASHING, CLASHING[1:]], ValueError, "board 1 is malformed: 80 cells"),
        ([CLASHING, None], ValueError, "board 1 is malformed: nothing"),
        ([CLASHING, "\ud800"], ValueError, "board 1 is malformed"),
        ([NUMBERS, [NUMBERS[0][1:], NUMBERS[1] + [0], *NUMBERS[2:]]], ValueError, "row 1 has 8"),
        ([CLASHING, f"{CLASHING} {CLASHING}"], ValueError, "several boards"),
        ({CLASHING}, TypeError, "not a set"),
        (7, TypeError, "not int"),
        (np.array([int("123456789" * 9)] * 2, object), TypeError, "not int.*dtype=str"),
    ],
)
def test_errors_say_what_was_expected(boards, error, message):
    with pytest.raises(error, match=message):
        gridlint.check(boards)


def test_a_batch_is_not_one_board(boards):
    with pytest.raises(ValueError, match="expected a board"):
        gridlint.is_valid(boards)
    with pytest.raises(ValueError, match="several boards"):
        gridlint.is_valid([CLASHING, CLASHING])


def test_empty_batches():
    assert gridlint.check([]).shape == (0,)
    assert gridlint.conflict_mask(np.zeros((0, 16), int)).shape == (0, 4, 4)


def test_other_sizes_and_rules():
    tall = "142536 253614 361425 415263 526341 634152"
    assert not gridlint.is_valid(tall)
    assert gridlint.is_valid(tall, box=(3, 2))
    assert not gridlint.is_valid("1... .... .... ...1", diagonal=True)
    for regions in (
        "aaabcabbccdbcddd",
        "aaab cabb ccdb cddd",
        [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3],
    ):
        assert gridlint.conflicts("..1. .1.. .... ....", regions=regions)[0][:2] == ("region", 0)
    zeros = "00" + "." * 254
    assert not gridlint.is_valid(zeros)
    assert gridlint.is_valid(zeros, symbols="1-9A-G")
    assert gridlint.check(np.diag(np.arange(1, 17))).tolist() == [True]
    with pytest.raises(ValueError, match="expected 6×6 boards"):
        gridlint.check(np.zeros((1, 81), int), box=(2, 3))


@pytest.mark.parametrize("size", [4, 6, 16])
def test_batches_of_other_sizes_agree_with_single_boards(size):
    random = np.random.default_rng(size)
    boards = random.integers(1, size + 1, (500, size**2)) * (
        random.random((500, size**2)) < 1 / size
    )
    strings = ["".join(".123456789ABCDEFG"[value] for value in board) for board in boards]
    for diagonal in False, True:
        wanted = [not gridlint.conflicts(board, diagonal=diagonal) for board in boards]
        assert set(wanted) == {False, True}
        for batch in boards, strings, pa.array(strings):
            assert gridlint.check(batch, diagonal=diagonal).tolist() == wanted


def test_counting_solutions(solved):
    assert gridlint.count_solutions(["." * 16], limit=1000).tolist() == [288]
    assert gridlint.count_solutions([solved, NUMBERS, solved * 0]).tolist() == [1, 0, 2]
    assert gridlint.count_solutions(["." * 81], work_limit=3).tolist() == [-1]
    with pytest.raises(ValueError, match="limit"):
        gridlint.count_solutions([solved], limit=0)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("shape", [(10**4, 81), (1, 81), (3, 256), (1, 625)])
def test_another_thread_runs_and_can_interrupt_a_long_call(shape):
    # A background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    # Years of work on each board, unless the GIL is free and the signal is seen during its search.
    with pytest.raises(KeyboardInterrupt):
        gridlint.count_solutions(np.zeros(shape, np.uint8), limit=2**62, work_limit=2**62)


def test_the_docstrings_are_true():
    modules = "_audits", "_boards", "_scores", "_solutions", "_summaries"
    results = [doctest.testmod(getattr(gridlint, module)) for module in modules]
    assert all(result.attempted > 0 and result.failed == 0 for result in results)


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("axis", [1, -1])
def test_one_hot_arrays_and_logits_are_their_digits(boards, solved, shape, axis):
    boards = boards[:500].reshape(shape)
    valid = gridlint.check(boards).tolist()
    for first, kind in (1, bool), (1, np.float32), (0, np.uint8):
        one_hot = np.moveaxis(boards[..., None] == np.arange(first, 10), -1, axis).astype(kind)
        assert gridlint.check(one_hot, digit_axis=axis).tolist() == valid
        with pytest.raises((TypeError, ValueError), match="digit_axis"):
            gridlint.check(one_hot)
    noise = np.random.default_rng(1).random((500, 81, 11))
    logits = (solved.reshape(81, 1) + 1 == np.arange(11)) * 2 + noise - 5
    puzzles = np.where(boards == solved.reshape(shape), boards, 0) + 1
    logits = np.moveaxis(logits.reshape(*boards.shape, 11), -1, axis)
    assert gridlint.score(puzzles, logits, offset=1, digit_axis=axis).solved.all()


def test_a_cell_with_two_ones_or_a_nan_has_no_digit(solved):
    one_hot = np.tile(solved[..., None] == np.arange(1, 10), (3, 1, 1, 1)).astype(float)
    one_hot[1, 0, 0, 8], one_hot[2, 0, 0, 0] = 1, np.nan
    assert gridlint.check(one_hot, digit_axis=3, errors="mask").tolist() == [True, None, None]
    assert gridlint.is_valid(one_hot[0], digit_axis=2)


def test_candidates_and_clashes_heed_the_rules():
    board = "1... .... .... ...2"
    assert gridlint.candidates(board, (0, 1), rules="non-consecutive") == [3, 4]
    assert gridlint.clashes(board, (0, 1), 2, rules="non-consecutive") == [(0, 0)]
    for cell, digit in ((4, 0), 1), ((-1, 0), 1), ((0, 0), 5), ((0, 0), 0):
        with pytest.raises(ValueError, match="from"):
            gridlint.clashes(board, cell, digit)
