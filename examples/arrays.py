#!/usr/bin/env python3
"""Loads what `lianzhu export` wrote, and shows one position. It needs NumPy.

usage: arrays.py FOLDER [ROW]
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def load(folder: Path) -> Arrays:
    """Maps each array into memory, so that only the rows in use are read."""
    manifest = json.loads((folder / "manifest.json").read_text())
    if (manifest["format"], manifest["version"]) != ("arrays", 1):
        raise ValueError(f"{folder} does not hold version 1 of Lianzhu's arrays")
    return {path.stem: np.load(path, mmap_mode="r") for path in folder.glob("*.npy")}


def planes(arrays: Arrays, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """A batch for a network: the mover's stones, the opponent's, and where it may play."""
    board = arrays["board"][rows]
    return np.stack([board == 1, board == -1, arrays["legal"][rows]], axis=1).astype(
        np.float32
    )


def point_name(index: int, height: int, width: int) -> str:
    if index < 0:
        return "pass"
    y, x = divmod(index, width)
    return f"{chr(ord('a') + x)}{height - y}"


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    arrays = load(Path(sys.argv[1]))
    row = int(sys.argv[2]) if len(sys.argv) == 3 else 0

    # Positions of one game are alike, so whole games are held out.
    training = np.flatnonzero(arrays["game"] % 20 != 19)
    batch = planes(arrays, np.random.default_rng(1).choice(training, size=256))
    print(
        f"{len(training)} of {len(arrays['game'])} positions to train on; a batch is {batch.shape}"
    )

    board = arrays["board"][row]
    mover, opponent = ("X", "O") if arrays["side"][row] == 0 else ("O", "X")
    signs = {1: mover, -1: opponent, 0: "."}
    for line in board:
        print(" ".join(signs[stone] for stone in line))
    best = point_name(int(arrays["best"][row]), *board.shape)
    print(f"{mover} to move: best {best}, target {arrays['target'][row]:.2f}")


if __name__ == "__main__":
    main()
