"""Lists the functions in a solution's text, loads what the chosen one needs, and calls it.

It reads and writes nothing, so the command and the playground share it. Its facts, and the choice
that it is given, are described in `source/loaded.rs` of minhp-check.
"""

# Running the solution is this file's whole job.
# ruff: noqa: S102

from __future__ import annotations
import __future__

import ast
import builtins
import copy
import dis
import functools
import importlib
import re
import sys
import traceback
import types
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Callable

LONGEST_ROUTE = 2000
LONGEST_ANSWER = 200
MOST_LINES = 100
JUDGES_MODULES = """
    typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json array
"""

SIGNS_OF_PYTHON_2 = r"\b(?:xrange|raw_input|maxint)\b|class Solution\(object\)"
# Each pattern is for a line that does not parse, or for an error's message.
ONLY_IN_PYTHON_2 = {
    r"\bprint(?:\s+[^\s(=]|['\"])": "write print(...), with brackets",
    r"\bexcept\s+[\w.]+\s*,\s*\w+\s*:": "write `except Error as name:`",
    r"\b\d+L\b": "leave out the L after the number",
    r"<>": "write != for <>",
    r"\blambda\s*\(": "give the lambda one parameter, and index it",
    r"attribute 'has_key'": "write `key in table`",
    r"attribute 'iter(?:items|keys|values)'": "write items, keys or values",
    r"name 'long' is not": "write int for long",
    r"module named 'Queue'": "import queue",
}
# These are plain slips, unless the text shows signs of Python 2.
LIKELY_PYTHON_2 = {
    r"'(?:range|map|filter|zip)'|type map": "put list(...) around range, map, filter and zip",
    r"not supported between .*NoneType": "write -inf where None is compared with a number",
    r"inconsistent use of tabs": "indent with spaces only",
}

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class NoVerdict(Exception):
    """Why the solution cannot be judged, through no fault of its own."""


class Statement:
    """A statement at the top level, with the global names that it uses and binds."""

    def __init__(self, node: ast.stmt, code: types.CodeType) -> None:
        self.node, self.code = node, code
        self.is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        self.is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        self.uses: set[str] = set()
        self.binds: set[str] = set()
        blocks = [code]
        for block in blocks:
            blocks += [
                inner for inner in block.co_consts if isinstance(inner, types.CodeType)
            ]
            for step in dis.get_instructions(block):
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    self.uses.add(step.argval)
                elif step.opname == "STORE_GLOBAL" or (step.opname, block) == (
                    "STORE_NAME",
                    code,
                ):
                    self.binds.add(step.argval)


