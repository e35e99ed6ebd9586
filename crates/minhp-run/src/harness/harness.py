"""Runs a solution as a judge would.

    harness.py FILE FOLDER REGIONS [survey | CHOICE]

`survey` lists its functions, and a choice calls one of them on each board. With neither, the file is
run as a whole program. FOLDER has its siblings, and REGIONS are its marked lines.

In a batch of variants, MINHP_VARIANT numbers the one to run. With MINHP_COUNT, which is what a whole
program reads before a board, such a program is called as a function is.
"""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
import sys
import threading
import traceback
import types
from typing import TYPE_CHECKING, Callable, NoReturn

import loader

if "MINHP_WATCH" in os.environ:
    import watcher

if TYPE_CHECKING:
    Call = Callable[[list[list[int]]], str]

PACKAGE = "minhp_folder"
MOST_FRAMES = 12
# Windows gives the main thread 1 or 2 MB, which the longest route overflows.
LEAST_STACK_BYTES = 8 << 20
STACK_BYTES = 200 << 20
BOARDS = os.fdopen(os.dup(0))
PRINTS = sys.stdout
# A copy, which the solution may not close.
REPLIES = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")


def flush_prints() -> None:
    with contextlib.suppress(OSError, ValueError):
        PRINTS.flush()


def reply(text: str) -> None:
    flush_prints()
    REPLIES.write(f"MINHP_ANSWER {text}\n")
    REPLIES.flush()


def serve(call: Call, variant: Callable[[int], Call]) -> None:
    reply("ready")
    for size in BOARDS:
        rows, cols = map(int, size.split())
        board = [list(map(int, next(BOARDS).split())) for _ in range(rows)]
        if rows:
            reply(call(board))
        else:
            call = variant(cols)


def take_input() -> None:
    """The boards have moved aside. This leaves a standard input that is real but empty."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def function_of(solution: loader.Solution, choice: str) -> Call:
    call = solution.load(json.loads(choice), PACKAGE)
    if "MINHP_WATCH" in os.environ:
        return lambda board: watcher.watch(call, board, solution.filename)
    return lambda board: loader.answer_text(call(board))


def output_of(program: loader.Solution, board: list[list[int]]) -> str:
    """Runs a whole program in this process."""
    lines = [[len(board), len(board[0])], *board]
    text = os.environ["MINHP_COUNT"] + "".join(
        " ".join(map(str, line)) + "\n" for line in lines
    )
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    sys.stdout = output = io.TextIOWrapper(io.BytesIO())
    with contextlib.suppress(SystemExit):
        program.run(PACKAGE)
    output.seek(0)
    return loader.answer_text(output.read().strip()).strip("'")


def variant_of(regions: str, choice: str, number: int) -> Call:
    @functools.lru_cache(None)
    def load() -> Call:
        solution = read(f"minhp_v{number}.py", regions)
        return (
            function_of(solution, choice)
            if choice
            else functools.partial(output_of, solution)
        )

    def call(board: list[list[int]]) -> str:
        # An endless recursion then ends soon.
        sys.setrecursionlimit(200 + 10 * (len(board) + len(board[0])))
        try:
            return load()(board)
        except (Exception, SystemExit):  # noqa: BLE001
            return "crash"

    return call


def read(file: str, regions: str) -> loader.Solution:
    with open(file, encoding="utf-8") as text:
        return loader.Solution(text.read(), json.loads(regions), file)


def fail(error: BaseException, excuse: str | None) -> NoReturn:
    """Prints why there is no verdict, or else a traceback of the solution's innermost frames."""
    flush_prints()
    frames, trace = [], error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename not in (__file__, loader.__file__):
            frames.append(trace)
        trace = trace.tb_next
    if excuse:
        REPLIES.write(f"MINHP_EXCUSE {excuse}\n")
    else:
        first = frames[-MOST_FRAMES:][0] if frames else None
        traceback.print_exception(type(error), error, first, file=REPLIES)
    REPLIES.flush()
    os._exit(1)


def main(file: str, folder: str, regions: str, task: str = "") -> None:
    # The loader's test of the stack covers a judge's longest route, and a setter's may be longer.
    longest_route = 2 * int(os.environ.get("MINHP_LONGEST_SIDE", "0"))
    loader.prepare(is_stack_small=longest_route > loader.LONGEST_ROUTE)
    # It comes last, so that a sibling named `random.py` hides no module of the library.
    sys.path = [*sys.path[1:], folder]
    sys.dont_write_bytecode = True
    sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    sys.modules[PACKAGE].__path__ = [folder]
    if "MINHP_VARIANT" in os.environ:
        file = f"minhp_v{os.environ['MINHP_VARIANT']}.py"
    try:
        solution = read(file, regions)
    except SyntaxError as error:
        fail(error.with_traceback(None), None)
    except loader.NoVerdict as error:
        fail(error, str(error))
    sys.argv = [file]
    try:
        if task == "survey":
            reply(json.dumps(solution.facts()))
        elif task or "MINHP_COUNT" in os.environ:
            take_input()
            own = function_of(solution, task) if task else str
            serve(own, functools.partial(variant_of, regions, task))
        else:
            solution.run(PACKAGE)
    except Exception as error:  # noqa: BLE001
        fail(error, solution.excuse(error))


def has_deep_stack() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    size = resource.getrlimit(resource.RLIMIT_STACK)[0]
    return not 0 <= size < LEAST_STACK_BYTES


def main_on_thread() -> None:
    """Only the main thread may set the exit status, so this one ends the process itself."""
    try:
        main(*sys.argv[1:])
    except SystemExit as ending:
        flush_prints()
        os._exit(ending.code if isinstance(ending.code, int) else bool(ending.code))


if has_deep_stack():
    main(*sys.argv[1:])
else:
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=main_on_thread)
    thread.start()
    # Once the main thread has ended, Python starts no other.
    thread.join()
