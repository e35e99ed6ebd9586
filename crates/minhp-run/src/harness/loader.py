"""Finds the function in a solution's text, loads what it needs, and calls it with a board.

It reads and writes nothing, so the command and the playground share it.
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
import inspect
import re
import sys
import traceback
import types
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Callable, NamedTuple

LONGEST_ROUTE = 2000
LONGEST_ANSWER = 200
JUDGES_MODULES = """
    typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json array
"""
MARKER = r"#.*(?:@lc code=|leetcode submit region )(start|begin|end)"
ROW_COUNTS = "n|m|rows|nrows|numrows|rowcount|h|height"
COL_COUNTS = "cols|columns|ncols|numcols|colcount|columncount|w|width"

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

# How likely a function is to be the one meant, the likeliest first.
NAMED, VARIANT, PLAIN, HELPER, UNFIT = range(5)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class NoVerdict(Exception):
    """Why the solution cannot be judged, through no fault of its own."""


class Function(NamedTuple):
    name: str
    owner: str  # The classes around it, joined by dots.
    line: int
    standing: int
    is_marked: bool
    is_called: bool
    arguments: list[str]
    statement: Statement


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
            blocks += [inner for inner in block.co_consts if inspect.iscode(inner)]
            for step in dis.get_instructions(block):
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    self.uses.add(step.argval)
                elif step.opname == "STORE_GLOBAL" or (step.opname, block) == (
                    "STORE_NAME",
                    code,
                ):
                    self.binds.add(step.argval)


class Solution:
    """Raises SyntaxError or NoVerdict. `names` are those that judges give the function."""

    def __init__(
        self, source: str, names: Sequence[str], filename: str = "solution.py"
    ) -> None:
        self.lines, self.filename = source.split("\n"), filename
        self.marked = marked_regions(self.lines)
        self.is_old = bool(re.search(SIGNS_OF_PYTHON_2, source))
        self.is_program = False
        # For each name that is missing because something was passed over, the reason.
        self.lost: dict[str, BaseException] = {}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = self.parse()
            self.statements = list(compile_each(tree, filename))
        self.functions = self.survey(tree, [folded(name) for name in names])
        self.doubt = None
        divisions = (node for node in ast.walk(tree) if is_division(node))
        if self.is_old and any(divisions):
            self.doubt = python_2("write // for /, which now gives a fraction")

    def parse(self) -> ast.Module:
        """Leaves out any block that does not parse, unless it is in the last marked region."""
        lines = list(self.lines)
        while True:
            try:
                return ast.parse("\n".join(lines), self.filename)
            except SyntaxError as error:
                block = block_around(lines, error.lineno or 1)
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

    def survey(self, tree: ast.Module, names: list[str]) -> list[Function]:
        """Every function that is not inside another, the likeliest first."""
        found = [
            (each, *one)
            for each in self.statements
            for one in definitions(each.node, "")
        ]
        fellows = [node for _, _, name, node in found if folded(name) in names]
        ranked = []
        for statement, owner, name, node in found:
            arguments = arguments_for(node, name)
            # A function with no parameters is a test or a driver.
            callers = [n for _, _, other, n in found if other != name and parameters(n)]
            callers = [caller for caller in callers if calls(caller, name)]
            if not arguments:
                standing = UNFIT
            elif folded(name) in names:
                standing = NAMED
            elif callers or not plainly_takes_board(
                node, arguments, [one[2] for one in found]
            ):
                standing = HELPER
            else:
                standing = VARIANT if folded(name).startswith(tuple(names)) else PLAIN
            is_marked = standing <= PLAIN and self.is_marked(node.lineno)
            is_called = calls(tree, name) > sum(
                calls(one, name) for one in {node, *fellows}
            )
            doubts = (
                not is_marked,
                standing,
                any(caller in fellows for caller in callers),
                owner.split(".")[-1] != "Solution",
                len(arguments),
                [*names, folded(name)].index(folded(name)),
                name.strip("_") != name,
                -node.lineno,
            )
            facts = (standing, is_marked, is_called, arguments, statement)
            ranked.append((doubts, Function(name, owner, node.lineno, *facts)))
        return [function for _, function in sorted(ranked, key=lambda pair: pair[0])]

    def is_marked(self, line: int) -> bool:
        return any(line in region for region in self.marked)

    def attempts(self) -> list[Function]:
        """The functions that could be meant, the likeliest first."""
        return [function for function in self.functions if function.standing <= PLAIN]

    def choose(self) -> Function:
        """The function that a judge would call."""
        attempts = self.attempts()
        if not attempts:
            raise NoVerdict("no function takes a board. Name yours calculateMinimumHP")
        names = sorted(
            {one.name for one in attempts if one.is_marked == attempts[0].is_marked}
        )
        if attempts[0].standing == PLAIN and len(names) > 1:
            raise NoVerdict(
                f"several functions could take a board: {', '.join(names)}. "
                "Name the right one calculateMinimumHP"
            )
        return attempts[0]

    def load(
        self, function: Function, package: str = ""
    ) -> Callable[[list[list[int]]], Any]:
        """Runs the file, less its examples and tests, and gives a way to call the function."""
        names = judges_module("minhp_solution", self.filename, package)
        for statement, may_fail in self.plan(function):
            try:
                exec(statement.code, names)
            except (Exception, SystemExit) as error:
                if not may_fail:
                    raise
                self.lost.update(dict.fromkeys(statement.binds or ["*"], error))

        def call(board: list[list[int]]) -> Any:
            holder: Any = sys.modules[names["__name__"]]
            if function.owner:
                holder = functools.reduce(getattr, function.owner.split("."), holder)()
            return getattr(holder, function.name)(*values(function.arguments, board))

        return call

    def plan(self, function: Function) -> Iterator[tuple[Statement, bool]]:
        """The statements to run, each with whether the function can do without it."""
        own = function.statement
        statements = without_rivals(self.statements, own)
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
            is_outside = function.is_marked and not self.is_marked(each.node.lineno)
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
        line = innermost_line(error, self.filename)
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
        if not self.is_program and any(name in each.binds for each in blocks):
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


def folded(name: str) -> str:
    return name.replace("_", "").lower()


def marked_regions(lines: list[str]) -> list[range]:
    """The numbers of the lines between each pair of an editor plug-in's markers."""
    regions, start = [], None
    for number, line in enumerate(lines, 1):
        marker = re.search(MARKER, line)
        if marker and marker[1] != "end":
            start = number + 1
        elif marker and start:
            regions.append(range(start, number))
            start = None
    return regions


