"""Boards from files and from pasted text."""

from __future__ import annotations

import io
import operator
import os
import stat
import warnings
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from . import _arrays, _native

if TYPE_CHECKING:
    from typing import Protocol, TypedDict

    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._types import Path, Wall

    Format = Literal["judge", "sized", "grid", "brackets", "npy"]

    class File(Protocol):
        """An open file, binary or text."""

        def read(self, size: int, /) -> bytes | str: ...

    class Layout(TypedDict, total=False):
        """The keywords that do not change the type of the result."""

        format: Format | None
        header: bool | None
        index: bool | None
        max_cells: int | None


# Each is about 4 GB: a cell takes 4 bytes in an array, and up to 40 in a list.
_MAX_ARRAY_CELLS = 10**9
_MAX_LIST_CELLS = 10**8


class ReadWarning(UserWarning):
    """A text was read as sizes and cells, but is a grid of cells too."""


class Settings(NamedTuple):
    """The keywords of `read` and `parse`. The native half checks `format` and `wall`."""

    format: str | None
    header: bool | None
    has_index: bool | None
    wall: object
    max_cells: int
    as_arrays: bool


@overload
def read(
    path: Path | File,
    *,
    wall: None = None,
    as_arrays: Literal[False] = False,
    **layout: Unpack[Layout],
) -> list[list[list[int]]]: ...
@overload
def read(
    path: Path | File,
    *,
    wall: None = None,
    as_arrays: Literal[True],
    **layout: Unpack[Layout],
) -> list[NDArray[np.int32]]: ...
@overload
def read(
    path: Path | File, *, wall: None = None, as_arrays: bool, **layout: Unpack[Layout]
) -> list[list[list[int]]] | list[NDArray[np.int32]]: ...
@overload
def read(
    path: Path | File,
    *,
    wall: Wall | None,
    as_arrays: bool = False,
    **layout: Unpack[Layout],
) -> list[Any]: ...
def read(
    path: Path | File,
    *,
    format: Format | None = None,
    header: bool | None = None,
    index: bool | None = None,
    wall: Wall | None = None,
    max_cells: int | None = None,
    as_arrays: bool = False,
) -> list[Any]:
    """Return the boards of a file in any layout, each as a list of rows.

    >>> read("examples/sample-1.txt")
    [[[1, -3, 4], [-6, -7, 2], [15, 20, -4]], [[-4]]]

    Args:
        path: The file's path; or an open file, binary or text, which is read from its
            present position to its end, and left open.
        format: "judge", "sized", "grid", "brackets" or "npy". By default it is found
            from the content.
        header: Whether the first row of a grid names its columns. None finds out.
        index: Whether the first column of a grid names its rows. None finds out.
        wall: What marks the walls: a word such as "#", "" for empty cells, NaN, or a
            number. Those cells come back as this value, to solve with the same `wall`.
        max_cells: The most cells in all boards together. The default is 10**8, or
            10**9 with `as_arrays`.
        as_arrays: Give int32 NumPy arrays, which are far smaller and faster than lists.
            A wall that is no int32 makes them float64, int64 or arrays of objects.

    Raises:
        OSError: The file cannot be read.
        ValueError: The file is not boards, or can be read in more than one way. The
            message names the line and column, and the keywords that settle it.
    """
    settings = _settings(format, header, index, wall, max_cells, as_arrays)
    if isinstance(path, (str, bytes, os.PathLike)):
        with open(path, "rb", buffering=0) as file:
            return _boards(file, settings)
    if not hasattr(path, "read"):
        raise TypeError(f"read takes a path or an open file, not {type(path).__name__}")
    return _boards(path, settings)


@overload
def parse(
    text: str | bytes,
    *,
    wall: None = None,
    as_arrays: Literal[False] = False,
    **layout: Unpack[Layout],
) -> list[list[list[int]]]: ...
@overload
def parse(
    text: str | bytes,
    *,
    wall: None = None,
    as_arrays: Literal[True],
    **layout: Unpack[Layout],
) -> list[NDArray[np.int32]]: ...
@overload
def parse(
    text: str | bytes, *, wall: None = None, as_arrays: bool, **layout: Unpack[Layout]
) -> list[list[list[int]]] | list[NDArray[np.int32]]: ...
@overload
def parse(
    text: str | bytes,
    *,
    wall: Wall | None,
    as_arrays: bool = False,
    **layout: Unpack[Layout],
) -> list[Any]: ...
def parse(
    text: str | bytes,
    *,
    format: Format | None = None,
    header: bool | None = None,
    index: bool | None = None,
    wall: Wall | None = None,
    max_cells: int | None = None,
    as_arrays: bool = False,
) -> list[Any]:
    """Return the boards in pasted text, or in the bytes of a file.

    >>> parse("Input: dungeon = [[0,-5],[-9,0]]")
    [[[0, -5], [-9, 0]]]
    >>> parse("0 # 4", wall="#")
    [[[0, '#', 4]]]

    Keywords, warnings and errors are as for `read`.
    """
    settings = _settings(format, header, index, wall, max_cells, as_arrays)
    if isinstance(text, str):
        text = text.encode(errors="replace")
    elif not isinstance(text, (bytes, bytearray, memoryview)):
        raise TypeError(
            f"parse takes text or bytes, not {type(text).__name__}; "
            "minhp.read takes a path or an open file"
        )
    return _boards(io.BytesIO(text), settings)


def _settings(
    format: str | None,
    header: bool | None,
    index: bool | None,
    wall: object,
    max_cells: int | None,
    as_arrays: bool,
) -> Settings:
    for keyword, value in [("header", header), ("index", index)]:
        # To pandas, header=0 means that there is one.
        if value is not None and not isinstance(value, bool):
            raise TypeError(f"{keyword} is {value!r}, but must be True, False or None")
    if max_cells is None:
        max_cells = _MAX_ARRAY_CELLS if as_arrays else _MAX_LIST_CELLS
    if operator.index(max_cells) < 1:
        raise ValueError(f"max_cells is {max_cells}, but must be at least 1")
    return Settings(format, header, index, wall, min(max_cells, 2**63), as_arrays)


def _boards(file: File, settings: Settings) -> list[Any]:
    reading = _native.read(file, _name_of(file), _is_cheap_to_seek(file), settings)
    for note in reading["notes"]:
        warnings.warn(note, ReadWarning, stacklevel=3)
    boards = []
    for cols, cells, stand_in in reading["boards"]:
        board = _arrays.unpack(cells, "i", cols, as_array=settings.as_arrays)
        if stand_in is not None:
            board = _arrays.replaced(board, stand_in, settings.wall)
        boards.append(board)
    return boards


def _name_of(file: File) -> str | None:
    name = getattr(file, "name", None)
    if not name or not isinstance(name, (str, bytes, os.PathLike)):
        return None
    return os.fsdecode(name).encode(errors="backslashreplace").decode()


def _is_cheap_to_seek(file: File) -> bool:
    """`seekable()` cannot tell: a compressed file seeks by unpacking itself again."""
    if isinstance(file, io.BytesIO):
        return True
    raw = file.raw if isinstance(file, (io.BufferedReader, io.BufferedRandom)) else file
    if not isinstance(raw, io.FileIO):
        return False
    about = os.fstat(raw.fileno())
    # Files that the system makes up as they are read claim to be empty.
    return stat.S_ISREG(about.st_mode) and about.st_size > 0
