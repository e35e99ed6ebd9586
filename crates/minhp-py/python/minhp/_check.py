"""Checking a function of one's own."""

from __future__ import annotations

import datetime
import json
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from . import _native

LONGEST_TIMEOUT = 1e6


@dataclass(frozen=True)
class CheckResult:
    """What `check` found. It shows as the report, in a notebook and in `print`.

    The attributes have the values of `minhp check --json`, and are None where they do not apply.

    Attributes:
        verdict: "accepted", "wrong_answer", "crash" or "timeout".
        board: The failing board, as small as it could be made.
        expected: The right answer for that board.
        actual: The wrong answer: a number, or a string such as "inf".
        mistake: The name of a known mistake.
        line: The line that crashed, or else the first that `fix` changes, in its file or cell.
        fix: Small changes with which the function passed the whole suite. Each has a `line`, and
            that line's `old` and `new` text.
        groups: "passed", "failed" or "skipped" for each group of boards.
    """

    verdict: str
    board: list[list[int]] | None
    expected: int | None
    actual: int | str | None
    mistake: str | None
    line: int | None
    groups: dict[str, str]
    fix: list[dict[str, Any]] | None
    _text: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "accepted"

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        import html

        return f"<pre>{html.escape(self._text)}</pre>"


def check(
    function: Callable[..., Any],
    *,
    limits: str | None = None,
    seed: int = 1,
    timeout: float | None = None,
    fix: bool = True,
) -> CheckResult:
    """Run the suite of `minhp check` through a function, and say where it goes wrong.

    >>> result = check(lambda board: 1)
    >>> result.verdict, result.board, result.expected
    ('wrong_answer', [[-1]], 2)

    The function runs in this process, on a thread of its own. A bound method gets a copy of its
    object for each board. The result is true if the function was accepted.

    Args:
        function: It takes a list of rows, alone or with the two sizes, and returns the answer.
        limits: The judge whose boards to use, or ranges such as "sides=2..50,cells=-99..99". By
            default `calculateMinimumHP` means "leetcode", and an unknown name "code360".
        seed: Another seed gives other boards.
        timeout: The seconds for each board. The default is 5, plus 55 for a million cells.
        fix: Whether to look for a small change that mends a wrong function. Changed copies of it are
            then run too.

    Raises:
        TypeError: It is no function, or takes other arguments.
        ValueError: There are no such limits, or the seed or the timeout is out of range.
    """
    # Its imports would slow the start of every program that only solves.
    from ._calls import Calls

    if not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"seed is {seed}, not a number from 0 to 2**64 - 1")
    if timeout is not None and not 0.001 <= timeout <= LONGEST_TIMEOUT:
        raise ValueError(
            f"timeout is {timeout}, not a number of seconds from 0.001 to 1000000"
        )
    limit = None if timeout is None else datetime.timedelta(seconds=timeout)
    found, text = _native.check(Calls(function), limits, seed, limit, fix)
    keys = [each.name for each in fields(CheckResult) if each.name != "_text"]
    values = json.loads(found)
    return CheckResult(
        **{key: values.get(key) for key in keys}, _text=text.rstrip("\n")
    )
