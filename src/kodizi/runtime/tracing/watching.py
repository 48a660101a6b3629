"""Looks at each statement just before it runs: what it will read, and how its test will read."""

import ast
from typing import Any, NamedTuple

from kodizi.runtime.pictures.indexes import path_of
from kodizi.runtime.pictures.plan import Uses
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Outcome, Read, Step
from kodizi.runtime.tracing.arrays import is_array, is_ndarray
from kodizi.runtime.tracing.cell_reads import CellReads
from kodizi.runtime.tracing.conditions import Condition
from kodizi.runtime.tracing.effects import as_read
from kodizi.runtime.tracing.far_parts import Focus
from kodizi.runtime.tracing.frames import Activation
from kodizi.runtime.tracing.heap import MARGIN, Heap
from kodizi.runtime.tracing.inspectors import address
from kodizi.runtime.tracing.links import Entry
from kodizi.runtime.tracing.peeking import (
    MAPPINGS,
    MOST_IN_SLICE,
    SCALARS,
    SEQUENCES,
    UNKNOWN,
    Compiler,
    Look,
    Peek,
    truth_of,
)
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())


class Test(NamedTuple):
    condition: Condition
    body: range | None  # its lines, unless it shares the test's
    outcomes: tuple[Outcome, Outcome]


class Plan(NamedTuple):
    peeks: list[Peek]
    test: Test | None = None
    walked: ast.expr | None = None  # what a `for` goes through


NO_PLAN = Plan([])
# What a statement was about to do: its reads, and its test with the text and the truth of that.
Sight = tuple[list[Read] | None, Test | None, str, bool | None]


