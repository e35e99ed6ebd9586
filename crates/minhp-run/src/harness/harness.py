"""Runs a solution as a judge would.

    harness.py FILE FOLDER REGIONS [survey | CHOICE]

`survey` lists its functions, and a choice calls one of them on each board. With neither, the file is
run as a whole program. FOLDER has its siblings, and REGIONS are its marked lines.
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable, NoReturn

import loader

if "MINHP_WATCH" in os.environ:
    import watcher

MOST_FRAMES = 12
# Windows gives the main thread 1 or 2 MB, which the longest route overflows.
LEAST_STACK_BYTES = 8 << 20
STACK_BYTES = 200 << 20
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


def serve(
    load: Callable[[], Callable[[list[list[int]]], Any]], solution: loader.Solution
) -> None:
    # The boards move aside, and leave a standard input that is real but empty.
    boards = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    call = load()
    reply("ready")
    for size in boards:
        board = [
            list(map(int, next(boards).split())) for _ in range(int(size.split()[0]))
        ]
        if "MINHP_WATCH" in os.environ:
            reply(
                watcher.watch(call, board, solution.filename, "\n".join(solution.lines))
            )
        else:
            reply(loader.answer_text(call(board)))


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
    loader.prepare()
    # It comes last, so that a sibling named `random.py` hides no module of the library.
    sys.path = [*sys.path[1:], folder]
    sys.dont_write_bytecode = True
    package = sys.modules["minhp_folder"] = types.ModuleType("minhp_folder")
    package.__path__ = [folder]
    try:
        with open(file, encoding="utf-8") as text:
            solution = loader.Solution(text.read(), json.loads(regions), file)
    except SyntaxError as error:
        fail(error.with_traceback(None), None)
    except loader.NoVerdict as error:
        fail(error, str(error))
    sys.argv = [file]
    try:
        if task == "survey":
            reply(json.dumps(solution.facts()))
        elif task:
            serve(
                lambda: solution.load(json.loads(task), package.__name__),
                solution,
            )
        else:
            solution.run(package.__name__)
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
