import array
import collections
import dataclasses
import pickle
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import minhp
import numpy as np
import pytest
from support import assert_refused, assert_solved, python

ROWS = [[1, -3, 4], [-6, -7, 2], [15, 20, -4]]


@pytest.mark.parametrize(
    ("low", "high"), [(-1, 1), (-3000, 1000), (-(2**31), 2**31 - 1)]
)
def test_random_boards(low, high):
    draw = random.Random(high).randint
    for _ in range(100):
        rows, cols = draw(1, 40), draw(1, 40)
        board = [[draw(low, high) for _ in range(cols)] for _ in range(rows)]
        assert_solved(board, board)


@pytest.mark.parametrize("sequence", [tuple, collections.deque])
@pytest.mark.parametrize("row", [tuple, np.array, lambda row: array.array("h", row)])
def test_other_sequences(sequence, row):
    assert_solved(sequence(map(row, ROWS)), ROWS)


@pytest.mark.parametrize(
    "number", [np.int8, np.int64, np.float32, float, Fraction, Decimal]
)
def test_whole_numbers_of_any_type(number):
    assert_solved([list(map(number, row)) for row in ROWS], ROWS)


def test_a_long_row_with_unusual_cells_around_a_pause():
    row = [-1] * (2**21 + 5)
    for at in (0, 2**20 - 2, 2**20, 2**21 - 1, len(row) - 1):
        row[at] = -3.0
    assert minhp.min_health(row) == len(row) + 2 * 5 + 1


def test_a_flat_list_is_one_row():
    assert_solved([-3, 5, -4], [[-3, 5, -4]])
    assert_solved(range(-4, 3), [list(range(-4, 3))])
    assert_solved([np.int8(-3), np.array(5)], [[-3, 5]])


def test_answers_are_exact_ints():
    answer = minhp.min_health([-(2**31)] * 3)
    assert (type(answer), answer) == (int, 3 * 2**31 + 1)


@pytest.mark.parametrize(
    ("cell", "kind", "fault"),
    [
        (2.5, ValueError, "is 2.5, not a whole number"),
        (float("nan"), ValueError, "is nan, not a whole number"),
        (Fraction(10**30 + 1, 10**30), ValueError, "not a whole number"),
        (Decimal("sNaN"), ValueError, "not a whole number"),
        (2**31, ValueError, "is 2147483648, outside the range"),
        (-(2**31) - 1, ValueError, "is -2147483649, outside the range"),
        (np.uint64(2**64 - 1), ValueError, "outside the range"),
        pytest.param(10**5000, ValueError, "outside the range", id="vast"),
        (2.0**31, ValueError, "outside the range"),
        (float("-inf"), ValueError, "is -inf, outside the range"),
        (Decimal("1e999999"), ValueError, "outside the range"),
        ("5", TypeError, "is '5', not an integer"),
        (None, TypeError, "is None, not an integer"),
        (True, TypeError, "is True, not an integer"),
        (np.True_, TypeError, "not an integer"),
        (1j, TypeError, "not an integer"),
        (np.ma.masked, TypeError, "is masked, not an integer"),
        (np.ma.array(5, mask=True), TypeError, "not an integer"),
        ([1], TypeError, r"is \[1\], not an integer"),
        (np.array([1]), TypeError, "not an integer"),
    ],
)
def test_a_bad_cell_is_named(cell, kind, fault):
    assert_refused([[0, 0, 0], [0, 0, cell]], kind, rf"^board\[1\]\[2\] .*{fault}")
    assert_refused([0, cell], kind, rf"^board\[1\] .*{fault}")


@pytest.mark.parametrize(
    ("board", "kind", "fault"),
    [
        ([], ValueError, "^board is empty"),
        ([[]], ValueError, r"^board\[0\] is empty"),
        (
            [[1, 2], [3]],
            ValueError,
            r"^board\[1\]\[1\] is missing: row 1 has length 1, .* 2$",
        ),
        ([[1], [2], [3, 4]], ValueError, r"^board\[2\]\[1\] is one too many"),
        ([[1], 2], TypeError, r"^board\[1\] is 2, but board\[0\] is a row"),
        ([[1], b"2"], TypeError, r"^board\[1\] is b'2'"),
        ([np.ma.masked_equal([1, 2], 2)], TypeError, r"^board\[0\]\[1\] is None"),
        ([ROWS], TypeError, r"^board\[0\]\[0\] is \[1, -3, 4\]"),
        (5, TypeError, "not int$"),
        ({0: 1}, TypeError, "not dict$"),
        ({1, 2}, TypeError, "not set$"),
        (map(int, "12"), TypeError, r"not map; put list\(\) around it"),
        ("boards.txt", TypeError, "not str; minhp.read"),
        (b"1 2", TypeError, "not bytes; minhp.read"),
        (Path("boards.txt"), TypeError, "minhp.read"),
    ],
)
def test_what_is_not_a_board(board, kind, fault):
    assert_refused(board, kind, fault)


def test_a_board_that_shrinks_meanwhile():
    class Shrinker:
        def __index__(self):
            victim.pop()
            return 0

    victim = [Shrinker(), 1, 2]
    with pytest.raises(ValueError, match="changed size"):
        minhp.min_health(victim)
    victim = [[Shrinker()], [1], [2]]
    with pytest.raises(ValueError, match="changed size"):
        minhp.min_health(victim)


def test_lists_need_no_numpy():
    code = """
        import sys
        sys.modules["numpy"] = None
        import minhp
        board = minhp.read("examples/sample-1.txt")[0]
        print(minhp.min_health(board), minhp.route(board).moves, minhp.table(board)[0])
        try:
            minhp.min_health([[0.5]])
        except ValueError:
            print("refused")
    """
    assert python(code) == "3 RRDD [3, 4, 1]\nrefused\n"


def test_a_route_is_a_value():
    route = minhp.route(ROWS)
    assert isinstance(route, minhp.Route)
    assert len({route, minhp.route(ROWS), pickle.loads(pickle.dumps(route))}) == 1
    assert route != minhp.route([1])
    with pytest.raises(dataclasses.FrozenInstanceError):
        route.moves = ""


def test_a_long_route_has_a_short_repr():
    assert repr(minhp.route([[0] * 50] * 51)) == (
        "Route(min_health=1, moves='RRRRRRRRRR...DDDDDDDDDD' (99 moves), bottleneck=(0, 0))"
    )
