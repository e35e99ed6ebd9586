"""Calls that can be stopped.

They run on a thread of their own, which can have a deep stack and a tracer, while the caller's
thread keeps the time and handles Ctrl-C.
"""

from __future__ import annotations

import contextlib
import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

Board = list[list[int]]

# A route has up to 2000 cells, and a recursion may take several calls for each.
RECURSION_LIMIT = 20_000
STACK_BYTES = 128 << 20
TICK = 0.05
# A thread that waits inside C, as in `time.sleep`, is left to stop when it wakes.
STOP_TICKS = 10
MOST_PRINTED = 16 << 10


@dataclass
class Call:
    """With neither an answer nor an error, it was stopped."""

    started: float = field(default_factory=time.perf_counter)
    seconds: float = 0
    answer: str | None = None
    error: BaseException | None = None
    printed: str = ""
    traceback: str | None = None
    lines: list[int] = field(default_factory=list)


class Stop(BaseException):
    """Raised within the function, past its `except Exception`."""


class Prints(io.StringIO):
    """Keeps the start of what each call prints."""

    def __init__(self, calls: list[Call]) -> None:
        super().__init__()
        self.calls = calls

    def write(self, text: str) -> int:
        if self.calls and len(self.calls[-1].printed) < MOST_PRINTED:
            self.calls[-1].printed += (
                text[:MOST_PRINTED].encode(errors="replace").decode()
            )
        return len(text)


def call_each(
    function: Callable[[Board], str], boards: list[Board], seconds: float
) -> list[Call]:
    """Calls the function on the first board, and on more for as long as it answers quickly."""
    calls: list[Call] = []
    done, stopping = threading.Event(), threading.Event()

    def work() -> None:
        try:
            for board in boards:
                calls.append(call := Call())
                call.answer = function(board)
                call.seconds = time.perf_counter() - call.started
                if stopping.is_set() or time.perf_counter() - calls[0].started > TICK:
                    break
        except Stop:
            pass
        except BaseException as error:  # noqa: BLE001
            calls[-1].error = None if stopping.is_set() else error
        finally:
            done.set()

    thread = threading.Thread(target=work, name="minhp.check", daemon=True)
    prints = Prints(calls)
    with (
        stoppable_threads(),
        contextlib.redirect_stdout(prints),
        contextlib.redirect_stderr(prints),
    ):
        try:
            thread.start()
            while not done.wait(min(TICK, seconds)):
                if calls and time.perf_counter() - calls[-1].started > seconds:
                    break
        finally:
            stopping.set()
            for _ in range(STOP_TICKS):
                if thread.ident is None or done.is_set():
                    break
                raise_in(thread.ident)
                done.wait(TICK)
    if isinstance(calls[-1].error, KeyboardInterrupt):
        raise calls[-1].error
    return calls[:]


def raise_in(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread), ctypes.py_object(Stop)
    )


@contextlib.contextmanager
def stoppable_threads() -> Iterator[None]:
    """They get a deep stack. A `Stop` that lands in a finaliser is sent again, and not reported."""
    limit, stack = sys.getrecursionlimit(), threading.stack_size(STACK_BYTES)
    report = sys.unraisablehook
    try:
        sys.unraisablehook = lambda it: None if it.exc_type is Stop else report(it)
        sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
        yield
    finally:
        sys.setrecursionlimit(limit)
        threading.stack_size(stack)
        sys.unraisablehook = report
