"""Hides from a student's program that it starts over for each answer.

What the clocks told it is kept in a journal, and told again in the same order. Its sleeps are not
slept again. From where it left off, the clocks go on by the time that the student took.
"""

import gc
import os
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from json import dumps, loads
from types import ModuleType
from typing import Any

from kodizi.runtime.patching import after_import, replace
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Resume
from kodizi.runtime.terminal import Terminal

use_pristine_builtins(globals())

# For each clock, whether it runs while the program waits.
CLOCKS = {"time": True, "monotonic": True, "perf_counter": True}
CLOCKS |= {"process_time": False, "thread_time": False}
FILE_TIMES = ["st_atime", "st_mtime", "st_ctime"]
FILE_TIMES += [f"{name}_ns" for name in FILE_TIMES]
SECOND = 10**9


class Readings:
    """One source's values in order. A busy program reads the same one many times in a row."""

    def __init__(self, runs: list[list[Any]]) -> None:
        self.runs = runs  # of a value and how often it was read
        self._earlier = deque(map(list, runs))

    def next(self, read: Callable[[], Any]) -> Any:
        if self._earlier:
            run = self._earlier[0]
            run[1] -= 1
            return (run if run[1] else self._earlier.popleft())[0]
        value = read()
        if self.runs and self.runs[-1][0] == value:
            self.runs[-1][1] += 1
        else:
            self.runs.append([value, 1])
        return value


class Replay:
    def __init__(self, resume: Resume, terminal: Terminal, sleep: Callable[..., None]) -> None:
        """`sleep` stands for `time.sleep`, and gets the real function first."""
        journal = loads(resume["journal"] or "{}")
        self._terminal, self._sleep_anew = terminal, sleep
        self._real = {name: read for name in CLOCKS if (read := getattr(time, f"{name}_ns", None))}
        earlier = journal.get("readings", {})
        self._readings = {name: Readings(earlier.get(name, [])) for name in [*CLOCKS, "files"]}
        self._slept_before, self._sleeps = journal.get("sleeps", 0), 0
        waited = int(resume["waited"] * SECOND)
        self._resumes_at = {n: at + waited * CLOCKS[n] for n, at in journal.get("now", {}).items()}
        self._offsets = dict.fromkeys(CLOCKS, 0)
        self.set_clocks()

    def install(self, source: str) -> None:
        for name in self._real:
            replace(time, f"{name}_ns", partial(self._clock, name, None))
            replace(time, name, partial(self._clock, name, SECOND))
        for name in ("localtime", "gmtime", "ctime"):
            replace(time, name, self._at_this_second)
        replace(time, "asctime", partial(self._at_this_date, 0))
        replace(time, "strftime", partial(self._at_this_date, 1))
        replace(time, "sleep", self._sleep)
        after_import("datetime", self._adapt_datetime)
        if re.search(r"(st_|get)[amc]time", source):  # every start writes the files anew
            replace(os, "stat", self._stat)

    def set_clocks(self) -> None:
        """For the moment when the program has caught up."""
        self._offsets |= {name: at - self._real[name]() for name, at in self._resumes_at.items()}

    def journal(self) -> str:
        """As text, since JavaScript's numbers would round the nanoseconds."""
        readings = {name: source.runs for name, source in self._readings.items()}
        now = {name: self._now(name) for name in self._real}
        sleeps = max(self._sleeps, self._slept_before)
        return dumps({"readings": readings, "sleeps": sleeps, "now": now}, separators=(",", ":"))

    def _now(self, clock: str) -> int:
        return int(self._real[clock]() + self._offsets[clock])

    def _remembered(self, source: str, read: Callable[[], Any]) -> Any:
        # Notes are no part of the program, and a recording may end at another step next time.
        return read() if self._terminal.is_muted else self._readings[source].next(read)

    def _read(self, clock: str) -> int:
        return int(self._remembered(clock, partial(self._now, clock)))

    def _clock(self, name: str, unit: int | None, real: Any, *wrong: object) -> float:
        if wrong:
            real(*wrong)  # raises
        return self._read(name) / unit if unit else self._read(name)

    def _seconds(self) -> float:
        return self._read("time") / SECOND

    def _at_this_second(self, real: Callable[..., Any], seconds: float | None = None, /) -> Any:
        return real(self._seconds() if seconds is None else seconds)

    def _at_this_date(self, others: int, real: Callable[..., Any], *arguments: Any) -> Any:
        return real(*arguments, *([time.localtime()] if len(arguments) == others else []))

    def _sleep(self, real: Callable[[float], None], seconds: float, /) -> None:
        if not isinstance(seconds, int | float) or not seconds > 0 or self._terminal.is_muted:
            real(seconds)
            return
        self._sleeps += 1
        if self._sleeps > self._slept_before:
            self._sleep_anew(real, seconds)

    def _stat(self, real: Callable[..., Any], *arguments: Any, **options: Any) -> os.stat_result:
        fields, named = real(*arguments, **options).__reduce__()[1]
        times = self._remembered("files", lambda: [named[name] for name in FILE_TIMES])
        named |= zip(FILE_TIMES, times, strict=True)
        return os.stat_result((*fields[:7], *map(int, times[:3])), named)

    def _adapt_datetime(self, module: ModuleType) -> None:
        """These ask the system themselves. A subclass in their place would not be the same type."""

        def now(cls: Any, tz: object = None) -> Any:
            return cls.fromtimestamp(self._seconds(), tz)

        def utcnow(cls: Any) -> Any:
            return now(cls, module.UTC).replace(tzinfo=None)

        def today(cls: Any) -> Any:
            return cls.fromtimestamp(self._seconds())

        for cls, method in (
            (module.datetime, now),
            (module.datetime, utcnow),
            (module.date, today),
        ):
            (attributes,) = gc.get_referents(vars(cls))
            attributes[method.__name__] = classmethod(method)
        # Python may have looked the old ones up already.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
