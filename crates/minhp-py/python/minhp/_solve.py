"""The three questions that can be asked of a board."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from . import _arrays, _native
from ._route import Route

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import SupportsFloat

    import numpy as np
    from numpy.typing import NDArray

    from ._arrays import Array

    Lists = Sequence[SupportsFloat] | Sequence[Sequence[SupportsFloat] | Array]


def min_health(board: Lists | Array) -> int:
    """Return the least starting health with which some route survives.

    >>> min_health([[1, -3, 4], [-6, -7, 2], [15, 20, -4]])
    3
    >>> min_health([-3, 5])
    4

    The board is a list of rows, a flat list or a NumPy array. An array of integers is
    never copied whole, so a `numpy.memmap` can be larger than memory.

    Raises:
        ValueError: The board is empty or ragged, or a cell is fractional, masked or
            outside 32 bits.
        TypeError: This is not a board, or a cell is not a number.
    """
    return _native.min_health(*_arrays.locate(board))


def route(board: Lists | Array) -> Route:
    """Return the route that survives on the least health.

    It steps to the neighbour with the smaller need, and right on a tie.

    >>> way = route([[0, -5], [-9, 0]])
    >>> way
    Route(min_health=6, moves='RD', bottleneck=(0, 1))
    >>> way.cells, way.health
    ([(0, 0), (0, 1), (1, 1)], [6, 1, 1])

    Boards and errors are as for `min_health`. All but a C-ordered int32 array are copied.
    """
    answer, moves, health, bottleneck = _native.route(*_arrays.locate(board))
    return Route(answer, moves, memoryview(health).cast("Q").tolist(), bottleneck)


@overload
def table(board: Array) -> NDArray[np.int64]: ...
@overload
def table(board: Lists) -> list[list[int]]: ...
def table(board: Lists | Array) -> list[list[int]] | NDArray[np.int64]:
    """Return each cell's need: the least health with which to arrive there.

    >>> table([[0, -5], [-9, 0]])
    [[6, 6], [10, 1]]

    Lists give a list of rows, and an array gives a 2-D int64 array. A flat board gives
    one row. Boards and errors are as for `min_health`.
    """
    cols, needs = _native.table(*_arrays.locate(board))
    return _arrays.unpack(needs, "q", cols, as_array=_arrays.is_array(board))
