"""The boards of the benchmarks, and their verdicts by a method with nothing from gridlint."""

import subprocess
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MILLION = 1_000_000
SYMBOLS = np.frombuffer(b".123456789ABCDEFG", np.uint8)


class Boards(NamedTuple):
    #: Of shape (boards, cells), with 0 for a blank.
    values: NDArray[np.uint8]
    box: tuple[int, int] = (3, 3)

    def texts(self) -> list[str]:
        symbols = SYMBOLS[self.values]
        texts: list[str] = symbols.view(f"S{symbols.shape[1]}").ravel().astype(str).tolist()
        return texts

    def count_valid(self, diagonal: bool = False) -> int:
        return int(self.are_valid(diagonal).sum())

    def are_valid(self, diagonal: bool = False) -> NDArray[np.bool_]:
        """By sorting each unit."""
        (height, width), size = self.box, self.box[0] * self.box[1]
        rows = self.values.reshape(-1, size, size)
        boxes = rows.reshape(-1, width, height, height, width).swapaxes(2, 3).reshape(rows.shape)
        units = [rows, rows.swapaxes(1, 2), boxes]
        if diagonal:
            units += [grid.diagonal(0, 1, 2)[:, None] for grid in (rows, rows[:, ::-1])]
        digits = np.sort(np.concatenate(units, axis=1), axis=2)
        repeats = (digits[..., 1:] == digits[..., :-1]) & (digits[..., 1:] != 0)
        return np.asarray(~repeats.any(axis=(1, 2)))


def classic(gridlint: str, kind: str) -> Boards:
    """A million from `gridlint generate`. Of the `mixed` kind, 40% are invalid."""
    command = [gridlint, "generate", "--count", str(MILLION), "--kind", kind]
    text = subprocess.check_output(command).replace(b".", b"0").replace(b"\n", b"")
    return Boards(np.frombuffer(text, np.uint8).reshape(-1, 81) - 48)


def of_size(box: tuple[int, int], count: int) -> Boards:
    """One solved grid, relabelled and half erased, with a random digit in two boards of five."""
    (height, width), size = box, box[0] * box[1]
    random = np.random.default_rng(size)
    row, column = np.divmod(np.arange(size * size), size)
    grid = (row % height * width + row // height + column) % size
    labels = random.permuted(np.tile(np.arange(1, size + 1, dtype=np.uint8), (count, 1)), axis=1)
    values = np.ascontiguousarray(labels[:, grid] * (random.random((count, size * size)) < 0.5))
    spoiled = np.flatnonzero(random.random(count) < 0.4)
    cells = random.integers(size * size, size=len(spoiled))
    values[spoiled, cells] = random.integers(1, size + 1, size=len(spoiled))
    return Boards(values, box)
