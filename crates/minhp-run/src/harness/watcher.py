"""Calls a solution, and gives the final values of its tables. See `watching.rs` in minhp-check."""

from __future__ import annotations

import json
import sys
from types import FrameType
from typing import Any, Callable

# No board that is watched has a longer side.
LONGEST_SIDE = 150


def watch(
    call: Callable[[list[list[int]]], Any], board: list[list[int]], filename: str
) -> str:
    tables: dict[str, Any] = {}

    def note(frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if event != "return" or code.co_filename != filename:
            return
        own = frame.f_locals
        tables.update(getattr(own.get("self"), "__dict__", {}))
        tables.update(own)
        given = (own.get(name) for name in code.co_varnames[: code.co_argcount])
        cell = tuple(value for value in given if type(value) is int)
        if len(cell) == 2:
            tables.setdefault(f"{code.co_name}()", {})[cell] = result

    sys.setprofile(note)
    try:
        answer = call(board)
    finally:
        sys.setprofile(None)
    texts = {name: rows_of(table, board) for name, table in tables.items()}
    return json.dumps({"answer": str(answer), "tables": texts})


def rows_of(table: Any, board: list[list[int]]) -> list[list[str | None]]:
    if isinstance(table, dict):
        cols = range(len(board[0]))
        table = [[table.get((row, col)) for col in cols] for row in range(len(board))]
    if not isinstance(table, list) or not table:
        return []
    rows = table if all(isinstance(row, list) for row in table) else [table]
    return [
        [str(it) if type(it) in (int, float) else None for it in row[:LONGEST_SIDE]]
        for row in rows[:LONGEST_SIDE]
    ]
