"""Records each number that a Python solution makes, and the numbers that it was made from.

Before a statement runs, its syntax tree tells which variables and elements it reads and writes.
After it, the new values are recorded. `trace.rs` describes the record.
"""

from __future__ import annotations

import ast
import copy
import itertools
import json
import numbers
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

# A solution that takes more steps than this for each cell does not fill a table.
STEPS_PER_CELL = 60
SPARE_STEPS = 200
ARITHMETIC = {"min", "max", "abs", "int", "float"}
PURE_CALLS = ARITHMETIC | {"len", "str"}
PURE_NODES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.JoinedStr),
    *(
        ast.FormattedValue,
        ast.BinOp,
        ast.UnaryOp,
        ast.BoolOp,
        ast.Compare,
        ast.expr_context,
    ),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)


def watch(
    call: Callable[[Any], Any], board: list[list[int]], filename: str, source: str
) -> str:
    """Calls the solution, whose `source` was compiled as `filename`, and gives the record."""
    recorder = Recorder(board, filename, outline(source))
    before = sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        answer = call(board)
    finally:
        sys.settrace(before)
    events = recorder.events if recorder.steps_left >= 0 else []
    return json.dumps({"answer": str(answer), "events": events}, separators=(",", ":"))


class Outline:
    """What the source says about each line."""

    def __init__(self, source: str) -> None:
        # The statements that start on a line, and the first line of a statement that goes on.
        self.statements: dict[int, list[ast.stmt]] = defaultdict(list)
        self.first_line: dict[int, int] = {}
        # The variables by which elements are stored.
        self.indexes: set[str] = set()
        nodes = list(ast.walk(ast.parse(source)))
        statements = [node for node in nodes if isinstance(node, ast.stmt)]
        for node in sorted(statements, key=lambda node: (node.lineno, node.col_offset)):
            self.statements[node.lineno].append(node)
            if isinstance(node, (*ASSIGNMENTS, ast.Return, ast.If)):
                last = (node.test if isinstance(node, ast.If) else node).end_lineno or 0
                self.first_line.update(
                    dict.fromkeys(range(node.lineno + 1, last + 1), node.lineno)
                )
        for element in nodes:
            if isinstance(element, ast.Subscript) and isinstance(
                element.ctx, ast.Store
            ):
                self.indexes |= names_in(split(element)[1])


outline = lru_cache(maxsize=1)(Outline)


class Call:
    """A running function of the solution."""

    def __init__(self, frame: FrameType) -> None:
        code = frame.f_code
        self.frame = frame
        self.parameters = code.co_varnames[: code.co_argcount]
        self.key = whole_numbers([frame.f_locals.get(name) for name in self.parameters])
        self.variables: dict[str, int] = {}
        self.line = 0
        # What is left to record once the running line has finished. Each gets the returned value.
        self.pending: list[Callable[[Any], None]] = []

    def value(self, node: ast.expr) -> Any:
        return eval(compiled(node), self.frame.f_globals, self.frame.f_locals)


class Inputs:
    """What one expression is made from."""

    def __init__(self) -> None:
        self.reads: list[int] = []
        self.compares: list[int] = []
        self.calls: list[tuple[str, tuple[int, ...]]] = []
        self.is_followed = True
        self.is_direct = True


class Element:
    """A place in a table. Rows may be shared, so it is known by the row that holds it."""

    def __init__(self, call: Call, root: ast.expr, indexes: list[ast.expr]) -> None:
        self.name = ast.unparse(root)
        self.holder = call.value(root)
        self.path: tuple[Any, ...] = ()
        self.key: list[int] = []
        for node in indexes:
            if self.path and isinstance(self.holder, (list, tuple, dict)):
                self.holder, self.path = self.holder[self.path[0]], ()
            index = call.value(node)
            # An array's rows are made anew at each look, so its path has all the indexes.
            shape = getattr(self.holder, "shape", None)
            sizes = (
                [len(self.holder)] if isinstance(self.holder, (list, tuple)) else shape
            )
            for part in index if shape and isinstance(index, tuple) else [index]:
                self.path += (
                    part + sizes[len(self.path)] if sizes and part < 0 else part,
                )
                self.key += whole_numbers([self.path[-1]])
        self.slot = (id(self.holder), self.path)

    def within(self, holder: Any) -> Any:
        return holder[self.path if len(self.path) > 1 else self.path[0]]


