"""Tells the page how far a run has got, since a worker that is ended says nothing more."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from kodizi.runtime.position import Locator
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Emit, ProgressEvent
from kodizi.runtime.terminal import Terminal
from kodizi.runtime.tracing.tracer import Tracer

use_pristine_builtins(globals())

MONITORING: Any = getattr(sys, "monitoring", None)  # the browser's Python has it
TOOL = 4
RECENT_SECONDS = 2
# What telling of steps and variables may cost. A line's first run may be the program's last.
FREE_SECONDS, SHARE_OF_TIME, SHARE_AT_NEW_LINE = 0.1, 0.05, 0.5
REST_AFTER_NEWS = 4  # times what it took
RESERVE_BYTES = 24 << 20


class Progress:
    """Reports at each pulse, and at each line that runs for the first time since a pulse.

    The latter finds the line of a long call into C, during which no pulse comes.
    """

    def __init__(
        self, locator: Locator, terminal: Terminal, tracer: Tracer | None, emit: Emit
    ) -> None:
        self._locator, self._terminal, self._tracer, self._emit = locator, terminal, tracer, emit
        self._ran_at: dict[int, float] = {}
        self._began, self._spent, self._next_news = monotonic(), 0.0, 0.0
        self._is_idle = False
        self._reserve = b""  # let go of at the end, so that a MemoryError can be described

    @property
    def can_report(self) -> bool:
        is_in_a_step = self._tracer is not None and self._tracer.is_busy
        return self._is_idle and not self._terminal.is_busy and not is_in_a_step

    def start(self, code: CodeType) -> None:
        MONITORING.use_tool_id(TOOL, "kodizi")
        MONITORING.register_callback(TOOL, MONITORING.events.LINE, self._on_line)
        for each in _with_nested(code):
            # At the very limit there is no room to call us, and the handler would raise again.
            if "RecursionError" not in each.co_names:
                MONITORING.set_local_events(TOOL, each, MONITORING.events.LINE)
        self._is_idle = True

    def stop(self) -> None:
        self._is_idle, self._reserve = False, b""
        MONITORING.free_tool_id(TOOL)

    def pulse(self) -> None:
        if self._is_idle:
            with suppress(MemoryError):
                self._reserve = self._reserve or bytes(RESERVE_BYTES)
            MONITORING.restart_events()
            self.report(sys._getframe(), SHARE_OF_TIME)

    def recent_lines(self) -> set[int]:
        since = monotonic() - RECENT_SECONDS
        return {line for line, moment in self._ran_at.items() if moment > since}

    def report(self, frame: FrameType, share: float = 1) -> None:
        """Only the position, once reports have taken more than `share` of the run's time."""
        if not self.can_report:
            return
        self._is_idle = False
        try:
            self._report(frame, share)
        except (RecursionError, MemoryError):
            pass  # the program is about to get the same, and must get it in its own code
        finally:
            self._is_idle = True

    def _report(self, frame: FrameType, share: float) -> None:
        now, stack = monotonic(), self._locator.stack(frame)
        self._terminal.send()
        position = self._locator.position(stack, self.recent_lines())
        if not position["line"]:
            return  # as while an error leaves the program; the last report has the true place
        event: ProgressEvent = {"type": "progress", "position": position}
        # A pulse brings a report for each line of a loop, and one of them has news enough.
        is_due = share > SHARE_OF_TIME or now > self._next_news
        if self._tracer and is_due and self._spent < FREE_SECONDS + (now - self._began) * share:
            event["news"] = self._tracer.news(stack)
        self._emit(event)
        if self._tracer and "news" in event:
            self._tracer.mark_told()
            self._next_news = monotonic() + (monotonic() - now) * REST_AFTER_NEWS
        self._spent += monotonic() - now

    def _on_line(self, code: CodeType, line: int) -> object:
        share = SHARE_OF_TIME if line in self._ran_at else SHARE_AT_NEW_LINE
        self._ran_at[line] = monotonic()
        self.report(sys._getframe(1), share)
        return MONITORING.DISABLE


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
