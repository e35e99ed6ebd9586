"""Why the answer is what it is, as text or as a picture."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Literal

from . import _native
from ._problem import make_problem

if TYPE_CHECKING:
    from typing import SupportsIndex

    from ._arrays import Array
    from ._types import Path, Wall, WalledLists


class Explanation:
    """Why a board's answer is what it is. `explain` makes one.

    It shows as a picture in a notebook, prints as the text of `minhp explain`, and can be saved.
    """

    def __init__(self, question: _native.Question) -> None:
        self._question = question
        # Asked now, so that `explain` itself raises for a question with no answer.
        self._headline = question.headline()

    def save(self, path: Path) -> None:
        """Write the picture to a .svg or .png file, or to a .html page with a player.

        A file that is there already is replaced whole, or not at all.

        Raises:
            OSError: The file cannot be written.
            ValueError: The name has another ending, or the table is too large to draw.
        """
        self._question.save(os.fsdecode(path))

    def __str__(self) -> str:
        return self._question.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<minhp.Explanation: {self._headline}>"

    def _repr_svg_(self) -> str:
        return self._question.svg()


def explain(
    board: WalledLists | Array,
    *,
    show: Literal["route", "needs", "blank"] = "route",
    hp: SupportsIndex | None = None,
    moves: str | None = None,
    wall: Wall | None = None,
    floor: SupportsIndex = 1,
    cap: SupportsIndex | None = None,
    title: str = "",
) -> Explanation:
    """Return the board's route and why less health fails: to show, print or save.

    >>> explain([[0, -5], [-9, 0]])
    <minhp.Explanation: Least starting health: 6>

    Args:
        board: As for `min_health`. It is copied, so later changes to it are not shown.
        show: What goes beside the board: "route" for the health along the route, "needs"
            for the table of needs, or "blank" for a worksheet with no answer in it.
        hp: A starting health to judge.
        moves: A route to try, such as "DDRR": what it needs, and where it parts from a
            best one. This is the command's `--try`.
        wall, floor, cap: As for `min_health`.
        title: A name for the board.

    Raises:
        ValueError: As for `min_health`; or the moves are no route across the board, `hp`
            is above the cap, or a worksheet is asked for with `hp` or `moves`.
        TypeError: As for `min_health`.
    """
    problem = make_problem(board, wall, floor, cap)
    return Explanation(_native.Question(problem, show, hp, moves, title))
