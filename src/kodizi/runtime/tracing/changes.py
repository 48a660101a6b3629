"""Writes into a step what has changed in the variables and the objects since the step before.

Where a statement's effects are known, only what they name is looked at. After any other, and after
Python code that is not stepped through, a walk from the frames looks at everything.
"""

from _thread import _count as count_threads
from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Step
from kodizi.runtime.tracing.effects import NO_EFFECTS, EffectFinder, Effects, Target
from kodizi.runtime.tracing.frames import WINDOW, Activation
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.inspectors import address
from kodizi.runtime.tracing.links import LOOK_AGAIN, Row
from kodizi.runtime.tracing.peeking import UNKNOWN, Look
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

NOTHING = object()


class Changes:
    def __init__(self, heap: Heap, finder: EffectFinder, stack: list[Activation]) -> None:
        self._heap, self._finder, self._stack = heap, finder, stack
        self._effects: dict[Statement, Effects | None] = {}
        self._result = Row()  # what the last step returned or yielded
        self._has_defaults = self._trusts_nothing = False
        self._threads = count_threads()

    def effects_of(self, statement: Statement) -> Effects | None:
        if statement not in self._effects:
            self._effects[statement] = (
                None if self._trusts_nothing else self._finder.find(statement, self._has_defaults)
            )
        return self._effects[statement]

    def expect(self, activation: Activation, statement: Statement, look: Look) -> None:
        """The statement is about to run, and `look` may have met its targets already."""
        effects = activation.effects = self._effects.get(statement) or self.effects_of(statement)
        if effects is None:
            return
        if activation.is_lambda:
            activation.effects = NO_EFFECTS  # they are those of the line that made it
        elif effects.moving:
            for target in effects.moving:
                node, look.after_call = target.node, False
                value = look.seen[node] if node in look.seen else target.peek(look)
                activation.addresses[node] = None if type(value) is int else address(value)

    def record(self, step: Step, ran: Activation | None, look: Look, value: object) -> None:
        """`ran` is the frame that has run since the last step, and `look` is into the innermost."""
        heap, stack = self._heap, self._stack
        heap.step, links = step, heap.links
        if self._result.kept:
            links.release(self._result)
            self._result = Row()
        if ran is None or (effects := ran.effects) is None or heap.needs_walk:
            self._walk(step, look.variables, value)
            return
        if links.doubted:
            links.lose_unheld()
        elif effects.is_empty and value is NOTHING and ran is stack[-1] and "pop" not in step:
            return
        if not effects.is_empty:
            own = look if ran is stack[-1] else look.into(ran.variables(), ran.globals)
            if effects.targets and not self._look_at(effects.targets, ran, own):
                ran.effects = None
                self._walk(step, look.variables, value)
                return
            if effects.names:
                ran.read_some(heap, effects.names, own.variables)
            if effects.global_names:
                stack[0].read_some(heap, effects.global_names, own.globals)
        if value is not NOTHING:
            self._put_result(step, value)
        if ran is not stack[-1]:
            stack[-1].read_all(heap, look.variables)
        if len(stack) > WINDOW and "pop" in step:  # it has come back into the window
            stack[-WINDOW].read_waiting(heap)
        if heap.waiting or links.doubted or links.lost:
            heap.finish()
        if heap.needs_walk:
            self._walk(step, look.variables, value)

    def _look_at(self, targets: list[Target], ran: Activation, look: Look) -> bool:
        """False if they do not tell all that may have changed."""
        heap, links = self._heap, self._heap.links
        seen = []
        for node, way, name, peek, key, may_move in targets:
            if name:
                value = look.name(name)
            else:
                value = peek(look)
                look.forget()
            cls = type(value)
            at = None if cls is int else address(value)
            if value is UNKNOWN or (may_move and ran.addresses.get(node, 0) != at):
                return False
            if at is None or cls is str or cls is float:
                continue
            if way == "read" and not issubclass(cls, defaultdict):
                continue
            if cls is not list and not self._changes_alone(value, way):
                return False
            if at in seen:
                if targets[0].way == "removes":  # what it gained may have the address of the lost
                    return False
            elif entry := links.reached.get(at):
                seen.append(at)
                if not (key and cls is list and heap.look_at_item(value, entry, key(look))):
                    heap.look_into(value, entry)
                look.seen.clear()
                if links.doubted:
                    links.lose_unheld()
        return True

    def _changes_alone(self, value: Any, way: str) -> bool:
        """Whether a change to it shows in no other value, and is done in one go."""
        cls = type(value)
        if issubclass(cls, deque):
            return vars(deque)["maxlen"].__get__(value) is None
        shape = self._heap.shape_of(cls)
        if shape.keep:
            return True
        return not (shape.atom or shape.is_library or (way == "operand" and shape.kind == "dict"))

    def _put_result(self, step: Step, value: object) -> None:
        row = self._result
        if not row.kept:
            row.kept, row.encoded = [LOOK_AGAIN], [None]
        self._heap.put(row, 0, value)
        step["value"] = row.encoded[0]

    def _walk(self, step: Step, innermost: Mapping[str, Any], value: object) -> None:
        heap, stack = self._heap, self._stack
        is_second_look = "variables" in step
        heap.begin_walk()
        if value is not NOTHING:
            self._put_result(step, value)
        stack[-1].read_all(heap, innermost)
        for activation in stack[:-1] if len(stack) <= WINDOW else [stack[0], *stack[-WINDOW:-1]]:
            activation.read_waiting(heap)
        heap.end_walk()
        if is_second_look:
            step["variables"] = list({change[:2]: change for change in step["variables"]}.values())
        is_wary = heap.has_indirect or count_threads() > self._threads
        if heap.has_defaults is not self._has_defaults or is_wary > self._trusts_nothing:
            self._has_defaults = heap.has_defaults
            self._trusts_nothing |= is_wary
            self._effects.clear()
            for activation in stack:
                activation.effects = None
