"""Signs that pandas read a file in another way than was meant.

It takes the first row for names, and keeps a saved index as a column. Either gives a sound
frame of another board. pandas is never imported here: whoever has a frame has done that.
"""

from __future__ import annotations

import numbers
import re
import reprlib
import sys
from collections.abc import Iterator, Sequence

_NUMBER = r"[-+\N{MINUS SIGN}]?\d+(\.\d*)?([eE][-+]?\d+)?"
# pandas adds this to a name that it has met before.
_REPEAT = r"(\.\d+)*"
_EMPTY = r"Unnamed: \d+"
_SAVED_INDEX = re.compile("Unnamed: 0" + _REPEAT)


def doubts(board: object, wall: object) -> Iterator[str]:
    """Yield what speaks against solving `board` as it stands, if it is a DataFrame."""
    frame_type = getattr(sys.modules.get("pandas"), "DataFrame", None)
    if frame_type is None or not isinstance(board, frame_type):
        return
    columns = board.columns
    # No file gave these names: they are the default ones, or those of a pivot.
    if type(columns).__name__ == "RangeIndex" or columns.name is not None:
        return
    names = columns.tolist()
    indexes = [name for name in names if _SAVED_INDEX.fullmatch(str(name))]
    if indexes:
        yield (
            f"the DataFrame has a column {indexes[0]!r}, which looks like a saved index, "
            "but is read as cells; index_col=0 has pandas read it as the index"
        )
    if _are_cells([name for name in names if name not in indexes], wall):
        yield (
            f"the DataFrame's column names, {reprlib.repr(names)}, look like its first row, "
            "but are not read as cells; header=None has pandas keep that row, and "
            "frame.to_numpy() says that they are names"
        )


def _are_cells(names: Sequence[object], wall: object) -> bool:
    # A workbook's numbers stay numbers, but so do the default names of columns that were picked.
    if all(isinstance(name, numbers.Integral) and int(name) >= 0 for name in names):
        return False
    # `to_csv` writes the default names so.
    if names == [str(col) for col in range(len(names))]:
        return False
    marks = [_NUMBER, _EMPTY, "nan", "NA"]
    if wall is not None:
        marks.append(re.escape(str(wall)))
    cell = re.compile(rf"\s*({'|'.join(marks)})\s*{_REPEAT}", re.IGNORECASE)
    # Floats are coordinates: a workbook's whole numbers come as integers.
    return all(
        not isinstance(name, float) and cell.fullmatch(str(name)) for name in names
    )
