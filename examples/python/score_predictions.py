"""Scores an HRM-style .npy of predictions, in which 0 is padding, 1 a blank, and 2 to 10 digits."""

import tempfile
from pathlib import Path

import gridlint
import numpy as np


def write_sample(folder: Path) -> None:
    """Stands in for an evaluation run: 1,000 puzzles, with one in ten predicted wrong."""
    row, column = np.indices((9, 9))
    labels = np.tile((row * 3 + row // 3 + column).ravel() % 9 + 2, (1000, 1))
    inputs = np.where(np.random.default_rng(0).random(labels.shape) < 0.35, labels, 1)
    predictions = labels.copy()
    predictions[::10, 0] = predictions[::10, 1]
    for name, array in ("inputs", inputs), ("labels", labels), ("predictions", predictions):
        np.save(folder / f"{name}.npy", array)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    write_sample(folder)
    scores = gridlint.score(
        np.load(folder / "inputs.npy"),
        np.load(folder / "predictions.npy"),
        solutions=np.load(folder / "labels.npy"),
        offset=1,
    )

print(scores)
print("first failures:", np.flatnonzero(~scores.solved)[:3])