class Solution:
    """Raises SyntaxError or NoVerdict. `regions` are the first and last lines between markers."""

    def __init__(
        self, source: str, regions: Sequence[Sequence[int]], filename: str
    ) -> None:
        self.lines, self.filename = source.split("\n"), filename
        self.marked = [range(first, last + 1) for first, last in regions]
        self.is_old = bool(re.search(SIGNS_OF_PYTHON_2, source))
        self.is_program = False
        # For each name that is missing because something was passed over, the reason.
        self.lost: dict[str, BaseException] = {}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.tree = self.parse()
            self.statements = list(compile_each(self.tree, filename))

    def parse(self) -> ast.Module:
        """Leaves out any block that does not parse, unless it is in the last marked region."""
        lines = list(self.lines)
        while True:
            try:
                return ast.parse("\n".join(lines), self.filename)
            except SyntaxError as error:
                block = self.block_around(lines, error.lineno or 1)
                text = "\n".join(lines[block.start - 1 : block.stop - 1])
                excuse = self.python_2_remedy(f"{error.text} {error.msg}", error.lineno)
                reason = NoVerdict(excuse) if excuse else error
                if (
                    not self.marked
                    or set(block) & set(self.marked[-1])
                    or not text.strip()
                ):
                    raise reason from None
                for name in re.findall(r"(?m)^(?:def |class )?(\w+)", text):
                    self.lost[name] = reason
                lines[block.start - 1 : block.stop - 1] = [""] * len(block)

    def block_around(self, lines: list[str], number: int) -> range:
        """The numbers of the lines from one unindented statement, or marker, to the next."""
        starts = [
            at for at, line in enumerate(lines, 1) if re.match(r"[^\s#)\]}]", line)
        ]
        starts += [
            at for region in self.marked for at in (region.start - 1, region.stop)
        ]
        first = max((at for at in starts if at <= number), default=1)
        return range(
            first, min((at for at in starts if at > number), default=len(lines) + 1)
        )

    def facts(self) -> dict[str, Any]:
        functions = [
            {
                "name": path[-1],
                "owner": ".".join(path[:-1]),
                "path": path,
                "line": node.lineno,
                "text": "\n".join(self.lines[node.lineno - 1 : last_line(node)]),
                "parameters": parameters(node),
                "statement": at,
            }
            for at, each in enumerate(self.statements)
            for path, node in definitions(each.node, [])
        ]
        holders = {function["statement"] for function in functions}
        defines = [
            sorted(each.binds)
            if at in holders or isinstance(each.node, DEFINITIONS)
            else None
            for at, each in enumerate(self.statements)
        ]
        divides = self.is_old and any(map(is_division, ast.walk(self.tree)))
        doubt = (
            python_2("write // for /, which now gives a fraction") if divides else None
        )
        return {"functions": functions, "defines": defines, "doubt": doubt}

    def is_marked(self, line: int) -> bool:
        return any(line in region for region in self.marked)

    def load(
        self, choice: dict[str, Any], package: str = ""
    ) -> Callable[[list[list[int]]], Any]:
        """Runs the file, less its examples and tests, and gives a way to call the function."""
        names = judges_module("minhp_solution", self.filename, package)
        module = sys.modules[names["__name__"]]
        for statement, may_fail in self.plan(choice):
            try:
                exec(statement.code, names)
            except (Exception, SystemExit) as error:
                # A file may double as a command, which wants arguments or ends itself.
                wants_arguments = "argv" in ast.dump(statement.node)
                if not (may_fail or wants_arguments or isinstance(error, SystemExit)):
                    raise
                self.lost.update(dict.fromkeys(statement.binds or ["*"], error))
        *owners, name = choice["path"]

        def call(board: list[list[int]]) -> Any:
            holder = functools.reduce(getattr, owners, module)() if owners else module  # type: ignore[operator]
            return getattr(holder, name)(*values(choice["arguments"], board))

        return call

    def plan(self, choice: dict[str, Any]) -> Iterator[tuple[Statement, bool]]:
        """The statements to run, each with whether the function can do without it."""
        own = self.statements[choice["statement"]]
        statements = [
            each
            for at, each in enumerate(self.statements)
            if at not in choice["left_out"]
        ]
        needs, needed, size = set(own.binds), {own}, 0
        while size < len(needs):
            size = len(needs)
            needed |= {each for each in statements if each.binds & needs}
            needs = needs.union(*(each.uses for each in needed))
        for name in needs.difference(*(each.binds for each in statements)) & set(
            self.lost
        ):
            raise self.lost[name]
        others = [each for each in self.statements if each not in needed]
        has_driver = any(each.uses & own.binds for each in others)
        state = {
            name for each in needed - {own} if not each.is_import for name in each.binds
        }
        for each in statements:
            is_outside = choice["is_marked"] and not self.is_marked(each.node.lineno)
            if each in needed:
                yield each, False
            elif each.is_import:
                is_for_others = each.is_star or any(
                    each.binds & other.uses for other in others
                )
                yield each, is_outside or (has_driver and is_for_others)
            elif not (is_outside or has_driver):
                yield each, False
            elif each.uses & (state | {"sys"}) and not reaches(
                each, own, self.statements
            ):
                # It may fill a table, or set the path for an import.
                yield each, True

    def run(self, package: str = "") -> None:
        """Runs the file as a whole program."""
        self.is_program = True
        names = judges_module("__main__", self.filename, package)
        for statement in self.statements:
            exec(statement.code, names)

    def excuse(self, error: BaseException) -> str | None:
        """Why an exception from loading or calling the function is no fault of the solution."""
        if isinstance(error, NoVerdict):
            return str(error)
        line = next(iter(own_lines(error, self.filename)), None)
        remedy = self.python_2_remedy(str(error), line)
        if remedy:
            return remedy
        if isinstance(error, ImportError):
            return (
                f"{self.filename}:{line} imports what this Python lacks ({error}). "
                "Install it, or take the import out if the solution can do without it"
            )
        undefined = re.match(r"name '(\w+)' is not defined", str(error))
        if isinstance(error, NameError) and undefined:
            return self.excuse_for_name(undefined[1], line)
        if isinstance(error, (EOFError, FileNotFoundError)) and not self.is_program:
            return f"{self.filename}:{line} reads input, but a function gets only its board"
        if line is None and not isinstance(error, SyntaxError):
            return f"the function cannot be called as a judge calls it ({error!r})"
        return None

    def excuse_for_name(self, name: str, line: int | None) -> str | None:
        star = self.lost.get("*")
        if isinstance(star, ImportError):
            return self.excuse(star)
        if name in ("SortedList", "SortedDict", "SortedSet"):
            return f"{name} is LeetCode's. Install sortedcontainers, and import it from there"
        blocks = [each for each in self.statements if isinstance(each.node, ast.If)]
        is_set_aside = name in self.lost or any(name in each.binds for each in blocks)
        if is_set_aside and not self.is_program:
            return (
                f"{self.filename}:{line} uses {name}, which is set by code that a judge would "
                "not run. Work it out inside the function"
            )
        return None

    def python_2_remedy(self, text: str, line: int | None) -> str | None:
        remedies = {**ONLY_IN_PYTHON_2, **(LIKELY_PYTHON_2 if self.is_old else {})}
        for pattern, remedy in remedies.items():
            if re.search(pattern, text):
                return python_2(f"at {self.filename}:{line}, {remedy}")
        return None


