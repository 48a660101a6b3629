"""What the tracer remembers about one call: its variables and the loops that it is in."""

from itertools import compress
from types import FrameType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Loop, Value
from kodizi.runtime.tracing.frame_locals import LocalsReader
from kodizi.runtime.tracing.heap import Heap, Row
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

WINDOW = 20  # innermost frames whose variables are kept current

VariableChange = tuple[int, str, Value | None]


class Activation:
    """A frame from its call or resumption until it returns or yields."""

    def __init__(self, frame: FrameType, number: int) -> None:
        self.frame = frame
        self.number = number
        self.name = frame.f_code.co_qualname.rpartition("<locals>.")[2] if number else ""
        self.statement: Statement | None = None  # the one that is running
        self.has_raised = False  # and no line has run since
        self.was_told = False  # the statement's note was shown when it yielded
        self.is_lambda = frame.f_code.co_name == "<lambda>"
        self.loops: list[Loop] = []
        self._shares_variables = bool(frame.f_code.co_cellvars or frame.f_code.co_freevars)
        self.variables = LocalsReader(frame).read if number else lambda: frame.f_globals
        self._is_settled = False
        self._keys: list[Any] = []
        self._shown: list[bool] = []
        self._names: list[str] = []
        self._row = Row()

    def namespace(self) -> dict[str, Any]:
        return {**self.frame.f_globals, **self.variables()}

    def changes(self, heap: Heap, is_running: bool) -> list[VariableChange]:
        if self._is_settled and not is_running:
            return []
        variables = self.variables()
        keys = list(variables)
        if keys != self._keys:
            changes = self._rename(keys, list(variables.values()), heap)
        else:
            changed = heap.refresh(self._row, list(compress(variables.values(), self._shown)))
            changes = [(self.number, self._names[i], self._row.encoded[i]) for i in changed]
        # While it waits for a call, a frame of numbers and strings cannot change.
        self._is_settled = (
            not is_running and self.number > 0 and not self._shares_variables and self._row.is_fixed
        )
        return changes

    def _rename(self, keys: list[Any], values: list[Any], heap: Heap) -> list[VariableChange]:
        before = dict(zip(self._names, self._row.encoded, strict=True))
        self._keys = keys
        self._shown = [type(key) is str and _is_shown(key) for key in keys]
        self._names = list(compress(keys, self._shown))
        heap.refresh(self._row, list(compress(values, self._shown)))
        changes: list[VariableChange] = [
            (self.number, name, value)
            for name, value in zip(self._names, self._row.encoded, strict=True)
            if before.pop(name, None) != value
        ]
        return changes + [(self.number, name, None) for name in before]

    def follow_loops(self, upcoming: Statement | None, step: int) -> Loop | None:
        """Ends the rounds and loops that `upcoming` leaves. Returns the loop that it starts."""
        while self.loops:
            loop = self.loops[-1]
            loop["end"] = step
            if upcoming and loop["line"] in upcoming.inside:
                break
            goes_round = upcoming is not None and upcoming.line == loop["line"]
            if goes_round or (self.statement and loop["line"] in self.statement.inside):
                loop["rounds"].append(step)
            if goes_round:
                return None
            self.loops.pop()
        if upcoming is None or not upcoming.is_loop:
            return None
        started: Loop = {
            "line": upcoming.line,
            "frame": self.number,
            "names": upcoming.changed_names,
            "start": step + 1,
            "rounds": [],
            "end": step + 1,
        }
        self.loops.append(started)
        return started


def _is_shown(name: str) -> bool:
    return name.isidentifier() and not (name.startswith("__") and name.endswith("__"))
