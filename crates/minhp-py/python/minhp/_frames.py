"""Signs that pandas read a file in another way than was meant.

It takes the first row for names, and keeps a saved index as a column. Either gives a sound
frame of another board. pandas is never imported here: whoever has a frame has done that.
"""

from __future__ import annotations

import json
import numbers
import re
import reprlib
import sys
from collections.abc import Sequence
from typing import Any

from . import _native

_NUMBER = r"[-+\N{MINUS SIGN}]?\d+(\.\d*)?([eE][-+]?\d+)?"
# pandas adds this to a name that it has met before.
_REPEAT = r"(\.\d+)*"
_EMPTY = r"Unnamed: \d+"
# The reader judges a table by its first rows, and by the columns at its sides.
_ROWS = 11
_COLUMNS = 8


def refuse_doubtful(board: Any, wall: object) -> None:
    """Raise ValueError for a DataFrame whose cells may not be the board."""
    frame_type = getattr(sys.modules.get("pandas"), "DataFrame", None)
    if frame_type is None or not isinstance(board, frame_type) or board.empty:
        return
    # No file gave the default names.
    if type(board.columns).__name__ == "RangeIndex":
        return
    names = board.columns.tolist()
    if board.columns.name is None and _are_cells(names, wall):
        raise ValueError(
            f"the DataFrame's column names, {reprlib.repr(names)}, look like its first "
            "row; header=None has pandas keep that row, and frame.to_numpy() says that "
            "they are names"
        )
    picked = sorted({*range(min(len(names), _COLUMNS)), len(names) - 1})
    rows = board.iloc[:_ROWS].to_numpy()[:, picked].tolist()
    doubt = _doubt([names[col] for col in picked], rows)
    if doubt is None and isinstance(label := board.index[-1], str):
        doubt = _native.doubt_about_columns(json.dumps({"a": {label: 0}}), 1)
    if doubt is not None:
        raise ValueError(
            f"in the DataFrame, {doubt}; drop it, or have index_col=0 read it as the "
            "index; frame.to_numpy() says that all are cells"
        )


def _doubt(names: Sequence[object], rows: Sequence[Sequence[object]]) -> str | None:
    keys = [json.dumps(str(name), ensure_ascii=False) for name in names]

    def record(row: Sequence[object]) -> str:
        cells = (cell if re.fullmatch(_NUMBER, str(cell)) else -1 for cell in row)
        return "{" + ",".join(f"{key}:{cell}" for key, cell in zip(keys, cells)) + "}"

    return _native.doubt_about_columns("\n".join(map(record, rows)), len(names))


def _are_cells(names: Sequence[object], wall: object) -> bool:
    # A workbook's numbers stay numbers, but so do the default names of columns that were picked.
    if all(isinstance(name, numbers.Integral) and int(name) >= 0 for name in names):
        return False
    # `to_csv` writes the default names so, after none for the index.
    named = names[1:] if names[0] == "Unnamed: 0" else names
    if named and named == [str(col) for col in range(len(named))]:
        return False
    marks = [_NUMBER, _EMPTY, "nan", "NA"]
    if wall is not None:
        marks.append(re.escape(str(wall)))
    cell = re.compile(rf"\s*({'|'.join(marks)})\s*{_REPEAT}", re.IGNORECASE)
    # Floats are coordinates: a workbook's whole numbers come as integers.
    return all(
        not isinstance(name, float) and cell.fullmatch(str(name)) for name in names
    )
