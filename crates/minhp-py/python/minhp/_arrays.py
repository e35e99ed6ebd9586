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


def memory_of(array: NDArray[Any]) -> Memory:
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


def masked(array: NDArray[np.int64], value: int) -> NDArray[np.int64]:
    """Return the array with a mask on each `value`."""
    import numpy as np

    return np.ma.MaskedArray(array, array == value, fill_value=value)


def replaced(
    rows: list[list[int]] | NDArray[Any], old: int, new: object
) -> list[list[Any]] | NDArray[Any]:
    """Return the rows with `new` for each `old`. An array gets a type that holds `new` exactly."""
    if isinstance(rows, list):
        return [[new if cell == old else cell for cell in row] for row in rows]
    import numpy as np

    kind = np.asarray(new).dtype.kind
    wider = rows.astype({"i": np.int64, "f": np.float64}.get(kind, object))
    wider[rows == old] = new
    return wider
