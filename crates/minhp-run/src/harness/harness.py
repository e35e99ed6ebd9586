"""Runs solution.py as a judge would.

With CLASS FUNCTION ARGUMENT... it calls that function on each board (`-` means no class).
With no arguments it runs the file as a whole program.
"""

# Running the solution is this file's whole job.
# ruff: noqa: S102

from __future__ import annotations
import __future__

import builtins
import functools
import importlib
import os
import sys
import traceback
import types
from typing import Any

FILE = "solution.py"
VERSION = sys.version_info[:2]
LONGEST_ROUTE = 2000
MODULES = """
    typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json array
"""


def free_the_cache() -> None:
    """Lets recursion through `lru_cache` go as deep as any other.

    Since 3.12, calls through C have a fixed limit, which is a few hundred in some builds.
    `functools` falls back on a cache in Python when it cannot import the one in C.
    """

    @functools.lru_cache(None)
    def dig(depth: int) -> int:
        return depth and dig(depth - 1)

    try:
        dig(LONGEST_ROUTE)
    except RecursionError:
        vars(sys)["modules"]["_functools"] = None
        importlib.reload(functools)


def load(name: str) -> dict[str, Any]:
    """Runs the file as a module with the usual imports, and gives its names."""
    module = sys.modules[name] = types.ModuleType(name)
    names = vars(module)
    for library in MODULES.split():
        exec(f"from {library} import *", names)
    exec("import " + ", ".join(MODULES.split()), names)
    for hidden in [n for n in names if hasattr(builtins, n) and not n.startswith("_")]:
        del names[hidden]
    # LeetCode's "Python" is Python 2.
    names.update(__file__=FILE, xrange=range, raw_input=input)
    vars(sys)["maxint"] = sys.maxsize
    # An older Python cannot evaluate the annotations that judges' templates use.
    flags = __future__.annotations.compiler_flag if VERSION < (3, 10) else 0
    with open(FILE, encoding="utf-8") as file:
        exec(compile(file.read(), FILE, "exec", flags, dont_inherit=True), names)
    return names


def serve(owner: str, function: str, *arguments: str) -> None:
    # The boards move aside, and leave a standard input that is real but empty.
    boards = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    prints, replies = sys.stdout, sys.stderr

    def reply(text: str) -> None:
        if not prints.closed:
            prints.flush()
        replies.write("\x01minhp " + text[:200].replace("\n", " ") + "\n")
        replies.flush()

    reply("ready")
    names = load("solution")
    for size in boards:
        rows, cols = map(int, size.split())
        board = [list(map(int, next(boards).split())) for _ in range(rows)]
        given = {"board": board, "rows": rows, "cols": cols}
        call = names[function] if owner == "-" else getattr(names[owner](), function)
        answer = call(*(given[argument] for argument in arguments))
        reply(repr(answer) if isinstance(answer, str) else str(answer))


def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
    """Prints a traceback of the solution's own innermost frames."""
    frames = []
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            frames.append(trace)
        trace = trace.tb_next
    sys.stdout.flush()
    traceback.print_exception(kind, error, frames[-12:][0] if frames else None)


if __name__ == "__main__":
    sys.excepthook = report
    sys.setrecursionlimit(300_000)
    if not hasattr(functools, "cache"):
        vars(functools)["cache"] = functools.lru_cache(None)
        vars(functools)["__all__"].append("cache")
    if VERSION >= (3, 12):
        free_the_cache()
    if sys.argv[1:]:
        serve(*sys.argv[1:])
    else:
        load("__main__")
