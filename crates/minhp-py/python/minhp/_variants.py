"""A user's function as it would be with another text for its file.

Only the definitions that it ran are made anew, among copies of its globals. So the rest of the file
is not run again, and the user's own function, tables and caches stay as they are.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import inspect
import types
from collections.abc import Callable, Collection
from typing import Any


def variant(
    function: Callable[..., Any],
    text: str,
    filename: str,
    ran: Collection[types.CodeType],
    own_globals: dict[str, Any],
) -> Callable[..., Any]:
    """`ran` is the code of that file which the function runs."""
    names = dict(own_globals)
    for name in {name for code in ran for name in code.co_names}:
        if isinstance(names.get(name), (dict, list, set)):
            names[name] = copy.deepcopy(names[name])
    tree = ast.parse(text, filename)
    whole = compile(tree, filename, "exec", dont_inherit=True)
    tree.body = [node for node in tree.body if defines_any(node, ran)]
    exec(compile(tree, filename, "exec", dont_inherit=True), names)  # noqa: S102

    def renewed(old: Any) -> Any:
        if inspect.ismethod(old):
            holder = copy.copy(old.__self__)
            with contextlib.suppress(TypeError):
                holder = copy.deepcopy(holder)
            holder.__class__ = renewed(type(holder))
            return getattr(holder, old.__name__)
        if isinstance(old, (dict, list, set)):
            return copy.deepcopy(old)
        name = getattr(old, "__name__", "")
        if own_globals.get(name) is old and names[name] is not old:
            return names[name]
        if (
            not isinstance(old, types.FunctionType)
            or old.__globals__ is not own_globals
        ):
            return old
        # It is a lambda, or was defined within another function.
        if old not in made:
            cells = tuple(types.CellType() for _ in old.__closure__ or ())
            code, defaults = (
                twin_of(old.__code__, whole),
                copy.deepcopy(old.__defaults__),
            )
            made[old] = types.FunctionType(code, names, name, defaults, cells)
            for cell, old_cell in zip(cells, old.__closure__ or ()):
                cell.cell_contents = renewed(old_cell.cell_contents)
        return made[old]

    made: dict[types.FunctionType, types.FunctionType] = {}
    new: Callable[..., Any] = renewed(function)
    return new


def defines_any(node: ast.stmt, ran: Collection[types.CodeType]) -> bool:
    names = {code.co_name for code in ran}
    methods = node.body if isinstance(node, ast.ClassDef) else [node]
    return any(isinstance(it, ast.FunctionDef) and it.name in names for it in methods)


def twin_of(old: types.CodeType, whole: types.CodeType) -> types.CodeType:
    """The code within `whole` that has the same name and place."""
    blocks = [whole]
    for block in blocks:
        blocks += [
            inner for inner in block.co_consts if isinstance(inner, types.CodeType)
        ]
    place = (old.co_name, old.co_firstlineno)
    return next((it for it in blocks if (it.co_name, it.co_firstlineno) == place), old)
