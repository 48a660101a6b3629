"""Looks at each statement just before it runs: what it will read, and how its test will read."""

import ast
from typing import Any, NamedTuple

from kodizi.runtime.pictures.indexes import path_of
from kodizi.runtime.pictures.plan import Uses
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Outcome, Read, Step
from kodizi.runtime.tracing.arrays import is_array, is_ndarray
from kodizi.runtime.tracing.conditions import Condition
from kodizi.runtime.tracing.effects import as_read
from kodizi.runtime.tracing.far_parts import Focus
from kodizi.runtime.tracing.frames import Activation
from kodizi.runtime.tracing.heap import MARGIN, Heap
from kodizi.runtime.tracing.inspectors import address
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
        self.uses = Uses(set(), set(), {})
        self._lines, self._compiler, self._heap, self._focus = lines, compiler, heap, focus
        self._plans: dict[Statement, Plan] = {}
        self._first_far = heap.first_far - MARGIN

    def before(self, activation: Activation, statement: Statement, look: Look) -> None:
        plan = self._plans.get(statement) or self._plans.setdefault(
            statement, self._plan(statement)
        )
        activation.sight = None
        if self._heap.has_library:
            named = map(look.name, statement.used_names)
            self._heap.is_still = all(v is UNKNOWN or address(type(v)) in SCALARS for v in named)
        if plan is NO_PLAN or activation.is_lambda:
            return
        peeks, test, walked = plan
        for peek in peeks:
            value = peek(look)
        if walked and (rounds := len(activation.loops[-1]["rounds"])):
            look.reads.clear()  # the loop's header was evaluated before its first round
        reads = self._reads(look, activation.name) if look.reads or look.writes else None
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
                    self._focus.use(value, rounds)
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
            return Plan([(self._compiler.compile_test if is_apart else compile_)(node.test)], test)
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
        peeks = [compile_(part) for part in parts if part and _has_access(part)]
        if peeks and any(part and not _has_access(part) for part in parts):
            peeks = [compile_(part) for part in parts if part]  # a call among them counts
        return Plan(peeks) if peeks else NO_PLAN

    def _reads(self, look: Look, scope: str) -> list[Read]:
        reads: list[Read] = []
        reached, indexed = self._heap.links.reached, self.uses.objects
        above: Any = None  # the expression of the last access, if it gave a row
        outer: Any = None  # and that access
        for accesses in (look.reads, look.writes):
            for node, container, key in accesses:
                place: Any = None  # where it is a single one
                entry = reached.get(address(container))
                if entry and entry.cls is list and type(key) is int and key >= 0:  # as most are
                    place = entry.number, key
                    indexed.add(entry.number)
                    if key >= self._first_far:
                        self._focus.use(container, key)
                elif found := self._places(
                    node, container, entry.number if entry else None, key, scope
                ):
                    if len(found) == 1:
                        place = found[0]
                    elif accesses is look.reads:
                        reads += found
                if above and type(node) is ast.Subscript and node.value is above:
                    place = self._in_row(outer, container, key, reads) or place
                if place and accesses is look.reads:
                    reads.append(place)
                is_row = place and len(place) == 2 and type(place[1]) is int
                above, outer = node if is_row else None, place
        return list(dict.fromkeys(reads)) if len(reads) > 1 else reads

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
        self, node: ast.expr, container: Any, owner: int | str | None, key: Any, scope: str
    ) -> list[Read]:
        is_text = type(container) is str and len(container) > 1 and type(key) is not str
        if is_text and (owner := path_of(node)):
            lengths = self.uses.strings.setdefault(scope, {})
            lengths[owner] = max(lengths.get(owner, 0), len(container))
        if owner is None or key is UNKNOWN:
            return []
        kind = address(type(container))
        if kind in MAPPINGS:
            return [(owner, repr(key))] if _is_short(key) else []
        if type(key) is str:
            return [(owner, key)]  # a field, or a DataFrame's column
        if not (kind in SEQUENCES or is_array(container)):
            return []
        if type(owner) is int:
            self.uses.objects.add(owner)
        size = len(container) if kind in SEQUENCES or container.ndim else 0
        if type(key) is int:
            key += size * (key < 0)
            if not is_text:
                self._focus.use(container, key)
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
