"""Time minhp beside plain Python, NumPy and Numba: one 1000x1000 board, and stacks.

Exits 1 if a target is missed. Install a release build, NumPy and Numba first.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import minhp
import numba
import numpy as np

SIDE = 1000
STACKS = [(100_000, 5, 5), (5000, 20, 20), (100, 200, 200)]
ROUNDS = 15
OFF_BOARD = 2**62


class Race(NamedTuple):
    """`target` is the least speed allowed, as a multiple of the rival's."""

    name: str
    ours: Callable[[], object]
    rival: str
    theirs: Callable[[], object]
    target: float | None = None


def plain(board: list[list[int]]) -> int:
    """The usual one-row solution, with no calls to `min` or `max`, which are slower."""
    needs = [OFF_BOARD] * (len(board[0]) - 1) + [1]
    for row in reversed(board):
        need = OFF_BOARD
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
    needs = np.full(cols, OFF_BOARD)
    needs[-1] = 1
    for row in range(rows - 1, -1, -1):
        cells, need = board[row], OFF_BOARD
        for step in range(cols):
            col = np.uint64(cols - 1 - step)
            gap = need - needs[col]
            debt = needs[col] - cells[col] - 1 + (gap & (gap >> 63))
            needs[col] = need = 1 + (debt & ~(debt >> 63))
    return needs[0]


@numba.njit
def compiled_each(stack: Any) -> Any:
    """That loop over a whole stack, with one row of needs for all its boards."""
    boards, rows, cols = stack.shape
    answers, needs = np.empty(boards, np.int64), np.empty(cols, np.int64)
    for board in range(boards):
        needs[:] = OFF_BOARD
        needs[-1] = 1
        for rise in range(rows):
            row, need = np.uint64(rows - 1 - rise), OFF_BOARD
            for step in range(cols):
                col = np.uint64(cols - 1 - step)
                gap = need - needs[col]
                debt = needs[col] - stack[board, row, col] - 1 + (gap & (gap >> 63))
                needs[col] = need = 1 + (debt & ~(debt >> 63))
        answers[board] = needs[0]
    return answers


def stack_race(shape: tuple[int, int, int]) -> Race:
    stack = np.random.default_rng(1).integers(-3000, 1001, shape, np.int32)
    ours, theirs = partial(minhp.min_health_each, stack), partial(compiled_each, stack)
    if (ours() != theirs()).any():
        sys.exit("the answers differ")
    return Race("x".join(map(str, shape)), ours, "Numba", theirs, 3.0)


def seconds(call: Callable[[], object]) -> float:
    """The mean over at least 20 ms of calls, after one that warms up."""
    call()
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 0.02:
        call()
        calls += 1
    return elapsed / calls


def races() -> list[Race]:
    wide = np.random.default_rng(1).integers(-3000, 3001, (SIDE, SIDE))
    narrow, rows = wide.astype(np.int32), wide.tolist()
    holed = np.where(wide % 50 == 0, np.nan, wide).astype(np.float32)
    answers = {minhp.min_health(board) for board in (wide, narrow, rows)}
    answers |= {
        plain(rows),
        compiled(wide),
        compiled(narrow),
        minhp.table(narrow)[0, 0],
    }
    if len(answers) != 1:
        sys.exit("the answers differ")

    def solving(board: Any, **rules: Any) -> Callable[[], object]:
        return partial(minhp.min_health, board, **rules)

    return [
        Race("lists", solving(rows), "plain Python", partial(plain, rows)),
        Race(
            "lists",
            solving(rows),
            "sum(map(sum))",
            lambda: sum(map(sum, rows)),
            1 / 1.2,
        ),
        Race("int32", solving(narrow), "Numba", partial(compiled, narrow), 2.5),
        Race("int64", solving(wide), "Numba", partial(compiled, wide), 1.0),
        Race(
            "NaN, cap",
            solving(holed, wall=np.nan, cap=9000),
            "Numba, no rules",
            partial(compiled, narrow),
        ),
        Race("table", lambda: minhp.table(narrow), "np.cumsum", narrow.cumsum, 1 / 3),
        Race("table 64", lambda: minhp.table(wide), "np.cumsum", wide.cumsum, 1 / 3),
        *map(stack_race, STACKS),
    ]


def main() -> int:
    missed = False
    print(f"{'board':12}{'minhp':>10}  {'rival':16}{'':>10}{'ratio':>8}  target")
    for race in races():
        # Taking turns gives both the same share of the machine's noise.
        rounds = [(seconds(race.ours), seconds(race.theirs)) for _ in range(ROUNDS)]
        ours, theirs = (median(times) * 1000 for times in zip(*rounds))
        line = f"{race.name:12}{ours:7.2f} ms  {race.rival:16}{theirs:7.2f} ms{theirs / ours:8.2f}"
        if race.target:
            met = theirs / ours >= race.target
            line += f"  {race.target:.2f}, {'met' if met else 'MISSED'}"
            missed |= not met
        print(line)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
