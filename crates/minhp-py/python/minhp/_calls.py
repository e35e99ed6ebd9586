"""Calling a user's function for the examiner, within this process."""

from __future__ import annotations

import copy
import dis
import functools
import inspect
import linecache
import os
import sys
import sysconfig
import traceback
import types
from collections import Counter
from collections.abc import Callable
from typing import Any

from . import _native
from ._stoppable import Board, Call, call_each
from ._variants import variant

# Every judge could send it, and it takes a solution through all its cases.
TRIAL_BOARD = [[0, -1], [-2, 0]]
TRIAL_SECONDS = 0.5
MOST_FRAMES = 12
LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *(os.path.dirname(__file__), "<minhp", "<frozen"),
)


def module_of(source: str) -> Any:
    module = types.ModuleType(__name__)
    exec(compile(source, "<minhp>", "exec", dont_inherit=True), vars(module))  # noqa: S102
    return module


# The command's own, so that a function is called and watched here just as it is there.
loader, watcher = module_of(_native.LOADER), module_of(_native.WATCHER)


class Calls:
    """The runner of `check.rs`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if inspect.isclass(function):
            raise TypeError(
                f"give a method of an object, as in {function.__name__}().method"
            )
        self.function, self.call = function, caller(with_new_object(function))
        # The code of its file that it runs, and the globals of that.
        self.ran: dict[types.CodeType, dict[str, Any]] = {}
        self.name = getattr(function, "__name__", "the function")
        self.filename = ""
        # The tables and caches that the function can reach, each with its state after one call.
        self.stores: dict[str, tuple[Any, str]] = {}

    def survey(self) -> tuple[str, str, list[tuple[int, str]]]:
        """Gives the function's name, its file and its lines.

        It may be wrapped in any way, so they are taken from the code that does the work in a trial.
        """
        steps: Counter[types.CodeType] = Counter()
        reached: dict[str, Any] = {}

        def count(frame: types.FrameType, event: str, _: Any) -> Any:
            if frame.f_code.co_filename.startswith(LIBRARIES):
                return None
            if frame.f_code not in steps:
                reached.update(names_at(frame))
                self.ran[frame.f_code] = frame.f_globals
            steps[frame.f_code] += 1
            return count

        def trial(board: Board) -> Any:
            sys.settrace(count)
            return self.call(board)

        call_each(trial, [copy.deepcopy(TRIAL_BOARD)], TRIAL_SECONDS)
        self.stores = {
            name: (value, state_of(value)) for name, value in reached.items()
        }
        self.filename = max(steps, key=steps.__getitem__).co_filename if steps else ""
        codes = [code for code in steps if code.co_filename == self.filename]
        self.ran = {code: self.ran[code] for code in codes}
        if codes and not self.name.isidentifier():
            self.name = next(
                (code.co_name for code in codes if code.co_name[0] != "<"),
                "the function",
            )
        numbers = {number for code in codes for number in lines_of(code)}
        lines = [
            (number, linecache.getline(self.filename, number).rstrip())
            for number in numbers
        ]
        file = (
            os.path.basename(self.filename)
            if os.path.exists(self.filename)
            else "your code"
        )
        return self.name, file, lines

    def answer(self, boards: list[Board], seconds: float) -> list[Call]:
        calls = call_each(
            lambda board: loader.answer_text(self.call(board)), boards, seconds
        )
        last = calls[-1]
        if last.error:
            frames = traceback.extract_tb(last.error.__traceback__)
            own = [
                frame for frame in frames if not frame.filename.startswith(LIBRARIES)
            ]
            cause = traceback.format_exception_only(type(last.error), last.error)
            last.traceback = "".join(traceback.format_list(own[-MOST_FRAMES:]) + cause)
            last.lines = loader.own_lines(last.error, self.filename)
        return calls

    def watch(self, boards: list[Board], seconds: float) -> list[Call]:
        return call_each(
            lambda board: watcher.watch(self.call, board, self.filename),
            boards,
            seconds,
        )

    def source(self) -> str:
        return "".join(linecache.getlines(self.filename))

    def take_up(self, text: str) -> None:
        """From now on, calls the function as it would be if its file had this text."""

        @functools.cache
        def load() -> Callable[[Board], Any]:
            names = next(iter(self.ran.values()))
            return caller(
                with_new_object(
                    variant(self.function, text, self.filename, self.ran, names)
                )
            )

        self.call = lambda board: load()(board)

    def notes(self) -> list[str]:
        """What to add to the report of a failure."""
        kept = [
            name
            for name, (value, state) in self.stores.items()
            if state_of(value) != state
        ]
        return [
            f"`{name}` outlives a call. Unless it is reset for each board, this failure may come "
            "from an earlier board."
            for name in kept[:1]
        ]


def caller(function: Callable[..., Any]) -> Callable[[Board], Any]:
    names = [
        name
        for name, each in inspect.signature(function).parameters.items()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    order = _native.arguments_for(names or ["board"])
    if not order:
        raise TypeError("the function must take the board alone, or with its two sizes")
    return lambda board: function(*loader.values(order, board))


def with_new_object(function: Callable[..., Any]) -> Callable[..., Any]:
    """A judge calls a method on a new object for each board."""
    if not inspect.ismethod(function):
        return function

    def call(*arguments: Any) -> Any:
        return function.__func__(copy.deepcopy(function.__self__), *arguments)

    try:
        copy.deepcopy(function.__self__)
    except TypeError:
        return function
    vars(call)["__signature__"] = inspect.signature(function)
    return call


def lines_of(code: types.CodeType) -> range:
    last = max(line or 0 for _, line in dis.findlinestarts(code))
    return range(code.co_firstlineno, last + 1)


def names_at(frame: types.FrameType) -> dict[str, Any]:
    """What a function can reach as it starts: its arguments, its closure, globals and its class."""
    outer = {**frame.f_globals, **vars(type(frame.f_locals.get("self")))}
    return {
        **{name: outer[name] for name in frame.f_code.co_names if name in outer},
        **frame.f_locals,
    }


def state_of(value: Any) -> str:
    if callable(value) and hasattr(value, "cache_info"):
        return repr(value.cache_info().currsize)
    return repr(value) if isinstance(value, (dict, list, set)) else ""
