"""Time minhp beside plain Python and Numba on one 1000x1000 board.

Exits 1 if a target is missed. Install a release build, NumPy and Numba first.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import minhp
import numba
import numpy as np

SIDE = 1000
ROUNDS = 15
WALL = 2**62
# The least speed, as a multiple of Numba's.
TARGETS = {"int32": 2.5, "int64": 1.0}


def plain(board: list[list[int]]) -> int:
    """The usual one-row solution, with no calls to `min` or `max`, which are slower."""
    needs = [WALL] * (len(board[0]) - 1) + [1]
    for row in reversed(board):
        need = WALL
        for col in range(len(row) - 1, -1, -1):
            below = needs[col]
            need = (need if need < below else below) - row[col]  # noqa: FURB136
            needs[col] = need = need if need > 1 else 1  # noqa: FURB136
    return needs[0]


@numba.njit
def compiled(board: Any) -> Any:
    """The same loop, tuned.

    With `min` and `max` Numba emits branches, and takes three times as long.
    Unsigned indices spare it a test for negative ones.
    """
    rows, cols = board.shape
    needs = np.full(cols, WALL)
    needs[-1] = 1
    for row in range(rows - 1, -1, -1):
        cells, need = board[row], WALL
        for step in range(cols):
            col = np.uint64(cols - 1 - step)
            gap = need - needs[col]
            debt = needs[col] - cells[col] - 1 + (gap & (gap >> 63))
            needs[col] = need = 1 + (debt & ~(debt >> 63))
    return needs[0]


def seconds(call: Callable[[], int], expected: int) -> float:
    """The mean over at least 20 ms of calls, after one that warms up and is checked."""
    if call() != expected:
        sys.exit("the answers differ")
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 0.02:
        call()
        calls += 1
    return elapsed / calls


def main() -> int:
    cells = np.random.default_rng(1).integers(-3000, 3001, (SIDE, SIDE))
    races: dict[str, tuple[Any, str, Callable[[Any], int]]] = {
        "lists": (cells.tolist(), "plain Python", plain),
        "int32": (cells.astype(np.int32), "Numba", compiled),
        "int64": (cells.astype(np.int64), "Numba", compiled),
    }
    expected, missed = plain(cells.tolist()), False
    print(f"{'board':8}{'minhp':>10}  {'rival':14}{'':>10}{'ratio':>8}  target")
    for name, (board, rival, solve) in races.items():
        # Taking turns gives both the same share of the machine's noise.
        calls = partial(minhp.min_health, board), partial(solve, board)
        rounds = [[seconds(call, expected) for call in calls] for _ in range(ROUNDS)]
        ours, theirs = (median(times) * 1000 for times in zip(*rounds))
        line = f"{name:8}{ours:7.2f} ms  {rival:14}{theirs:7.2f} ms{theirs / ours:8.1f}"
        if target := TARGETS.get(name):
            met = theirs / ours >= target
            line += f"  {target}, {'met' if met else 'MISSED'}"
            missed |= not met
        print(line)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
