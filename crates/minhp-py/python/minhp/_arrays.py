"""Arrays to and from the bytes that the native half works on.

NumPy is imported only once an array is given or asked for.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Memory = tuple[NDArray[np.uint8], int]


class Array(Protocol):
    """A NumPy array, or something that NumPy can see as one, such as a DataFrame."""

    def __array__(self) -> Any: ...


def is_array(board: object) -> bool:
    return hasattr(type(board), "__array__")


def locate(board: object) -> tuple[object, Memory | None]:
    """Return the board, and its memory if the native half can read its cells from there."""
    if not is_array(board):
        return board, None
    import numpy as np

    given = np.asanyarray(board)
    array = np.asarray(given)
    if array.ndim not in (1, 2):
        raise ValueError(f"board has {array.ndim} dimensions, but needs 1 or 2")
    if array.size == 0:
        raise ValueError(
            f"board has the shape {array.shape}, but needs at least one cell"
        )
    if array.dtype.kind not in "iufO":
        first = _place((0,) * array.ndim)
        raise TypeError(f"{first} has the type {array.dtype}, not an integer type")
    if type(given) is not np.ndarray and np.ma.is_masked(given):
        masked = _place(np.unravel_index(np.ma.getmask(given).argmax(), array.shape))
        raise ValueError(f"{masked} is masked; board.filled(value) gives it a value")
    # Rust has no half or long floats. Like objects, they are read a cell at a time.
    return array, None if array.dtype.char in "egO" else _memory(array)


def _place(index: tuple[object, ...]) -> str:
    return "board" + "".join(f"[{position}]" for position in index)


def _memory(array: NDArray[Any]) -> Memory:
    """Return a view from the array's lowest byte to its highest, and its first cell's offset.

    Rust can then follow any strides within one slice, whose bounds it checks.
    """
    import numpy as np

    if array.flags.forc:
        return array.ravel("K").view(np.uint8), 0
    reaches = [(side - 1) * stride for side, stride in zip(array.shape, array.strides)]
    lowest_cell = array[
        tuple(slice(-1, None) if reach < 0 else slice(1) for reach in reaches)
    ]
    size = sum(map(abs, reaches)) + array.itemsize
    span = np.lib.stride_tricks.as_strided(
        lowest_cell.ravel().view(np.uint8), (size,), (1,)
    )
    return span, -sum(reach for reach in reaches if reach < 0)


def unpack(
    packed: bytearray, code: Literal["i", "q"], cols: int, *, as_array: bool
) -> list[list[int]] | NDArray[Any]:
    """Return packed numbers, of the `struct` type `code`, as rows."""
    if as_array:
        import numpy as np

        return np.frombuffer(packed, np.int32 if code == "i" else np.int64).reshape(
            -1, cols
        )
    numbers = memoryview(packed).cast(code)
    return [
        numbers[start : start + cols].tolist() for start in range(0, len(numbers), cols)
    ]
