"""Counts the steps that follow the end of a recording, for as long as that costs little."""

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.tracing.snapshot import is_function
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

MOST_EVENTS = 25_000


class StepCounter:
    def __init__(self, filename: str, statements: dict[int, Statement]) -> None:
        self.steps = 1  # the one that did not fit
        self.is_counting = False
        self._filename, self._statements = filename, statements
        self._events_left = MOST_EVENTS
        self._statement: Statement | None = None

    def start(self, frames: Iterable[FrameType]) -> None:
        self.is_counting = True
        sys.settrace(self._on_call)
        for frame in frames:
            frame.f_trace = self._on_event

    def _on_call(self, frame: FrameType, event: str, argument: None) -> Any:
        code = frame.f_code
        try:
            _need_room()
            if code.co_filename == self._filename and is_function(code):
                self.steps += 1
                self._statement = None
                return self._on_event
        except RecursionError:  # the program is to reach the limit as it would without us
            self._events_left = 0
        if code.co_name == "_find_and_load":  # an import's work differs from run to run
            self._events_left = 0
        self._events_left -= 1
        if self._events_left <= 0:
            self.is_counting = False
            sys.settrace(None)
        return None

    def _on_event(self, frame: FrameType, event: str, argument: object) -> None:
        self._events_left -= 1
        if self._events_left <= 0:
            self.is_counting = False
            sys.settrace(None)
        elif event == "line" and (statement := self._statements.get(frame.f_lineno)):
            self.steps += statement is not self._statement or statement.is_one_line_loop
            self._statement = statement


def _need_room(calls: int = 2) -> None:
    if calls:
        _need_room(calls - 1)
