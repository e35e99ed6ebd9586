"""Many boards in one call."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from . import _arrays, _native
from ._problem import Problem, make_problem

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from ._arrays import Array
    from ._types import Wall, WalledLists


def min_health_each(
    stack: Array | Iterable[WalledLists | Array],
    *,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """Return the least starting health of each board, as an int64 array.

    >>> min_health_each([[[0, -5], [-9, 0]], [[-3, 5]]]).tolist()
    [6, 4]
    >>> min_health_each([[[0, -5], [-9, 0]], [[-3, 5]]], cap=5).tolist()
    [None, 4]

    Args:
        stack: An array of the shape (boards, rows, columns), which is by far the
            quickest, or a sequence of boards of any shapes.

    Returns:
        An answer for each board. With a wall or a cap it is a masked array, in which a
        board with no route is masked. Under the mask is -1, which no answer can be.

    The keywords and errors are as for `min_health`.
    """
    import numpy as np

    array = _as_array(stack) if _arrays.is_array(stack) else None
    if array is not None and _is_plain(array):
        memory = _arrays.memory_of(np.asarray(array))
        packed = _native.min_health_each(Problem(array, memory, None, wall, floor, cap))
        answers = np.frombuffer(packed, np.int64)
    else:
        # Bad keywords are refused here, so that no board is blamed for them.
        _native.min_health(make_problem([0], wall, floor, cap))
        boards: Any = stack if array is None else array
        found = []
        for index, board in enumerate(boards):
            try:
                found.append(_native.min_health(make_problem(board, wall, floor, cap)))
            except (TypeError, ValueError) as error:
                raise _placed(error, f"stack[{index}]") from None
        needs = [_native.IMPOSSIBLE if need is None else need for need in found]
        answers = np.array(needs, np.int64)
    if wall is None and cap is None:
        return answers
    return _arrays.masked(answers, _native.IMPOSSIBLE)


def _as_array(stack: object) -> NDArray[Any]:
    import numpy as np

    array = np.asanyarray(stack)
    may_hold_boards = array.ndim == 1 and (array.dtype.kind == "O" or array.size == 0)
    if array.ndim != 3 and not may_hold_boards:
        remedy = "; min_health takes one board" if array.ndim in (1, 2) else ""
        raise ValueError(f"stack has {array.ndim} dimensions, but needs 3{remedy}")
    return array


def _is_plain(array: NDArray[Any]) -> bool:
    """Return whether the native half can read all the cells from the array's bytes."""
    import numpy as np

    has_numbers = array.size > 0 and array.dtype.kind in "iuf"
    return has_numbers and array.dtype.char != "g" and not np.ma.is_masked(array)


def _placed(error: Exception, place: str) -> Exception:
    """Return the error about a board, in terms of its place in the stack."""
    message, count = re.subn(r"(^|but )board\b", rf"\1{place}", str(error))
    kind = TypeError if isinstance(error, TypeError) else ValueError
    return kind(message if count else f"{place}: {message}")
