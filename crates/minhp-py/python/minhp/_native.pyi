from typing import BinaryIO, TypedDict, type_check_only

from ._problem import Problem

__all__ = ["IMPOSSIBLE", "VERSION", "min_health", "read", "route", "run", "table"]

IMPOSSIBLE: int
VERSION: str

@type_check_only
class _Route(TypedDict):
    min_health: int
    moves: bytearray
    health: bytearray
    bottleneck: tuple[int, int]

def min_health(problem: Problem) -> int | None: ...
def route(problem: Problem) -> _Route | None: ...
def table(problem: Problem) -> tuple[int, bytearray]: ...
def read(
    file: BinaryIO, name: str, is_regular: bool, format: str | None, max_cells: int
) -> tuple[list[tuple[int, bytearray]], list[str]]: ...
def run(args: list[str]) -> int: ...
