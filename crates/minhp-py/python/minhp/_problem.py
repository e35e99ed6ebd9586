"""A board and its rules, made ready for the native half."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _arrays, _frames

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._arrays import Memory


class Problem(NamedTuple):
    """What every native function that solves takes. It checks the cells and the rules.

    Attributes:
        board: Sequences, or a NumPy array with no mask.
        memory: The array's bytes, if its cells can be read from there.
        mask: A byte for each cell, row after row, if masked cells are walls.
    """

    board: object
    memory: Memory | None
    mask: NDArray[np.uint8] | None
    wall: object
    floor: object
    cap: object


def make_problem(board: object, wall: object, floor: object, cap: object) -> Problem:
    """Return the problem that a public function's arguments state."""
    if not _arrays.is_array(board):
        return Problem(board, None, None, wall, floor, cap)
    import numpy as np

    _frames.refuse_doubtful(board, wall)
    given = np.asanyarray(board)
    array, mask = np.asarray(given), None
    _check_shape_and_type(array)
    if type(given) is not np.ndarray and np.ma.is_masked(given):
        masked = np.ma.getmaskarray(given)
        if wall is not np.ma.masked:
            first = _place(np.unravel_index(masked.argmax(), array.shape))
            raise ValueError(
                f"{first} is masked; wall=np.ma.masked makes it a wall, "
                "and board.filled(value) gives it a value"
            )
        # What lies under a mask need not be a cell.
        array = np.asarray(np.ma.filled(given, 0))
        mask = np.ravel(masked).view(np.uint8)
    # Rust has no long floats. Like objects, they are read a cell at a time.
    memory = None if array.dtype.char in "gO" else _arrays.memory_of(array)
    return Problem(array, memory, mask, wall, floor, cap)


def _check_shape_and_type(array: NDArray[Any]) -> None:
    if array.ndim not in (1, 2):
        remedy = "; min_health_each takes a stack" if array.ndim == 3 else ""
        raise ValueError(f"board has {array.ndim} dimensions, but needs 1 or 2{remedy}")
    if array.size == 0:
        raise ValueError(
            f"board has the shape {array.shape}, but needs at least one cell"
        )
    if array.dtype.kind not in "iufO":
        first = _place((0,) * array.ndim)
        is_text = array.dtype.kind == "U"
        remedy = "; dtype=object keeps numbers beside strings" if is_text else ""
        raise TypeError(
            f"{first} has the type {array.dtype}, not an integer type{remedy}"
        )


def _place(index: tuple[object, ...]) -> str:
    return "board" + "".join(f"[{position}]" for position in index)
