import minhp
import numpy as np
import oracle
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support import assert_refused, assert_solved

TYPES = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g", "O"]
SWAPPED_TYPES = [
    np.dtype(name).newbyteorder().str for name in TYPES if name[-1] in "248"
]


def unaligned(array):
    shifted = np.ndarray(
        array.shape, array.dtype, bytearray(array.nbytes + 1), offset=1
    )
    shifted[...] = array
    return shifted


def field_of_records(array):
    records = np.zeros(array.shape, [("tag", "u1"), ("cell", array.dtype)])
    records["cell"] = array
    return records["cell"]


LAYOUTS = {
    "C": lambda array: array,
    "Fortran": np.asfortranarray,
    "rows reversed": lambda array: array[::-1],
    "both reversed": lambda array: array[::-1, ::-1],
    "window": lambda array: array[1:-2, 3:-1],
    "steps": lambda array: array[::2, ::-3].T,
    "one row": lambda array: array[5:6],
    "one column": lambda array: array[:, 5:6],
    "one cell": lambda array: array[::-1][5:6, 7:8],
    "flat": lambda array: array.ravel(),
    "flat steps": lambda array: array[::-1, 2],
    "broadcast row": lambda array: np.broadcast_to(array[0], array.shape),
    "broadcast column": lambda array: np.broadcast_to(array[:, :1], array.shape),
    "overlapping": lambda array: sliding_window_view(array[0], 20),
    "unaligned": lambda array: array if array.dtype == object else unaligned(array),
    "field": field_of_records,
}


def cells(shape, low=-100, high=40):
    return np.random.default_rng(shape).integers(low, high, shape)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES + SWAPPED_TYPES)
def test_every_type_in_every_layout(dtype, layout):
    numbers = cells((37, 43), low=0 if "u" in dtype else -100)
    board = LAYOUTS[layout](numbers.astype(dtype))
    assert_solved(board, np.atleast_2d(board).astype(int).tolist())


@pytest.mark.parametrize(
    "shape", [(49, 1100), (1100, 49), (9000, 3), (2, 2**18 + 5), (40000, 1)]
)
def test_boards_of_many_strips(shape):
    board = cells(shape, low=-(2**27), high=2**25)
    expected = oracle.min_health(board.tolist())
    for dtype in ["i4", "i8", "f8"]:
        for order in "CF":
            assert minhp.min_health(board.astype(dtype, order=order)) == expected
    assert minhp.route(np.asfortranarray(board)) == minhp.route(board.tolist())


@pytest.mark.parametrize("shape", [(4100, 4099), (65, 2**18 + 1), (1, 2**24 + 1)])
def test_a_large_int32_board_is_swept_in_pieces(shape):
    board = cells(shape).astype(np.int32)
    assert minhp.min_health(board) == minhp.route(board).min_health


@pytest.mark.parametrize("dtype", ["i4", "i8", "f8"])
def test_the_ends_of_the_range(dtype):
    rows = [[-(2**31), -(2**31)], [2**31 - 1, -(2**31)]]
    assert_solved(np.array(rows, dtype), rows)


def test_a_memmap(tmp_path):
    board = cells((50, 60))
    np.save(tmp_path / "board.npy", board)
    assert_solved(np.load(tmp_path / "board.npy", mmap_mode="r"), board.tolist())


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_subclasses_and_lookalikes():
    class Frame:
        def __array__(self, dtype=None, copy=None):
            return board

    board = cells((3, 4))
    for other in [np.matrix(board), np.ma.array(board, mask=False), Frame()]:
        assert_solved(other, board.tolist())


def test_an_array_gives_an_array_of_needs():
    needs = minhp.table(np.array([-3, 5], np.int8))
    assert (needs.dtype, needs.tolist(), needs.flags.writeable) == (
        np.int64,
        [[4, 1]],
        True,
    )


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("dtype", "cell", "fault"),
    [
        ("i8", 2**31, "2147483648, outside the range"),
        ("i8", -(2**31) - 1, "-2147483649, outside the range"),
        (">i8", 2**32, "4294967296, outside the range"),
        ("u4", 2**31, "2147483648, outside the range"),
        ("u8", 2**64 - 1, "18446744073709551615, outside the range"),
        ("f2", 0.5, "not a whole number; round the cells"),
        ("f4", 2.0**31, "outside the range"),
        ("f8", 1e-300, "1e-300, not a whole number"),
        ("f8", 2.0**32, "outside the range"),
        ("f8", 1e300, "outside the range"),
        ("f8", np.nan, "nan, not a whole number"),
        ("f8", np.inf, "inf, outside the range"),
        ("O", 2**70, "outside the range"),
    ],
)
def test_the_first_bad_cell_is_named(dtype, cell, fault, order):
    board = np.zeros((200, 190), dtype, order)
    board[120, 170] = board[199, 3] = cell
    assert_refused(board, ValueError, rf"^board\[120\]\[170\] is .*{fault}")
    assert_refused(board[120], ValueError, rf"^board\[170\] is .*{fault}")


@pytest.mark.parametrize(
    ("board", "kind", "fault"),
    [
        (np.array(5), ValueError, "has 0 dimensions"),
        (np.int32(5), ValueError, "has 0 dimensions"),
        (np.zeros((2, 2, 2), int), ValueError, "has 3 dimensions"),
        (np.zeros((3, 0), int), ValueError, r"shape \(3, 0\)"),
        (np.array([]), ValueError, r"shape \(0,\)"),
        (np.ones((2, 2), bool), TypeError, r"^board\[0\]\[0\] has the type bool"),
        (np.ones(2, complex), TypeError, r"^board\[0\] has the type complex128"),
        (np.ones(2, "m8[s]"), TypeError, "timedelta64"),
        (np.array([["1"]]), TypeError, "U1"),
        (
            np.ma.masked_equal([[1, 2], [-9, 4]], -9),
            ValueError,
            r"^board\[1\]\[0\] is masked",
        ),
        (np.array([[1, 2], [3]], object), ValueError, r"^board\[1\]\[1\] is missing"),
        (np.broadcast_to(0, (1, 2**32)), ValueError, "too large"),
        (np.broadcast_to(0, (2**28, 2**28)), ValueError, "too large"),
    ],
)
def test_what_is_not_a_board(board, kind, fault):
    assert_refused(board, kind, fault)