def python_2(remedy: str) -> str:
    return (
        f"this looks like Python 2, and only Python 3 is run. To convert it, {remedy}"
    )


def is_division(node: ast.AST) -> bool:
    return isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div)


def compile_each(tree: ast.Module, filename: str) -> Iterator[Statement]:
    lazy_annotations = __future__.annotations.compiler_flag
    flags = (
        compile(tree, filename, "exec", dont_inherit=True).co_flags & lazy_annotations
    )
    # An older Python cannot evaluate the annotations that judges' templates use.
    if sys.hexversion < 0x030A0000:
        flags = lazy_annotations
    for node in tree.body:
        alone = copy.copy(tree)
        alone.body = [node]
        yield Statement(
            node, compile(alone, filename, "exec", flags, dont_inherit=True)
        )


def definitions(node: ast.AST, owners: list[str]) -> Iterator[tuple[list[str], Any]]:
    """The path and the node of each function that is not inside another."""
    if isinstance(node, ast.FunctionDef):
        yield [*owners, node.name], node
    elif isinstance(node, ast.Assign):
        if isinstance(node.value, ast.Lambda) and isinstance(node.targets[0], ast.Name):
            yield [*owners, node.targets[0].id], node.value
    else:
        inner = [*owners, node.name] if isinstance(node, ast.ClassDef) else owners
        for child in ast.iter_child_nodes(node):
            yield from definitions(child, inner)


def last_line(node: ast.AST) -> int:
    return max(getattr(inner, "lineno", 0) for inner in ast.walk(node))


def parameters(node: Any) -> list[str]:
    """Those that a caller must give."""
    names = [
        each.arg for each in getattr(node.args, "posonlyargs", []) + node.args.args
    ]
    needed = names[: len(names) - len(node.args.defaults)]
    return needed[1:] if needed[:1] in (["self"], ["cls"]) else needed


def reaches(start: Statement, goal: Statement, statements: list[Statement]) -> bool:
    """Whether one statement uses another, at any remove."""
    reached = [start]
    for one in reached:
        reached += [
            each for each in statements if each.binds & one.uses and each not in reached
        ]
    return goal in reached


@functools.lru_cache(None)
def judges_imports() -> dict[str, Any]:
    """The names that LeetCode supplies."""
    names: dict[str, Any] = {}
    for library in JUDGES_MODULES.split():
        exec(f"from {library} import *", names)
    exec("import " + ", ".join(JUDGES_MODULES.split()), names)
    names.setdefault("cache", functools.lru_cache(None))
    return {name: it for name, it in names.items() if not hasattr(builtins, name)}


def judges_module(name: str, filename: str, package: str) -> dict[str, Any]:
    """The names of a new module, as a judge would run it."""
    module = sys.modules[name] = types.ModuleType(name)
    names = vars(module)
    names.update(
        judges_imports(),
        __file__=filename,
        __package__=package,
        xrange=range,
        raw_input=input,
    )
    return names


def prepare(is_stack_small: bool = False) -> None:
    """Lets recursion go as deep as on a judge, through `lru_cache` too.

    Since 3.12, calls through C have a fixed limit, which is a few hundred in some builds.
    `functools` falls back on a cache in Python when it cannot import the one in C.
    """
    sys.setrecursionlimit(300_000)
    vars(sys)["maxint"] = sys.maxsize
    vars(functools).setdefault("cache", functools.lru_cache(None))

    @functools.lru_cache(None)
    def dig(depth: int) -> int:
        return depth and dig(depth - 1)

    try:
        dig(0 if is_stack_small else LONGEST_ROUTE)
    except RecursionError:
        is_stack_small = True
    if is_stack_small:
        vars(sys)["modules"]["_functools"] = None
        importlib.reload(functools)


def values(arguments: list[str], board: list[list[int]]) -> list[Any]:
    given = {"board": board, "rows": len(board), "cols": len(board[0])}
    return [given[argument] for argument in arguments]


def answer_text(answer: object) -> str:
    text = repr(answer) if isinstance(answer, str) else str(answer)
    return text[:LONGEST_ANSWER].replace("\n", " ")


def own_lines(error: BaseException, filename: str) -> list[int]:
    """The lines of the solution that were running, the innermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    return lines[::-1][:MOST_LINES]