class Recorder:
    def __init__(self, board: list[list[int]], filename: str, lines: Outline) -> None:
        self.filename, self.outline = filename, lines
        self.steps_left = SPARE_STEPS + STEPS_PER_CELL * len(board) * len(board[0])
        self.events: list[list[Any]] = []
        self.values: list[Any] = []
        self.stack: list[Call] = []
        self.slots: dict[tuple[int, Any], int] = {}
        self.returns: dict[tuple[str, tuple[int, ...]], int] = {}
        # By identity: each table and row, with the line that made it and a copy from then.
        self.made: dict[int, tuple[Any, int | None, Any]] = {}
        self.shared_at: dict[int, int | None] = {}
        self.board_rows = {id(row): number for number, row in enumerate(board)}
        # A copy counts as the board too, unless it might be a table that is filled with one value.
        self.board = (
            copy.deepcopy(board) if len({*itertools.chain(*board)}) > 1 else None
        )
        self.note_table(board, None)

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        code = frame.f_code
        if (
            code.co_filename != self.filename
            or code.co_name[0] == "<"
            or self.steps_left < 0
        ):
            return None
        self.stack.append(Call(frame))
        return self.on_step

    def on_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.steps_left < 0:
            return None
        call = self.stack[-1]
        line = self.outline.first_line.get(frame.f_lineno, frame.f_lineno)
        if (
            event == "line"
            and line == call.line
            and line + 1 in self.outline.first_line
        ):
            return self.on_step
        try:
            pending, call.pending, call.line = call.pending, [], line
            for finish in pending if event != "exception" else []:
                finish(argument)
            if event == "line":
                self.steps_left -= 1
                self.begin(call, self.outline.statements[line])
            elif event == "return":
                self.stack.pop()
        except Exception:  # noqa: BLE001
            # With a store missing, the record would mislead.
            self.steps_left = -1
        return self.on_step

    def begin(self, call: Call, statements: list[ast.stmt]) -> None:
        """Prepares for the statements of one line, for all of which there is one event."""
        if not statements:
            return
        node, *rest = statements
        if isinstance(node, ast.If):
            inputs = Inputs()
            self.compare(call, node.test, inputs)
            self.add("test", "", [], None, node.lineno, inputs)
            self.begin(call, rest if rest and call.value(node.test) else [])
            return
        if isinstance(node, (ast.For, ast.While)) and rest:
            raise NotImplementedError("a loop on one line")
        if isinstance(node, ast.Return) and node.value:
            self.begin_return(call, node.lineno, self.inputs(call, node.value))
        elif isinstance(node, ast.AugAssign):
            target = ast.parse(ast.unparse(node.target), mode="eval").body
            self.begin_assign(
                call, node.lineno, [node.target], ast.BinOp(target, node.op, node.value)
            )
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            self.begin_assign(call, node.lineno, targets, node.value)
        if rest:
            call.pending.append(lambda returned: self.catch_up(call, rest, returned))

    def catch_up(self, call: Call, statements: list[ast.stmt], returned: Any) -> None:
        """Records the statements after a semicolon, which have run by now."""
        self.begin(call, statements)
        pending, call.pending = call.pending, []
        for finish in pending:
            finish(returned)

    def begin_return(self, call: Call, line: int, inputs: Inputs) -> None:
        def finish(value: Any) -> None:
            name = call.frame.f_code.co_name
            if is_number(value):
                event = self.add("return", name, call.key, value, line, inputs)
                self.returns[name, tuple(call.key)] = event
            self.note_table(value, line)

        call.pending.append(finish)

    def begin_assign(
        self, call: Call, line: int, targets: Sequence[ast.expr], node: ast.expr
    ) -> None:
        first = targets[0]
        if isinstance(first, (ast.Tuple, ast.List)):
            parts = (
                node.elts
                if isinstance(node, ast.Tuple)
                else [ast.Starred(node, ast.Load())] * len(first.elts)
            )
            for target, part in zip(first.elts, parts):
                self.begin_assign(call, line, [target], part)
            return
        inputs = self.inputs(call, node)
        elements = [
            Element(call, *split(each)) if is_element(each) else None
            for each in targets
        ]

        def finish(_: Any) -> None:
            made_from = inputs
            for target, element in zip(targets, elements):
                if element:
                    value = element.within(element.holder)
                elif isinstance(target, (ast.Name, ast.Attribute)):
                    value = call.value(target)
                else:
                    continue
                self.note_table(value, line)
                if not is_number(value):
                    continue
                if element:
                    event = self.add(
                        "store", element.name, element.key, value, line, made_from
                    )
                    self.events[event][-1] = self.shared_at.get(id(element.holder))
                    self.slots[element.slot] = event
                else:
                    name = ast.unparse(target)
                    event = call.variables[name] = self.add(
                        "local", name, [], value, line, made_from
                    )
                made_from = Inputs()
                made_from.reads.append(event)

        call.pending.append(finish)

    def inputs(self, call: Call, node: ast.expr) -> Inputs:
        inputs = Inputs()
        try:
            self.follow(call, node, inputs)
        except Exception:  # noqa: BLE001
            inputs.is_followed = False
        return inputs

    def follow(self, call: Call, node: ast.expr, inputs: Inputs) -> None:
        """Finds what a value will be made from. It raises at anything but plain arithmetic."""
        parts: list[ast.expr] = []
        indexes: list[ast.expr] = []
        if isinstance(node, ast.BinOp):
            parts = [node.left, node.right]
        elif isinstance(node, ast.UnaryOp):
            parts = [node.operand]
        elif isinstance(node, (ast.List, ast.Tuple)):
            parts = node.elts
        elif isinstance(node, ast.IfExp):
            self.compare(call, node.test, inputs)
            parts = [node.body if call.value(node.test) else node.orelse]
        elif isinstance(node, ast.Call) and not node.keywords:
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in ARITHMETIC:
                parts = node.args
            elif name == "get" and isinstance(node.func, ast.Attribute):
                indexes, table = node.args[:1], node.func.value
                if call.value(indexes[0]) in call.value(table):
                    inputs.reads.append(
                        self.read_element(Element(call, table, indexes))
                    )
                else:
                    parts = node.args[1:]
            elif name != "len":
                indexes = [
                    each for each in node.args if whole_numbers([call.value(each)])
                ]
                inputs.calls.append(
                    (name, tuple(whole_numbers(map(call.value, indexes))))
                )
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            bounds = (node.slice.lower, node.slice.upper, node.slice.step)
            span = slice(*(call.value(bound) if bound else None for bound in bounds))
            places = range(len(call.value(node.value)))[span]
            parts = [
                ast.Subscript(node.value, ast.Constant(at), ast.Load()) for at in places
            ]
        elif isinstance(node, ast.Subscript):
            root, indexes = split(node)
            element = Element(call, root, indexes)
            inputs.reads.append(self.read_element(element))
            # Some other line has chosen the row.
            inputs.is_direct &= len(element.key) > 1
        elif not isinstance(node, ast.Constant):
            inputs.reads.append(self.read_variable(call, node))
        inputs.is_direct &= names_in(indexes) <= {
            *self.outline.indexes,
            *call.parameters,
        }
        for part in parts:
            self.follow(call, part, inputs)

    def compare(self, call: Call, node: ast.AST, inputs: Inputs) -> None:
        """Finds the numbers that a condition looks at."""
        try:
            if isinstance(node, ast.Subscript):
                element = Element(call, *split(node))
                if (
                    not isinstance(element.holder, dict)
                    or element.path[0] in element.holder
                ):
                    inputs.compares.append(self.read_element(element))
            elif isinstance(node, (ast.Name, ast.Attribute)):
                known = self.variable(ast.unparse(node), call.value(node))
                inputs.compares += [] if known is None else [known]
            else:
                for part in ast.iter_child_nodes(node):
                    self.compare(call, part, inputs)
        except Exception:  # noqa: BLE001, S110
            # An earlier part of the condition guards this one.
            pass

    def variable(self, name: str, value: Any) -> int | None:
        """The event that gave a variable the value that it has."""
        known = (
            call.variables[name]
            for call in reversed(self.stack)
            if name in call.variables
        )
        return next((event for event in known if self.values[event] == value), None)

    def read_variable(self, call: Call, node: ast.expr) -> int:
        if not isinstance(node, (ast.Name, ast.Attribute)) or not is_number(
            call.value(node)
        ):
            raise TypeError("no number")
        name, value = ast.unparse(node), call.value(node)
        known = self.variable(name, value)
        return self.add("given", name, [], value) if known is None else known

    def read_element(self, element: Element) -> int:
        holder, value = element.holder, element.within(element.holder)
        if not is_number(value):
            raise TypeError("no number")
        known = self.slots.get(element.slot)
        if known is not None and self.values[known] == value:
            return known
        _, line, at_first = self.made.get(id(holder), (None, None, None))
        if known is not None or at_first is None or element.within(at_first) != value:
            event = self.add("given", element.name, element.key, value)
        elif id(holder) in self.board_rows:
            event = self.add(
                "cell",
                element.name,
                [self.board_rows[id(holder)], *element.path],
                value,
            )
        else:
            event = self.add("start", element.name, element.key, value, line)
        self.slots[element.slot] = event
        return event

    def note_table(self, table: Any, line: int | None) -> None:
        is_table = isinstance(table, (list, dict)) or getattr(table, "ndim", 0) > 0
        if not is_table or id(table) in self.made:
            return
        self.made[id(table)] = (table, line, copy.copy(table))
        if isinstance(table, list) and table and isinstance(table[0], list):
            if table == self.board:
                self.board_rows.update(
                    {id(row): number for number, row in enumerate(table)}
                )
            if len(table) > 1 and table[0] is table[1]:
                self.shared_at[id(table[0])] = line
            for row in table:
                self.note_table(row, line)

    def add(
        self,
        action: str,
        name: str,
        key: list[int],
        value: Any,
        line: int | None = None,
        inputs: Inputs | None = None,
    ) -> int:
        inputs = inputs or Inputs()
        # A cached call does not run again, so each is known by its arguments.
        calls = [self.returns[each] for each in inputs.calls if each in self.returns]
        is_followed = inputs.is_followed and len(calls) == len(inputs.calls)
        sources = [inputs.reads + calls, inputs.compares, is_followed, inputs.is_direct]
        self.events.append(
            [action, name, [*map(int, key)], str(value), line, *sources, None]
        )
        self.values.append(value)
        return len(self.events) - 1


