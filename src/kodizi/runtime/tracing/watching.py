"""Looks at each statement just before it runs: what it will read, and how its test will read."""

import ast
from collections.abc import Mapping
from typing import Any, NamedTuple

from kodizi.runtime.pictures.indexes import NEIGHBOURS, find_indexes, path_of
from kodizi.runtime.pictures.plan import Uses, plan_pictures
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Index, Pictures, Read, Step
from kodizi.runtime.tracing.arrays import as_python, is_array, is_ndarray
from kodizi.runtime.tracing.conditions import Condition
from kodizi.runtime.tracing.frames import Activation
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.inspectors import AttributeReader
from kodizi.runtime.tracing.peeking import (
    MAPPINGS,
    MOST_IN_SLICE,
    SCALARS,
    SEQUENCES,
    UNKNOWN,
    Compiler,
    Look,
    Peek,
    is_plain,
    truth_of,
)
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

NEAR_ROWS = 2  # of a large table, those that are recorded on each side of a pointer's
SHIFTS = range(-NEAR_ROWS, NEAR_ROWS + 1)
Path = tuple[str, ...]


class Plan(NamedTuple):
    peeks: list[Peek]
    condition: Condition | None = None
    walked: ast.expr | None = None  # what a `for` goes through


class Sight(NamedTuple):
    """What one statement was about to do. It holds none of the program's objects."""

    reads: list[Read]
    test: str | None
    truth: bool | None


