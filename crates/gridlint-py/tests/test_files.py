"""Paths as inputs, and what the command keeps of the files that Python's libraries write."""

import json

import gridlint
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

PUZZLE, SOLUTION, CLASHING = "2..4.4..4.3....1", "2314142341323241", "11.............."


def written(path, text):
    path.write_text(text)
    return path


def test_read_gives_the_boards_their_lines_and_the_plan(tmp_path, boards):
    texts = ["".join(map(str, board)) for board in boards]
    pq.write_table(pa.table({"id": range(len(texts)), "puzzle": texts}), tmp_path / "a.parquet")
    file = gridlint.read(str(tmp_path / "a.parquet"))
    assert np.array_equal(file.boards, boards.reshape(-1, 9, 9))
    assert file.lines.tolist() == list(range(1, len(boards) + 1))
    assert file.plan["format"] == "parquet"
    assert file.plan["fields"] == [{"name": "id", "use": "id"}, {"name": "puzzle", "use": "puzzle"}]
    assert np.array_equal(gridlint.check(tmp_path), gridlint.check(boards))


def test_nothing_of_a_file_is_dropped_without_a_word(tmp_path):
    path = written(tmp_path / "a.txt", f"{PUZZLE}\n{PUZZLE[1:]}\n{CLASHING}\n")
    with pytest.raises(ValueError, match=r"a.txt:2: the board is malformed: 15 cells"):
        gridlint.check(path)
    assert gridlint.check(path, errors="mask").tolist() == [True, None, False]
    assert gridlint.read(path, errors="mask").lines.tolist() == [1, None, 3]
    with pytest.warns(UserWarning, match="comments") as told:
        gridlint.check(written(tmp_path / "b.txt", f"# {CLASHING}\n{PUZZLE}\n"))
    assert told[0].filename == __file__
    with pytest.raises(ValueError, match="truncated"):
        gridlint.check(written(tmp_path / "c.json", f'[\n"{PUZZLE}",\n"{PUZZLE}'), errors="mask")
    with pytest.raises(FileNotFoundError):
        gridlint.check(tmp_path / "gone")


def test_an_array_must_not_lose_the_rules_of_its_boards(tmp_path):
    path = written(tmp_path / "a.jsonl", json.dumps({"board": PUZZLE, "cages": [[1, 2]]}) + "\n")
    with pytest.raises(ValueError, match="rules of its own"):
        gridlint.read(path)
    assert len(gridlint.read(path, ignore_rules="cages")) == 1


def test_messages_name_keywords(tmp_path):
    path = written(tmp_path / "a.csv", f"a,b,c\n{PUZZLE},{PUZZLE},{SOLUTION}\n")
    with pytest.raises(ValueError, match="with puzzle_field; gridlint.read") as error:
        gridlint.score(path)
    assert "--" not in str(error.value)
    with pytest.raises(TypeError, match="no keyword 'errors'"):
        gridlint.is_valid(PUZZLE, errors="mask")


def test_files_and_lists_go_together(tmp_path):
    path = written(tmp_path / "a.csv", f"id,puzzle\nx,{PUZZLE}\ny,12..34..........\n")
    assert gridlint.score(path, [SOLUTION, ""]).solved.tolist() == [True, False]
    assert gridlint.score(path, ["", SOLUTION], ids=["y", "x"]).solved.tolist() == [False, True]
    assert gridlint.score(path, {"y": "", "x": SOLUTION}).solved.tolist() == [False, True]
    with pytest.raises(ValueError, match="give Path"):
        gridlint.check(str(path))
    answers = written(tmp_path / "b.txt", f"{SOLUTION}\n{SOLUTION}\n")
    assert gridlint.reward([PUZZLE, CLASHING], answers).tolist() == [1, 0]
    assert gridlint.audit(path, [SOLUTION] * 2).wrong_solutions.tolist() == [False, True]
    assert gridlint.audit([PUZZLE] * 2, answers, path).leaked_from.tolist() == [0, 0]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_the_command_keeps_the_rows_of_an_array(tmp_path, command, boards, order, shape):
    array, valid = np.asarray(boards.reshape(shape), ">i2", order=order), gridlint.check(boards)
    np.save(tmp_path / "a.npy", array)
    for keep, rows in ("valid", valid), ("invalid", ~valid):
        command("check", tmp_path / "a.npy", "--keep", keep, "--out", tmp_path / "kept.npy")
        kept = np.load(tmp_path / "kept.npy")
        assert kept.dtype == array.dtype
        assert np.array_equal(kept, array[rows])


