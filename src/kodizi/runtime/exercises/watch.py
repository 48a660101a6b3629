"""Ends a test that does not end by itself, and tells whoever must end it from outside."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

RUNTIME_FOLDER = str(Path(__file__).parents[1])
FILENAME = "main.py"  # of the student's program
ANNOUNCEMENT = "test "
PULSE = 23  # the signal that a busy worker gets; see runtime/browser.py
TICK_SECONDS = 0.1
# Once this many tests have hung, the others get a tenth of the limits, or a check takes minutes.
PATIENCE, HASTE = 3, 10
IN_PYODIDE = sys.platform == "emscripten"


class Endless(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it through."""


class Watch:
    """Counts the student's lines. A clock covers the time inside built-in calls."""

    def __init__(self, lines: int, seconds: float) -> None:
        self._most_lines, self._seconds = lines, seconds
        self._clock = time.monotonic if IN_PYODIDE else time.process_time
        self._deadline: float | None = None
        self._lines = self._hangs = 0
        self._restarted = self._clock()
        self._events: int | None = None
        self.has_hung = False  # since the last start
        self.longest = 0  # the most lines that a test has run

    @contextmanager
    def installed(self) -> Iterator[None]:
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            with self._ticking():
                yield
        finally:
            sys.settrace(tracer)

    def start(self, test: str, is_barred: bool = False) -> None:
        """One that `is_barred` hangs as soon as it reaches the student's code."""
        if test and self._events is not None:
            self._announce(test, self._events)
        self._lines, self.has_hung = self._most_lines * is_barred, False
        self._deadline = self._clock() + self._seconds
        sys.settrace(self._enter)

    def stop(self) -> None:
        sys.settrace(None)
        self._deadline = None
        self.longest = max(self.longest, self._lines)
        self._hangs += self.has_hung
        if self.has_hung and self._hangs == PATIENCE:
            self._most_lines //= HASTE
            self._seconds /= HASTE

    def _announce(self, test: str, events: int) -> None:
        """Straight to the page, which keeps it if the worker is ended, and restarts its clock."""
        os.write(
            events, f'{{"type":"output","chunks":[["out","{ANNOUNCEMENT}{test}\\n"]]}}'.encode()
        )
        if (now := self._clock()) > self._restarted + TICK_SECONDS:
            self._restarted = now
            os.write(events, b'{"type":"answered"}')

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._count if frame.f_code.co_filename == FILENAME else None

    def _count(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines += 1
        if self._lines > self._most_lines:
            self.has_hung = True
            raise Endless
        return self._count

    def _tick(self, number: int, frame: FrameType | None) -> None:
        if self._deadline is None or frame is None:
            return
        if _is_importing(frame):  # which takes long on a phone
            self._deadline = self._clock() + self._seconds
        elif self.has_hung or self._clock() > self._deadline:
            self.has_hung = True
            if not frame.f_code.co_filename.startswith(RUNTIME_FOLDER):
                raise Endless

    @contextmanager
    def _ticking(self) -> Iterator[None]:
        if sys.platform == "win32":  # it has no such timer, so the run's own limit must do
            yield
            return
        number = PULSE if IN_PYODIDE else signal.SIGPROF
        handler = signal.signal(number, self._tick)
        if IN_PYODIDE:
            self._events = os.open("/dev/events", os.O_WRONLY)
        else:
            signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
        try:
            yield
        finally:
            if self._events is None:
                signal.setitimer(signal.ITIMER_PROF, 0)
            else:
                os.close(self._events)
            signal.signal(number, handler)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
