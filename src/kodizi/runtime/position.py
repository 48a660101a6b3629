"""Finds where a program is: its line, and the loop that it keeps going round."""

import ast
from collections.abc import Container
from functools import cached_property
from types import FrameType

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Limits, Position, RunningLoop
from kodizi.runtime.tracing.frames import Activation
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.snapshot import Stack, stack_at
from kodizi.runtime.tracing.statements import LOOPS, Statement, statements_by_line

use_pristine_builtins(globals())

MOST_VARIABLES, MOST_TEXT = 4, 40


class Locator:
    def __init__(self, filename: str, tree: ast.Module, limits: Limits) -> None:
        self._filename, self._tree, self._limits = filename, tree, limits

    @cached_property
    def _statements(self) -> dict[int, Statement]:
        return statements_by_line(self._tree)

    def stack(self, frame: FrameType | None) -> Stack:
        return stack_at(frame, self._filename)

    def position(self, stack: Stack, recent_lines: Container[int] = ()) -> Position:
        """A loop around one that never ends is stuck too, but its own line has not run of late."""
        position: Position = {"line": stack[-1][1] if stack else 0}
        loops = [(frame, loop) for frame, line in stack for loop in self._loops_around(line)]
        if loops:
            going_round = (pair for pair in loops if pair[1].line in recent_lines)
            position["loop"] = self._describe(*next(going_round, loops[-1]))
        return position

    def _loops_around(self, line: int) -> list[Statement]:
        statement = self._statements.get(line)
        around = [*map(self._statements.get, statement.inside), statement] if statement else []
        return [block for block in around if block and block.is_loop]

    def _describe(self, frame: FrameType, loop: Statement) -> RunningLoop:
        assert isinstance(loop.node, LOOPS)
        tested = ast.walk(loop.node.test) if isinstance(loop.node, ast.While) else ()
        names = [node.id for node in tested if isinstance(node, ast.Name)] + loop.changed_names
        code = frame.f_code
        values = Activation(frame, code, int(code.co_name != "<module>")).namespace()
        heap = Heap({**self._limits, "text": MOST_TEXT})
        variables = [
            (name, shown[1])
            for name in dict.fromkeys(names)
            if name in values
            and not isinstance(shown := heap.encode(values[name]), int)
            and shown[0] not in ("name", "opaque")
        ]
        last = loop.node.body[-1].end_lineno or loop.line
        return {"line": loop.line, "last": last, "variables": variables[:MOST_VARIABLES]}
