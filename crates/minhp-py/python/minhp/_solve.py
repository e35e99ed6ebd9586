"""The three questions that can be asked of a board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from . import _arrays, _native
from ._problem import make_problem
from ._route import Route

if TYPE_CHECKING:
    from typing import SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from ._arrays import Array
    from ._types import Lists, Wall, WalledLists


@overload
def min_health(
    board: Lists | Array,
    *,
    wall: None = None,
    floor: SupportsIndex = 1,
    cap: None = None,
) -> int: ...
@overload
def min_health(
    board: WalledLists | Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> int | None: ...
def min_health(
    board: WalledLists | Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> int | None:
    """Return the least starting health with which some route survives.

    >>> min_health([[1, -3, 4], [-6, -7, 2], [15, 20, -4]])
    3
    >>> min_health([-3, 5])
    4
    >>> min_health([[0, "#"], [-9, 0]], wall="#")
    10
    >>> min_health([10, -6, -6], cap=12) is None
    True

    Args:
        board: A list of rows, a flat list or a NumPy array. An array of numbers with no
            mask is never copied whole, so a `numpy.memmap` can be larger than memory.
        wall: What marks the cells that no route may enter: a number, NaN, a string, or
            `numpy.ma.masked`.
        floor: The least health allowed, at the start and after every cell.
        cap: The most health. The start may not pass it, and gains beyond it are lost.

    Returns:
        The answer, or None if the walls or the cap leave no route.

    Raises:
        ValueError: The board is empty or ragged; a cell that is no wall is fractional,
            masked or outside 32 bits; or the cap is below the floor.
        TypeError: This is not a board, or a cell that is no wall is not a number.
    """
    return _native.min_health(make_problem(board, wall, floor, cap))


@overload
def route(
    board: Lists | Array,
    *,
    wall: None = None,
    floor: SupportsIndex = 1,
    cap: None = None,
) -> Route: ...
@overload
def route(
    board: WalledLists | Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> Route | None: ...
def route(
    board: WalledLists | Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> Route | None:
    """Return the route that survives on the least health, or None if there is none.

    It steps to the neighbour with the smaller need, and right on a tie.

    >>> way = route([[0, -5], [-9, 0]])
    >>> way
    Route(min_health=6, moves='RD', bottleneck=(0, 1))
    >>> way.cells, way.health
    ([(0, 0), (0, 1), (1, 1)], [6, 1, 1])

    Arguments and errors are as for `min_health`. All but a C-ordered int32 array are copied.
    """
    found = _native.route(make_problem(board, wall, floor, cap))
    if found is None:
        return None
    health = memoryview(found["health"]).cast("Q").tolist()
    return Route(
        found["min_health"], found["moves"].decode(), health, found["bottleneck"]
    )


@overload
def table(
    board: Array, *, wall: None = None, floor: SupportsIndex = 1, cap: None = None
) -> NDArray[np.int64]: ...
@overload
def table(
    board: Lists, *, wall: None = None, floor: SupportsIndex = 1, cap: None = None
) -> list[list[int]]: ...
@overload
def table(
    board: Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> NDArray[np.int64]: ...
@overload
def table(
    board: WalledLists,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> list[list[int | None]]: ...
def table(
    board: WalledLists | Array,
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> list[list[Any]] | NDArray[np.int64]:
    """Return each cell's need: the least health with which to arrive there.

    >>> table([[0, -5], [-9, 0]])
    [[6, 6], [10, 1]]
    >>> table([[0, -5], [-9, 0]], cap=9)
    [[6, 6], [None, 1]]

    Lists give a list of rows, and an array gives a 2-D int64 array. A flat board gives
    one row. With a wall or a cap, a cell from which there is no route is None in lists,
    and the array is a masked array in which it is masked.

    Arguments and errors are as for `min_health`.
    """
    cols, packed = _native.table(make_problem(board, wall, floor, cap))
    needs = _arrays.unpack(packed, "q", cols, as_array=_arrays.is_array(board))
    if wall is None and cap is None:
        return needs
    if isinstance(needs, list):
        return _arrays.replaced(needs, _native.IMPOSSIBLE, None)
    return _arrays.masked(needs, _native.IMPOSSIBLE)