class Watcher:
    def __init__(self, tree: ast.Module, lines: list[str], heap: Heap) -> None:
        self._tree, self._lines, self._heap = tree, lines, heap
        self._compiler = Compiler(tree)
        self._attributes = AttributeReader()
        self._plans: dict[Statement, Plan | None] = {}
        self._sights: dict[int, Sight] = {}  # by frame
        self._indexes = find_indexes(tree)
        self._paths = {scope: _paths_of(own) for scope, own in self._indexes.items()}
        self._uses = Uses(set(), set(), {})

    def pictures(self, steps: list[Step]) -> Pictures | None:
        return plan_pictures(steps, self._tree, self._indexes, self._uses)

    def let_go(self) -> None:
        """Of the program's classes, when recording has ended."""
        self._attributes = AttributeReader()

    def before(self, activation: Activation, statement: Statement) -> None:
        if statement not in self._plans:
            self._plans[statement] = self._plan(statement)
        plan = self._plans[statement]
        self._sights.pop(activation.number, None)
        if self._heap.has_library:
            named = map(self._look(activation).name, statement.used_names)
            self._heap.is_still = all(v is UNKNOWN or id(type(v)) in SCALARS for v in named)
        if plan is None or activation.is_lambda:
            return
        look = self._look(activation)
        for peek in plan.peeks:
            value = peek(look)
        reads: list[Read] = []
        if plan.walked and (rounds := len(activation.loops[-1]["rounds"])):
            look.reads.clear()  # the loop's header was evaluated before its first round
        if look.reads or look.writes:
            reads = self._reads(look, activation.name)
        if plan.walked and (number := self._heap.number_of(value)):
            if id(type(value)) in MAPPINGS or id(type(value)) in SEQUENCES or type(value) is set:
                reads += [(number, rounds)] * (rounds < len(value))
                self._heap.watch(value, rounds)
        elif plan.walked and type(value) is str and rounds < len(value):
            name = path_of(plan.walked) or ""
            reads += [(name, rounds)] if name in self._uses.strings.get(activation.name, ()) else []
        if plan.condition:
            test = plan.condition.explain(look)
            self._sights[activation.number] = Sight(reads, test, truth_of(value, look))
        elif reads:
            self._sights[activation.number] = Sight(reads, None, None)

    def after(self, activation: Activation, step: Step, upcoming: Statement | None) -> None:
        """Adds what was seen to the step that tells of the statement."""
        sight = self._sights.pop(activation.number, None)
        if sight is None:
            return
        if sight.reads:
            step["read"] = sight.reads
        node = activation.statement and activation.statement.node
        if sight.test is None or not isinstance(node, ast.If | ast.While) or "raised" in step:
            return
        truth = sight.truth
        if activation.statement and node.body[0].lineno > activation.statement.last:
            body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
            truth = upcoming is not None and upcoming.line in body
        if truth is not None:
            outcomes = ("skipped", "taken") if isinstance(node, ast.If) else ("ended", "repeated")
            step["test"] = (sight.test, outcomes[truth])  # type: ignore[typeddict-item]

    def follow_pointers(self, activation: Activation) -> None:
        """Has the heap record, of large values, the parts that variables point to."""
        if not (paths := self._paths.get(activation.name)):
            return
        look = self._look(activation)
        for sequence, axes in paths.items():
            rows, columns = [
                [at for path in names if type(at := as_python(look.path(path))) is int]
                for names in axes
            ]
            self._watch(look.path(sequence), rows, columns)

    def _watch(self, value: Any, rows: list[int], columns: list[int]) -> None:
        is_list = type(value) is list or type(value) is tuple
        if not is_list and is_array(value) and value.ndim == 2:
            self._heap.watch_table(value, next(iter(rows), None), next(iter(columns), None))
            return
        if is_list and columns:
            near = {max(row, NEAR_ROWS) + shift for row in rows or [0] for shift in SHIFTS}
            rows = sorted(row for row in near if row < len(value))
            for row in rows:
                for column in columns:
                    self._heap.watch(value[row], column)
        for row in rows:
            self._heap.watch(value, row)

    def _look(self, activation: Activation) -> Look:
        variables: Mapping[str, Any] = activation.variables()
        return Look(variables, activation.frame.f_globals, self._attributes)

    def _plan(self, statement: Statement) -> Plan | None:
        node, compile_ = statement.node, self._compiler.compile
        if isinstance(node, ast.If | ast.While):
            if isinstance(node.test, ast.Constant):
                return None
            return Plan([compile_(node.test)], Condition(node.test, self._lines))
        if isinstance(node, ast.For):
            walked = node.iter
            if isinstance(walked, ast.Call) and path_of(walked.func) == "enumerate":
                walked = walked.args[0] if walked.args else walked
            elif isinstance(walked, ast.Call) and getattr(walked.func, "attr", "") == "items":
                walked = walked.func.value  # type: ignore[attr-defined]
            is_place = isinstance(walked, ast.Name | ast.Attribute | ast.Subscript)
            return Plan([compile_(walked)], walked=walked) if is_place else None
        parts: list[ast.AST | None] = []
        if isinstance(node, ast.Assign):
            parts = [node.value, *node.targets]
        elif isinstance(node, ast.AugAssign | ast.AnnAssign):
            parts = [_as_read(node.target) if isinstance(node, ast.AugAssign) else None]
            parts += [node.value, node.target]
        elif isinstance(node, ast.Expr | ast.Return):
            parts = [node.value]
        elif isinstance(node, ast.Assert):
            parts = [node.test]
        peeks = [compile_(part) for part in parts if part and _has_access(part)]
        if peeks and any(part and not _has_access(part) for part in parts):
            peeks = [compile_(part) for part in parts if part]  # a call among them counts
        return Plan(peeks) if peeks else None

    def _reads(self, look: Look, scope: str) -> list[Read]:
        reads: list[Read] = []
        above: tuple[Any, Read] | None = None  # the row that the last read gave, and that read
        for accesses in (look.reads, look.writes):
            for node, container, key in accesses:
                found = self._places(node, container, key, scope)
                if above and isinstance(node, ast.Subscript) and node.value is above[0]:
                    found = self._in_row(above[1], container, key, reads) or found
                if accesses is look.reads:
                    reads += found
                elif type(key) is int and found and type(place := found[0][-1]) is int:
                    self._heap.look_ahead(container, place)
                is_row = len(found) == 1 and len(found[0]) == 2 and type(found[0][1]) is int
                above = (node, found[0]) if is_row else None
        return list(dict.fromkeys(reads))

    def _in_row(self, outer: Read, row: Any, key: Any, reads: list[Read]) -> list[Read]:
        """`table[i][j]` reads one cell, and not row `i` as well."""
        if type(key) is not int or not (id(type(row)) in SEQUENCES or is_ndarray(row)):
            return []
        if outer in reads:
            reads.remove(outer)
        if isinstance(outer[0], int):
            self._uses.twice.add(outer[0])
        return [(outer[0], outer[1], key + len(row) * (key < 0))]

    def _places(self, node: ast.expr, container: Any, key: Any, scope: str) -> list[Read]:
        owner: int | str | None = self._heap.number_of(container)
        is_text = type(container) is str and len(container) > 1 and type(key) is not str
        if is_text and (owner := path_of(node)):
            lengths = self._uses.strings.setdefault(scope, {})
            lengths[owner] = max(lengths.get(owner, 0), len(container))
        if owner is None or key is UNKNOWN:
            return []
        if type(key) is str and id(type(container)) not in MAPPINGS:
            return [(owner, key)]  # a field, or a DataFrame's column
        if id(type(container)) in MAPPINGS:
            return [(owner, repr(key))] if is_plain(key) and _is_short(key) else []
        if not (id(type(container)) in SEQUENCES or is_array(container)):
            return []
        if isinstance(owner, int):
            self._uses.objects.add(owner)
        size = len(container) if id(type(container)) in SEQUENCES or container.ndim else 0
        if type(key) is int:
            key += size * (key < 0)
            self._heap.watch(container, key)
            return [(owner, key)]
        if type(key) is slice:
            indices = range(*key.indices(size))
            return [(owner, index) for index in indices] if len(indices) <= MOST_IN_SLICE else []
        is_cell = type(key) is tuple and len(key) == 2 and all(type(at) is int for at in key)
        if is_cell and is_array(container) and container.ndim == 2:
            row, column = (at + n * (at < 0) for at, n in zip(key, container.shape, strict=True))
            self._heap.watch_table(container, row, column)
            return [(owner, row, column)]
        return []


def _paths_of(indexes: list[Index]) -> dict[Path, tuple[list[Path], list[Path]]]:
    """For each sequence, the pointers to its rows and to its columns."""
    paths: dict[Path, tuple[list[Path], list[Path]]] = {}
    for index in indexes:
        if index["axis"] != NEIGHBOURS and index["names"]:
            axes = paths.setdefault(tuple(index["of"].split(".")), ([], []))
            axes[index["axis"]].extend(tuple(name.split(".")) for name in index["names"])
    return paths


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


def _as_read(target: ast.expr) -> ast.expr | None:
    if isinstance(target, ast.Subscript):
        return ast.Subscript(target.value, target.slice, ast.Load())
    if isinstance(target, ast.Attribute):
        return ast.Attribute(target.value, target.attr, ast.Load())
    return None