def test_the_command_keeps_inputs_and_labels_in_step(tmp_path, command, solved):
    labels = np.stack([(solved.ravel() + shift) % 9 + 1 for shift in range(5)])
    inputs, weights = labels.copy(), np.linspace(0, 1, 5)
    for row in range(5):
        inputs[row, : row + 1] = 0
    labels[1, 0], inputs[3] = labels[1, 1], inputs[2]
    np.savez_compressed(tmp_path / "a.npz", inputs=inputs, labels=labels, w=weights, size=[9, 9])
    np.save(tmp_path / "inputs.npy", inputs)
    np.save(tmp_path / "labels.npy", labels)

    def kept(*args):
        (tmp_path / "kept.npz").unlink(missing_ok=True)
        run = command(*args, "--out", tmp_path / "kept.npz")
        assert run.returncode == 1, run.stderr
        return {name: array.tolist() for name, array in np.load(tmp_path / "kept.npz").items()}

    def rows(*indices):
        return {"inputs": inputs[list(indices)].tolist(), "labels": labels[list(indices)].tolist()}

    apart = [tmp_path / "inputs.npy", tmp_path / "labels.npy"]
    assert kept("check", *apart, "--keep", "valid") == rows(0, 2, 3, 4)
    assert kept("check", *apart, "--keep", "invalid") == rows(1)
    assert kept("audit", apart[0], "--solutions", apart[1], "--keep", "clean") == rows(0, 2, 4)
    others = {"w": weights[::2].tolist(), "size": [9, 9]}
    assert kept("audit", tmp_path / "a.npz", "--keep", "clean") == rows(0, 2, 4) | others
    refused = command("check", *apart, "--keep", "valid", "--out", tmp_path / "one.npy")
    assert (refused.returncode, (tmp_path / "one.npy").exists()) == (2, False)


@pytest.mark.parametrize("kind", ["file", "stream"])
def test_the_command_keeps_the_rows_of_arrow_shards(tmp_path, command, kind):
    table = pa.table({"id": range(3000), "puzzle": [PUZZLE, CLASHING, None] * 1000})
    table = table.replace_schema_metadata({"huggingface": "{}"})
    for name in "a", "b":
        with getattr(pa.ipc, f"new_{kind}")(str(tmp_path / name), table.schema) as writer:
            writer.write_table(table, 700)
    command("check", tmp_path / "a", tmp_path / "b", "--keep", "valid", "--out", tmp_path / "kept")
    kept = getattr(pa.ipc, f"open_{kind}")(str(tmp_path / "kept")).read_all()
    assert kept.equals(table.take([*range(0, 3000, 3)] * 2), check_metadata=True)


@pytest.mark.parametrize("length", [4, 5])
def test_the_command_keeps_shards_apart(tmp_path, command, solved, length):
    def part(shifts, bad):
        labels = np.stack([(solved.ravel() + shift) % 9 + 1 for shift in shifts])
        inputs = np.where(np.arange(81) < 70, labels, 0)
        inputs[bad, 0] = inputs[bad, 1]
        return inputs, labels

    (x, y), (u, v) = part(range(4), 1), part(range(4, 4 + length), 2)
    np.savez(tmp_path / "a.npz", x_train=x, y_train=y, x_test=u, y_test=v)
    np.save(tmp_path / "x_train.npy", x)
    np.save(tmp_path / "x_test.npy", u)
    train = {"x_train": np.delete(x, 1, 0), "y_train": np.delete(y, 1, 0)}
    wanted = train | {"x_test": np.delete(u, 2, 0), "y_test": np.delete(v, 2, 0)}
    for names, count in (["a.npz"], 4), (["x_train.npy", "x_test.npy"], 2):
        paths = [tmp_path / name for name in names]
        command("check", *paths, "--keep", "valid", "--out", tmp_path / f"{count}.npz")
        kept = np.load(tmp_path / f"{count}.npz")
        assert len(kept) == count
        assert all(np.array_equal(array, wanted[name]) for name, array in kept.items())


def test_the_command_keeps_categories_past_an_empty_batch(tmp_path, command):
    levels = pa.array(list("abab")).dictionary_encode()
    table = pa.table({"puzzle": [PUZZLE] * 3 + [CLASHING], "level": levels})
    with pa.ipc.new_file(str(tmp_path / "a"), table.schema) as writer:
        writer.write_table(table, 2)
    command("check", tmp_path / "a", "--keep", "invalid", "--out", tmp_path / "kept")
    assert pa.ipc.open_file(str(tmp_path / "kept")).read_all().equals(table.slice(3))


@pytest.mark.parametrize("kind", [int, bool, float])
@pytest.mark.parametrize("shape", [(9, 9, 9), (81, 9)])
def test_a_lone_one_hot_board_is_a_batch_of_one(kind, shape):
    board = np.zeros((9, 9, 9), kind)
    board[0, 0, 4] = board[1, 0, 4] = 1
    assert gridlint.check(board.reshape(shape), digit_axis=-1).tolist() == [False]


def test_digit_axis_leaves_digits_alone_and_names_a_misfit(tmp_path, solved):
    assert (
        gridlint.check(np.stack([solved.reshape(9, 9)] * 9), digit_axis=-1).tolist() == [True] * 9
    )
    with pytest.raises(ValueError, match=r"digit_axis=5 does not fit the shape \(2, 81, 9\)"):
        gridlint.check(np.zeros((2, 81, 9)), digit_axis=5)
    np.save(tmp_path / "a.npy", np.eye(9, dtype=int)[np.stack([solved.ravel() - 1] * 2)])
    with pytest.raises(ValueError, match="or load the array, and say digit_axis"):
        gridlint.check(tmp_path / "a.npy")


def test_a_dict_is_one_group_whatever_the_order_of_its_keys():
    scores = gridlint.score(
        [PUZZLE] * 2, [SOLUTION] * 2, groups=[{"a": 1, "b": 2}, {"b": 2, "a": 1}]
    )
    assert [group["value"] for group in scores.summary()["groups"]] == ['{"a":1,"b":2}']
