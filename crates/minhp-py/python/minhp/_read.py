"""Boards from files."""

from __future__ import annotations

import operator
import os
import stat
import warnings
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _arrays, _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
    Format = Literal["judge", "sized", "grid", "brackets", "npy"]

# Each is about 4 GB: a cell takes 4 bytes in an array, and up to 40 in a list.
_MAX_ARRAY_CELLS = 10**9
_MAX_LIST_CELLS = 10**8


class ReadWarning(UserWarning):
    """`read` chose between two readings of a file, or skipped a line that holds numbers."""


@overload
def read(
    path: Path,
    *,
    format: Format | None = None,
    max_cells: int | None = None,
    as_arrays: Literal[False] = False,
) -> list[list[list[int]]]: ...
@overload
def read(
    path: Path,
    *,
    format: Format | None = None,
    max_cells: int | None = None,
    as_arrays: Literal[True],
) -> list[NDArray[np.int32]]: ...
@overload
def read(
    path: Path,
    *,
    format: Format | None = None,
    max_cells: int | None = None,
    as_arrays: bool,
) -> list[list[list[int]]] | list[NDArray[np.int32]]: ...
def read(
    path: Path,
    *,
    format: Format | None = None,
    max_cells: int | None = None,
    as_arrays: bool = False,
) -> list[Any]:
    """Return the boards of a file in any layout, each as a list of rows.

    >>> read("examples/sample-1.txt")
    [[[1, -3, 4], [-6, -7, 2], [15, 20, -4]], [[-4]]]

    Args:
        path: The file.
        format: "judge", "sized", "grid", "brackets" or "npy". By default it is found
            from the content, and a doubtful choice gives a `ReadWarning`.
        max_cells: The most cells in all boards together. The default is 10**8, or
            10**9 with `as_arrays`.
        as_arrays: Give int32 NumPy arrays, which are far smaller and faster than lists.

    Raises:
        OSError: The file cannot be read.
        ValueError: The file is not boards. The message names the line and column.
    """
    if max_cells is None:
        max_cells = _MAX_ARRAY_CELLS if as_arrays else _MAX_LIST_CELLS
    if operator.index(max_cells) < 1:
        raise ValueError(f"max_cells is {max_cells}, but must be at least 1")
    name = os.fsdecode(path).encode(errors="backslashreplace").decode()
    with open(path, "rb", buffering=0) as file:
        about = os.fstat(file.fileno())
        # Files that the system makes up as they are read claim to be empty.
        is_regular = stat.S_ISREG(about.st_mode) and about.st_size > 0
        boards, notes = _native.read(
            file, name, is_regular, format, min(max_cells, 2**63)
        )
    for note in notes:
        warnings.warn(note, ReadWarning, stacklevel=2)
    return [
        _arrays.unpack(cells, "i", cols, as_array=as_arrays) for cols, cells in boards
    ]