def block_around(lines: list[str], number: int) -> range:
    """The numbers of the lines from one unindented statement, or marker, to the next."""
    starts = [
        at
        for at, line in enumerate(lines, 1)
        if re.match(rf"[^\s#)\]}}]|{MARKER}", line)
    ]
    first = max((at for at in starts if at <= number), default=1)
    return range(
        first, min((at for at in starts if at > number), default=len(lines) + 1)
    )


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


def definitions(node: ast.AST, owner: str) -> Iterator[tuple[str, str, Any]]:
    """The owner, name and node of each function that is not inside another."""
    if isinstance(node, ast.FunctionDef):
        yield owner, node.name, node
    elif isinstance(node, ast.Assign):
        if isinstance(node.value, ast.Lambda) and isinstance(node.targets[0], ast.Name):
            yield owner, node.targets[0].id, node.value
    else:
        inner = (
            f"{owner}.{node.name}".lstrip(".")
            if isinstance(node, ast.ClassDef)
            else owner
        )
        for child in ast.iter_child_nodes(node):
            yield from definitions(child, inner)


def name_in(node: ast.AST) -> str | None:
    """The `x` of `x` or of `a.x`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


def calls(node: ast.AST, name: str) -> int:
    return sum(name_in(inner) == name for inner in ast.walk(node))


def parameters(node: Any) -> list[str]:
    """Those that a caller must give."""
    names = [
        each.arg for each in getattr(node.args, "posonlyargs", []) + node.args.args
    ]
    needed = names[: len(names) - len(node.args.defaults)]
    return needed[1:] if needed[:1] in (["self"], ["cls"]) else needed


def is_size(name: str) -> bool:
    return bool(re.fullmatch(f"{ROW_COUNTS}|{COL_COUNTS}", folded(name)))


def order_of(names: list[str], is_list: Callable[[str], bool]) -> list[str]:
    """What each parameter gets, or nothing if they are not a board, with or without its sizes."""
    if len(names) != 3:
        return ["board"] if len(names) == 1 else []
    first, last = ((is_list(name), not is_size(name), len(name)) for name in names[::2])
    at = 0 if first >= last else 2
    is_width = re.fullmatch(COL_COUNTS, folded(names[1 if at == 0 else 0]))
    order = ["cols", "rows"] if is_width else ["rows", "cols"]
    order.insert(at, "board")
    return order


def arguments_for(node: Any, name: str) -> list[str]:
    names = parameters(node)
    order = order_of(names, lambda parameter: is_used_as_list(node, parameter))
    sizes = [parameter for parameter, gets in zip(names, order) if gets != "board"]
    # The two numbers of a recursive helper are a place on the board.
    if sizes and not is_size(sizes[0]):
        is_place = sizes in (["i", "j"], ["x", "y"])
        return [] if calls(node, name) >= (1 if is_place else 2) else order
    return order


def is_used_as_list(node: ast.AST, name: str) -> bool:
    for inner in ast.walk(node):
        lists = [getattr(inner, "iter", None)]
        if isinstance(inner, ast.Subscript):
            lists = [inner.value]
        elif isinstance(inner, ast.Call):
            takes_list = name_in(inner.func) in (
                "len",
                "reversed",
                "enumerate",
                "array",
            )
            lists = [*inner.args] if takes_list else []
        if any(getattr(each, "id", None) == name for each in lists):
            return True
    return False


def plainly_takes_board(node: Any, arguments: list[str], functions: list[str]) -> bool:
    returns = (inner.value for inner in ast.walk(node) if isinstance(inner, ast.Return))
    has_helper = any(
        calls(node, name) for name in functions if name != getattr(node, "name", "")
    )
    board = parameters(node)[arguments.index("board")]
    gives_value = isinstance(node, ast.Lambda) or any(returns)
    return gives_value and (has_helper or is_used_as_list(node, board))


def without_rivals(statements: list[Statement], own: Statement) -> list[Statement]:
    """Where each attempt defines a name again, keeps only the definition of this attempt."""

    def twins(one: Statement) -> list[Statement]:
        if one is not own and not isinstance(one.node, DEFINITIONS):
            return [one]
        is_alike = (each for each in statements if type(each.node) is type(one.node))
        return [each for each in is_alike if each.binds == one.binds]

    attempts = twins(own)
    return [
        each
        for each in statements
        if len(twins(each)) != len(attempts) or twins(each)[attempts.index(own)] is each
    ]


def reaches(start: Statement, goal: Statement, statements: list[Statement]) -> bool:
    """Whether one statement uses another, at any remove."""
    reached = [start]
    for one in reached:
        reached += [
            each for each in statements if each.binds & one.uses and each not in reached
        ]
    return goal in reached


def judges_module(name: str, filename: str, package: str) -> dict[str, Any]:
    """The names of a new module that has the imports which LeetCode supplies."""
    module = sys.modules[name] = types.ModuleType(name)
    names = vars(module)
    for library in JUDGES_MODULES.split():
        exec(f"from {library} import *", names)
    exec("import " + ", ".join(JUDGES_MODULES.split()), names)
    for hidden in [n for n in names if hasattr(builtins, n) and not n.startswith("_")]:
        del names[hidden]
    names.setdefault("cache", functools.lru_cache(None))
    names.update(__file__=filename, __package__=package, xrange=range, raw_input=input)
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


def caller(function: Callable[..., Any]) -> Callable[[list[list[int]]], Any]:
    """A way to call a function that is loaded already."""
    names = [
        name
        for name, each in inspect.signature(function).parameters.items()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    order = order_of(names or ["board"], lambda _: False)
    if not order:
        raise NoVerdict("the function must take the board alone, or with its two sizes")
    return lambda board: function(*values(order, board))


def answer_text(answer: object) -> str:
    text = repr(answer) if isinstance(answer, str) else str(answer)
    return text[:LONGEST_ANSWER].replace("\n", " ")


def innermost_line(error: BaseException, filename: str) -> int | None:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    if lines and isinstance(error, RecursionError):
        # A stack may run out on any line, so take the call that fills it.
        return max(sorted(set(lines)), key=lines.count)
    return lines[-1] if lines else None
