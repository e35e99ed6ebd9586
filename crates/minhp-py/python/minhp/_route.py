"""The way across a board."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

_MOST_MOVES_SHOWN = 40


@dataclass(frozen=True, repr=False)
class Route:
    """The way across a board that survives on the least health. `route` makes one.

    Attributes:
        min_health: The health at the start, which is the board's answer.
        moves: A letter for each step: R for right, D for down.
        cells: Each cell entered, as (row, col), from the first to the last.
        health: The health after each of those cells. It never passes the cap.
        bottleneck: The first cell at which health is lowest, as (row, col).
    """

    min_health: int
    moves: str
    health: list[int] = field(hash=False)
    bottleneck: tuple[int, int]

    @cached_property
    def cells(self) -> list[tuple[int, int]]:
        """Each cell entered, as (row, col), from the first to the last."""
        row, cells = 0, [(0, 0)]
        for steps, move in enumerate(self.moves, 1):
            row += move == "D"
            cells.append((row, steps - row))
        return cells

    def __repr__(self) -> str:
        moves, end = repr(self.moves), _MOST_MOVES_SHOWN // 4
        if len(self.moves) > _MOST_MOVES_SHOWN:
            moves = (
                f"'{self.moves[:end]}...{self.moves[-end:]}' ({len(self.moves)} moves)"
            )
        return f"Route(min_health={self.min_health}, moves={moves}, bottleneck={self.bottleneck})"
