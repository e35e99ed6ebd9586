"""Runs a solution in the playground, with the command's own loader and watcher.

Each method gives JSON to python.js.
"""

from __future__ import annotations

import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

import loader
import watcher

MOST_FRAMES = 12
# Several frames for each cell of the longest route. More would only make an endless recursion slow.
DEEPEST = 10 * loader.LONGEST_ROUTE


class Runtime:
    def __init__(self, file: str) -> None:
        loader.prepare(is_stack_small=True)
        self.file = file
        self.call: Callable[[list[list[int]]], Any] | None = None

    def survey(self, source: str, regions: str) -> str:
        self.source, self.call, self.regions = source, None, json.loads(regions)
        self.is_variant = False
        try:
            self.solution = loader.Solution(source, self.regions, self.file)
        except SyntaxError as error:
            log = "".join(traceback.format_exception_only(error))
            return json.dumps({"log": log, "line": error.lineno})
        except loader.NoVerdict as error:
            return json.dumps({"excuse": str(error)})
        return json.dumps(self.solution.facts())

    def choose(self, choice: str) -> None:
        self.choice = json.loads(choice)

    def vary(self, source: str) -> None:
        self.source, self.call, self.is_variant = source, None, True

    def run(self, board: str, is_fresh: bool, is_watched: bool) -> str:
        kept, self.call = self.call, None
        try:
            call = self.load() if is_fresh or is_watched or not kept else kept
            if is_watched:
                answer = watcher.watch(call, json.loads(board), self.file)
            else:
                answer = loader.answer_text(call(json.loads(board)))
                self.call = call
            return json.dumps({"answer": answer})
        except BaseException as error:  # noqa: BLE001
            is_told = not (is_watched or isinstance(error, KeyboardInterrupt))
            result: dict[str, object] = {}
            if is_told:
                result = {"answer": "crash"} if self.is_variant else self.failure(error)
            release(error)
            return json.dumps(result)
        finally:
            for stream in (sys.stdout, sys.stderr):
                if not stream.closed:
                    stream.flush()

    def load(self) -> Callable[[list[list[int]]], Any]:
        """Undoes what solutions often change, since one Python serves every check."""
        sys.setrecursionlimit(DEEPEST)
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        if self.is_variant:
            self.solution = loader.Solution(self.source, self.regions, self.file)
        return self.solution.load(self.choice)

    def failure(self, error: BaseException) -> dict[str, object]:
        excuse = self.solution.excuse(error)
        if excuse:
            return {"excuse": excuse}
        steps = traceback.walk_tb(error.__traceback__)
        own = [
            (frame.f_code, line)
            for frame, line in steps
            if frame.f_code.co_filename == self.file
        ]
        lines = self.source.split("\n")
        frames = [
            (self.file, line, code.co_name, lines[line - 1])
            for code, line in own[-MOST_FRAMES:]
        ]
        log = traceback.format_list(frames) + traceback.format_exception_only(error)
        return {
            "exception": {
                "name": type(error).__name__,
                "log": "".join(log),
                "lines": loader.own_lines(error, self.file),
            }
        }


def release(error: BaseException) -> None:
    """Frees a traceback link by link. Python would recurse, and overflow the browser's stack."""
    links, link = [], error.__traceback__
    error.__traceback__ = None
    while link:
        links.append(link)
        link.tb_next, link = None, link.tb_next
    while links:
        links.pop()
