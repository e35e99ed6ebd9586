"""The least starting health with which to cross a grid, moving right or down.

Every cell entered is added to the player's health, which must never fall below 1.
The problem is known as Minimum HP and as Dungeon Game.

>>> import minhp
>>> minhp.min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
7

A board is a list of rows, a flat list (one row) or a NumPy array. Its cells are whole
numbers from -2**31 to 2**31 - 1. Rows and columns are counted from 0. The keywords `wall`,
`floor` and `cap` change the rules. `explain` shows why, as text or as a picture. `read` and
`parse` give the boards of a file or of pasted text. `check` finds where a function of your
own goes wrong.
"""

from . import _native
from ._check import CheckResult, check
from ._explain import Explanation, explain
from ._read import ReadWarning, parse, read
from ._route import Route
from ._solve import min_health, route, table
from ._stack import min_health_each

__all__ = [
    "CheckResult",
    "Explanation",
    "ReadWarning",
    "Route",
    "check",
    "explain",
    "min_health",
    "min_health_each",
    "parse",
    "read",
    "route",
    "table",
]
__version__: str = _native.VERSION

# Tracebacks and pickles then name the public home, and the private ones can move.
CheckResult.__module__ = __name__
Explanation.__module__ = ReadWarning.__module__ = Route.__module__ = __name__