class Watcher:
    def __init__(self, lines: list[str], compiler: Compiler, heap: Heap, focus: Focus) -> None:
        self.uses = Uses(set(), set(), set(), {})
        self._lines, self._compiler, self._heap, self._focus = lines, compiler, heap, focus
        self._shortening = compiler.shortened_by(CellReads(heap, focus, self.uses).shorten)
        self.idle: set[Statement] = set()  # which read no entry and test nothing
        self._plans: dict[Statement, Plan] = {}
        self._first_far = heap.first_far - MARGIN

    def before(self, activation: Activation, statement: Statement, look: Look) -> None:
        plan = self._plans.get(statement)
        if plan is None:
            plan = self._plans[statement] = self._plan(statement)
            self.idle.update([statement] if plan is NO_PLAN else ())
        if self._heap.has_library:
            named = map(look.name, statement.used_names)
            self._heap.is_still = all(v is UNKNOWN or address(type(v)) in SCALARS for v in named)
        if plan is NO_PLAN or activation.is_lambda:
            return
        test, walked = plan.test, plan.walked
        for peek in plan.peeks:
            value = peek(look)
        if walked and (rounds := len(activation.loops[-1]["rounds"])):
            look.reads.clear()  # the loop's header was evaluated before its first round
        reads = None
        if look.cells:
            reads, look.cells = look.cells, []
        if look.reads or look.writes:
            reads = self._reads(look, activation.name, reads or [])
        if reads and len(reads) > 1:
            reads = [*dict.fromkeys(reads)]
        if walked:
            reads = (reads or []) + self._next_of(walked, value, rounds, activation.name)
        if test:
            truth = None if test.body else truth_of(value, look)
            activation.sight = reads, test, test.condition.explain(look), truth
        elif reads:
            activation.sight = reads, None, "", None

    def after(self, activation: Activation, step: Step, upcoming: Statement | None) -> None:
        """Adds what was seen to the step that tells of the statement."""
        sight: Sight | None = activation.sight
        if sight is None:
            return
        activation.sight = None
        reads, test, text, truth = sight
        if reads:
            step["read"] = reads
        if test and "raised" not in step:
            if test.body:
                truth = upcoming is not None and upcoming.line in test.body
            if truth is not None:
                step["test"] = text, test.outcomes[truth]

    def _next_of(self, walked: ast.expr, value: Any, rounds: int, scope: str) -> list[Read]:
        """The entry that a `for` is about to take."""
        if entry := self._heap.links.reached.get(address(value)):
            kind = address(type(value))
            if kind in MAPPINGS or kind in SEQUENCES or type(value) is set:
                if rounds >= self._first_far:
                    self._focus.use(value, entry, rounds)
                self.uses.others.add(entry.number)
                return [(entry.number, rounds)] * (rounds < len(value))
        elif type(value) is str and rounds < len(value):
            name = path_of(walked) or ""
            return [(name, rounds)] if name in self.uses.strings.get(scope, ()) else []
        return []

    def _plan(self, statement: Statement) -> Plan:
        node, compile_ = statement.node, self._compiler.compile
        if isinstance(node, ast.If | ast.While):
            if isinstance(node.test, ast.Constant):
                return NO_PLAN
            body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
            is_apart = body.start > statement.last
            test = Test(
                Condition(node.test, self._lines),
                body if is_apart else None,
                ("skipped", "taken") if isinstance(node, ast.If) else ("ended", "repeated"),
            )
            if is_apart:  # the next line will tell the outcome
                return Plan(self._shortening.compile_parts(node.test, with_names=True), test)
            return Plan([compile_(node.test)], test)
        if isinstance(node, ast.For):
            walked = node.iter
            if isinstance(walked, ast.Call) and path_of(walked.func) == "enumerate":
                walked = walked.args[0] if walked.args else walked
            elif isinstance(walked, ast.Call) and getattr(walked.func, "attr", "") == "items":
                walked = walked.func.value  # type: ignore[attr-defined]
            is_place = isinstance(walked, ast.Name | ast.Attribute | ast.Subscript)
            return Plan([compile_(walked)], walked=walked) if is_place else NO_PLAN
        parts: list[ast.AST | None] = []
        if isinstance(node, ast.Assign):
            parts = [node.value, *node.targets]
        elif isinstance(node, ast.AugAssign | ast.AnnAssign):
            is_read = isinstance(node, ast.AugAssign) and not isinstance(node.target, ast.Name)
            parts = [as_read(node.target) if is_read else None]
            parts += [node.value, node.target]
        elif isinstance(node, ast.Expr | ast.Return):
            parts = [node.value]
        elif isinstance(node, ast.Assert):
            parts = [node.test]
        if not any(part and _has_access(part) for part in parts):
            return NO_PLAN
        compile_parts = self._shortening.compile_parts
        return Plan([p for part in parts if part for p in compile_parts(part, with_names=False)])

    def _reads(self, look: Look, scope: str, reads: list[Read]) -> list[Read]:
        reached, uses, first_far = self._heap.links.reached, self.uses, self._first_far
        above: Any = None  # the expression that the last access was made on
        outer: Any = None  # and its place, if that may be a row
        left = len(look.reads)  # the writes follow them
        for node, container, key in look.reads + look.writes:
            entry = reached.get(address(container))
            place: Any = None  # where it is a single one
            if entry and entry.cls is list and type(key) is int and key >= 0:  # as most are
                place = entry.number, key
                uses.objects.add(entry.number)
                if key >= first_far:
                    self._focus.use(container, entry, key)
            elif len(found := self._places(node, container, entry, key, scope)) == 1:
                place = found[0]
            elif left > 0:
                reads += found
            if outer and type(node) is ast.Subscript and node.value is above:
                place = self._in_row(outer, container, key, reads) or place
            if place and left > 0:
                reads.append(place)
            is_row = place and len(place) == 2 and type(place[1]) is int
            above, outer, left = node, place if is_row else None, left - 1
        return reads

    def _in_row(self, outer: Read, row: Any, key: Any, reads: list[Read]) -> Read | None:
        """`table[i][j]` reads one cell, and not row `i` as well."""
        is_sequence = type(row) is list or address(type(row)) in SEQUENCES or is_ndarray(row)
        if type(key) is not int or not is_sequence:
            return None
        if outer in reads:
            reads.remove(outer)
        if type(outer[0]) is int:
            self.uses.twice.add(outer[0])
        return outer[0], outer[1], key + len(row) if key < 0 else key

    def _places(
        self, node: ast.expr, container: Any, entry: Entry | None, key: Any, scope: str
    ) -> list[Read]:
        owner: int | str | None = entry.number if entry else None
        if type(container) is str and len(container) > 1 and type(key) is not str:
            if not (owner := path_of(node)):
                return []
            lengths = self.uses.strings.setdefault(scope, {})
            if len(container) > lengths.get(owner, 0):
                lengths[owner] = len(container)
            if type(key) is int:
                return [(owner, key + len(container) if key < 0 else key)]
        if owner is None or key is UNKNOWN:
            return []
        kind = address(type(container))
        if kind in MAPPINGS or type(key) is str:
            self.uses.others.add(owner)
            if kind not in MAPPINGS:
                return [(owner, key)]  # a field, or a DataFrame's column
            return [(owner, repr(key))] if _is_short(key) else []
        if not (kind in SEQUENCES or is_array(container)):
            return []
        if entry:
            self.uses.objects.add(entry.number)
        size = len(container) if kind in SEQUENCES or container.ndim else 0
        if type(key) is int:
            key += size * (key < 0)
            if entry and key >= self._first_far:
                self._focus.use(container, entry, key)
            return [(owner, key)]
        if type(key) is slice:
            indices = range(*key.indices(size))
            return [(owner, index) for index in indices] if len(indices) <= MOST_IN_SLICE else []
        is_cell = type(key) is tuple and len(key) == 2 and all(type(at) is int for at in key)
        if is_cell and is_array(container) and container.ndim == 2:
            row, column = (at + n * (at < 0) for at, n in zip(key, container.shape, strict=True))
            self._focus.use_table(container, row, column)
            return [(owner, row, column)]
        return []


def _is_short(key: Any) -> bool:
    if type(key) is tuple:
        return len(key) <= 4 and all(map(_is_short, key))
    return len(key) < 80 if type(key) is str else type(key) is int and abs(key) < 10**18


def _has_access(node: ast.AST) -> bool:
    """Whether it takes an item or a field. Naming a method does not count, but `.get` does."""
    methods = {part.func for part in ast.walk(node) if isinstance(part, ast.Call)}
    return any(
        isinstance(part, ast.Subscript)
        or (
            isinstance(part, ast.Attribute)
            and isinstance(part.ctx, ast.Load)
            and (part not in methods or part.attr == "get")
        )
        for part in ast.walk(node)
    )
