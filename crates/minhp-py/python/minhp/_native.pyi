from typing import BinaryIO

from ._arrays import Memory

__all__ = ["VERSION", "min_health", "read", "route", "run", "table"]

VERSION: str

def min_health(board: object, memory: Memory | None) -> int: ...
def route(
    board: object, memory: Memory | None
) -> tuple[int, str, bytearray, tuple[int, int]]: ...
def table(board: object, memory: Memory | None) -> tuple[int, bytearray]: ...
def read(
    file: BinaryIO, name: str, is_regular: bool, format: str | None, max_cells: int
) -> tuple[list[tuple[int, bytearray]], list[str]]: ...
def run(args: list[str]) -> int: ...
