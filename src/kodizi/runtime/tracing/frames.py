"""What the tracer remembers about one call: its variables and the loops that it is in."""

import ast
from collections.abc import Iterable, Mapping
from types import CodeType, FrameType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Loop
from kodizi.runtime.tracing.effects import Effects
from kodizi.runtime.tracing.frame_locals import locals_reader
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.links import LOOK_AGAIN, Row
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

WINDOW = 20  # innermost frames whose variables are kept current
HIDDEN = -1


class Activation:
    """A frame from its call or resumption until it returns or yields."""

    def __init__(self, frame: FrameType, code: CodeType, number: int) -> None:
        self.frame, self.code, self.number = frame, code, number
        self.name = code.co_qualname.rpartition("<locals>.")[2] if number else ""
        self.statement: Statement | None = None  # the one that is running
        self.effects: Effects | None = None  # its own, where they are known
        self.addresses: dict[ast.expr, int | None] = {}  # of its targets, before it ran
        self.sight: Any = None  # what the watcher saw of it
        self.has_raised = False  # and no line has run since
        self.was_told = False  # the statement's note was shown when it yielded
        self.is_lambda = code.co_name == "<lambda>"
        self.loops: list[Loop] = []
        self.globals = frame.f_globals
        self.read_locals = locals_reader(frame) if number else None
        self.row = Row()
        self.is_settled = False  # it waits for a call, and nothing of it can change
        self._positions: dict[str, int] = {}  # in the row

    def variables(self) -> Mapping[str, Any]:
        return self.read_locals() if self.read_locals else self.globals

    def namespace(self) -> dict[str, Any]:
        return {**self.globals, **self.variables()}

    def read_some(self, heap: Heap, names: Iterable[str], variables: Mapping[str, Any]) -> None:
        """Adds to the heap's step those of these variables that have changed."""
        row, positions = self.row, self._positions
        for name in names:
            position = positions.get(name)
            value = variables.get(name, LOOK_AGAIN)
            if value is LOOK_AGAIN:
                continue
            if position is None:
                position = positions[name] = len(row.kept) if _is_shown(name) else HIDDEN
                if position != HIDDEN:
                    row.kept.append(LOOK_AGAIN)
                    row.encoded.append(None)
            if position == HIDDEN or value is row.kept[position]:
                continue
            if heap.put(row, position, value):
                change = self.number, name, row.encoded[position]
                heap.step.setdefault("variables", []).append(change)

    def read_all(self, heap: Heap, variables: Mapping[str, Any]) -> None:
        names = [name for name in variables if type(name) is str]
        self.read_some(heap, names, variables)
        if len(names) == len(self._positions):
            return
        row = self.row
        for name, position in self._positions.items():
            if position != HIDDEN and name not in variables and row.encoded[position] is not None:
                heap.links.release(row, position, position + 1)
                row.kept[position], row.encoded[position] = LOOK_AGAIN, None
                heap.step.setdefault("variables", []).append((self.number, name, None))

    def read_waiting(self, heap: Heap) -> None:
        """While it waits for a call, a frame of numbers and strings cannot change."""
        if not self.is_settled:
            self.read_all(heap, self.variables())
            is_shared = self.code.co_cellvars or self.code.co_freevars or not self.number
            self.is_settled = not is_shared and self.row.is_fixed

    def follow_loops(self, upcoming: Statement | None, step: int) -> list[Loop]:
        """Ends the rounds and loops that `upcoming` leaves. Returns any that it starts."""
        while self.loops:
            loop = self.loops[-1]
            loop["end"] = step
            if upcoming and loop["line"] in upcoming.inside:
                break
            goes_round = upcoming is not None and upcoming.line == loop["line"]
            if goes_round or (self.statement and loop["line"] in self.statement.inside):
                loop["rounds"].append(step)
            if goes_round:
                return []
            self.loops.pop()
        if upcoming is None or not upcoming.is_loop:
            return []
        started: Loop = {
            "line": upcoming.line,
            "frame": self.number,
            "names": upcoming.changed_names,
            "start": step + 1,
            "rounds": [],
            "end": step + 1,
        }
        self.loops.append(started)
        return [started]


def _is_shown(name: str) -> bool:
    return name.isidentifier() and not (name.startswith("__") and name.endswith("__"))