@lru_cache(maxsize=4096)
def compiled(node: ast.expr) -> CodeType:
    """The code of an expression that can be evaluated once more with no effect."""
    for part in ast.walk(node):
        is_pure_call = (
            isinstance(part, ast.Call) and ast.unparse(part.func) in PURE_CALLS
        )
        if not (is_pure_call or isinstance(part, PURE_NODES)):
            raise NotImplementedError("it may have an effect")
    return compile(ast.unparse(node), "<watched>", "eval")


def split(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`dp[i][j]` as `dp` and its indexes."""
    indexes: list[ast.expr] = []
    while isinstance(node, ast.Subscript):
        indexes.insert(0, node.slice)
        node = node.value
    return node, indexes


def is_element(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and not any(
        isinstance(part, ast.Slice) for part in ast.walk(node)
    )


def names_in(nodes: list[ast.expr]) -> set[str]:
    return {
        part.id
        for node in nodes
        for part in ast.walk(node)
        if isinstance(part, ast.Name)
    }


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def whole_numbers(values: Any) -> list[int]:
    """Those among the values, and within the tuples among them."""
    flat = (
        part
        for value in values
        for part in (value if isinstance(value, tuple) else [value])
    )
    return [
        int(part)
        for part in flat
        if isinstance(part, numbers.Integral) and is_number(part)
    ]
