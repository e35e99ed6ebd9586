from datetime import timedelta
from typing import TypedDict, final, type_check_only

from typing_extensions import Self

from ._problem import Problem
from ._read import File, Settings

__all__ = [
    "IMPOSSIBLE",
    "LOADER",
    "VERSION",
    "WATCHER",
    "Question",
    "arguments_for",
    "check",
    "doubt_about_columns",
    "min_health",
    "min_health_each",
    "read",
    "route",
    "run",
    "table",
]

IMPOSSIBLE: int
LOADER: str
WATCHER: str
VERSION: str

@type_check_only
class _Route(TypedDict):
    min_health: int
    moves: bytearray
    health: bytearray
    bottleneck: tuple[int, int]

@type_check_only
class _Reading(TypedDict):
    boards: list[tuple[int, bytearray, int | None]]
    notes: list[str]

@final
class Question:
    def __new__(
        cls, problem: Problem, show: str, hp: object, moves: str | None, title: str
    ) -> Self: ...
    def headline(self) -> str: ...
    def text(self) -> str: ...
    def svg(self) -> str: ...
    def save(self, path: str) -> None: ...

def min_health(problem: Problem) -> int | None: ...
def min_health_each(problem: Problem) -> bytearray: ...
def route(problem: Problem) -> _Route | None: ...
def table(problem: Problem) -> tuple[int, bytearray]: ...
def doubt_about_columns(records: str, cols: int) -> str | None: ...
def read(
    file: File, name: str | None, can_seek: bool, settings: Settings
) -> _Reading: ...
def run(args: list[str]) -> int: ...
def arguments_for(names: list[str]) -> list[str] | None: ...
def check(
    calls: object,
    limits: str | None,
    seed: int,
    timeout: timedelta | None,
    looks_for_fix: bool,
) -> tuple[str, str]: ...
