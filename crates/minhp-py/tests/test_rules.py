"""Walls, the floor and the cap."""

from __future__ import annotations

import math
import random
from decimal import Decimal
from fractions import Fraction
from typing import Any

import minhp
import numpy as np
import oracle
import pytest
from support import SOLVERS

Rows = list[list[int]]

# How the oracle's boards hold a wall. It is no cell.
WALL = 2**40
# The first values that are tried as a stand-in for walls.
STAND_INS = [(nth * 0x9E3779B9 + 7) % 2**32 - 2**31 for nth in range(3)]


def walled(seed: int, rows: int = 19, cols: int = 23) -> Rows:
    draw = random.Random(seed)
    return [
        [WALL if draw.random() < 0.1 else draw.randint(-20, 12) for _ in range(cols)]
        for _ in range(rows)
    ]


def marked(rows: Rows, mark: object) -> list[list[Any]]:
    return [[mark if cell == WALL else cell for cell in row] for row in rows]


def assert_solved(board: Any, wall: Any, rows: Rows, **rules: Any) -> bool:
    """Every function agrees with the oracle on `rows`. Returns whether there is a route."""
    expected = oracle.route(rows, WALL, **rules)
    route = minhp.route(board, wall=wall, **rules)
    assert (route and {name: getattr(route, name) for name in expected}) == expected
    assert minhp.min_health(board, wall=wall, **rules) == (route and route.min_health)
    needs = minhp.table(board, wall=wall, **rules)
    assert (needs if isinstance(needs, list) else needs.tolist()) == [
        [None if need == math.inf else need for need in row]
        for row in oracle.table(rows, WALL, **rules)
    ]
    return route is not None


@pytest.mark.parametrize(
    "wall",
    [-9999, "#", "", math.nan, np.float32("nan"), -math.inf, 0.5, 2**70, np.ma.masked],
    ids=repr,
)
def test_lists_under_every_rule(wall: Any) -> None:
    found = set()
    for seed in range(40):
        rows = walled(seed, 1 + seed % 21, 1 + seed % 25)
        for rules in [{}, {"floor": 0}, {"floor": 3, "cap": 40}]:
            found.add(assert_solved(marked(rows, wall), wall, rows, **rules))
    assert found == {True, False}


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("dtype", "wall"),
    [
        ("i1", -128),
        ("i4", -9999),
        ("i4", -9999.0),
        ("i8", -(2**63)),
        ("f2", -9999),
        ("f2", math.nan),
        ("f4", math.nan),
        ("f4", 2**31 - 1),
        ("f4", -3.4028235e38),
        (">f8", -math.inf),
        ("g", math.nan),
        ("O", "#"),
    ],
)
def test_arrays_with_no_data(dtype: str, wall: Any, order: Any) -> None:
    found = set()
    for seed in range(12):
        rows = walled(seed)
        board = np.array(marked(rows, wall), dtype, order=order)
        found.add(assert_solved(board, wall, rows))
        found.add(assert_solved(board, wall, rows, cap=60))
    assert found == {True, False}


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["i4", "i8", "f8", "O"])
def test_masked_cells_are_walls_whatever_lies_under_them(
    dtype: str, order: Any
) -> None:
    for seed in range(12):
        rows = walled(seed)
        data = np.array(marked(rows, 5 if dtype == "i4" else WALL), dtype, order=order)
        board = np.ma.array(data, mask=np.array(rows, order=order) == WALL)
        assert_solved(board, np.ma.masked, rows)
        assert_solved(list(board), np.ma.masked, rows)


def test_every_number_stays_a_cell_beside_walls_that_are_no_number() -> None:
    rows = [[*STAND_INS, -(2**31)], [WALL, WALL, WALL, 2**31 - 1]]
    holed = np.array(marked(rows, math.nan))
    assert assert_solved(marked(rows, "#"), "#", rows)
    assert assert_solved(holed, math.nan, rows)
    assert assert_solved(np.ma.masked_invalid(holed), np.ma.masked, rows)
    assert assert_solved(np.array(rows[:1], "i4"), math.nan, rows[:1])


def test_a_wall_is_any_number_that_equals_it() -> None:
    for wall in [7, 7.0, np.int8(7), Fraction(7), Decimal(7)]:
        assert minhp.table([7.0, 1], wall=wall) == [[None, 1]]
    assert minhp.table([Fraction(1, 2), 1], wall=0.5) == [[None, 1]]


def test_a_table_is_masked_only_under_a_wall_or_a_cap() -> None:
    board = np.array([[0, -5], [-9, 0]])
    assert type(minhp.table(board, floor=0)) is np.ndarray
    assert minhp.table(board, cap=99).mask.tolist() == [[False] * 2] * 2
    assert minhp.table(board, cap=9).filled().tolist() == [[6, 6], [-1, 1]]


def test_the_ends_of_the_floor_and_the_cap() -> None:
    assert minhp.min_health([5], floor=0, cap=0) == 0
    assert minhp.min_health([-(2**31)], floor=2**32 - 1, cap=2**64 - 1) == 3 * 2**31 - 1


@pytest.mark.parametrize(
    ("board", "rules", "kind", "fault"),
    [
        (
            [1],
            {"floor": -1},
            ValueError,
            "^floor is -1, but must be from 0 to 4294967295",
        ),
        ([1], {"floor": 2**32}, ValueError, "^floor is 4294967296"),
        ([1], {"floor": None}, TypeError, "^floor is None, but must be an integer"),
        ([1], {"cap": 1.5}, TypeError, "^cap is 1.5"),
        ([1], {"cap": True}, TypeError, "^cap is True"),
        (
            [1],
            {"cap": 0},
            ValueError,
            "^cap is 0, but must not be below the floor of 1",
        ),
        ([1], {"wall": True}, TypeError, "^wall is True, but must be a number"),
        ([-9], {"wall": "-9"}, TypeError, "^wall is the string '-9'; wall=-9 marks"),
        ([1], {"wall": [1]}, TypeError, r"^wall is \[1\]"),
        (
            [0],
            {"wall": Fraction(1, 10**400)},
            ValueError,
            "^wall is .* not a whole number",
        ),
        ([1, "#"], {}, TypeError, "; wall='#' makes it a wall$"),
        ([1, "5"], {}, TypeError, "not an integer$"),
        (["#", "x"], {"wall": "#"}, TypeError, r"^board\[1\] is 'x'"),
        ([math.nan, 0.5], {"wall": math.nan}, ValueError, r"^board\[1\] is 0.5"),
        (np.array([1, math.nan]), {}, ValueError, "; wall=math.nan makes it a wall$"),
        (
            np.array([math.nan, 0.5]),
            {"wall": math.nan},
            ValueError,
            r"^board\[1\] is 0.5",
        ),
        (np.ma.masked_equal([1, 2], 2), {"wall": 2}, ValueError, "wall=np.ma.masked"),
        (np.array([1, "#"]), {"wall": "#"}, TypeError, "dtype=object"),
    ],
)
def test_what_is_refused(board: Any, rules: Any, kind: Any, fault: str) -> None:
    for solve in SOLVERS:
        with pytest.raises(kind, match=fault):
            solve(board, **rules)
