"""Notices that a run reads the date or the time of day."""

import sys
import time
from datetime import date, datetime
from functools import partial
from types import CodeType
from typing import Any

from kodizi.run.dependencies.callers import callers, is_housekeeping, is_installed, module_of
from kodizi.run.dependencies.hooks import before_function, before_method
from kodizi.run.dependencies.log import Log, code_of

# Each takes the present moment if it is given no argument at this position.
DEFAULT_TO_NOW = {"localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
# They time their own work, or date their own files.
KEEP_TIME = {"IPython", "matplotlib", "sklearn", "scipy", "joblib", "tqdm", "_pytest"}


class Clock:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._readers: set[CodeType] = set()  # the course's own code that has called time()

    def wrap_functions(self) -> None:
        for name in ("time", "time_ns"):
            before_function(time, name, self._on_seconds)
        for name in ("clock_gettime", "clock_gettime_ns"):
            before_function(time, name, self._on_named_clock)
        for name, position in DEFAULT_TO_NOW.items():
            before_function(time, name, partial(self._on_conversion, position))
        for owner, name in ((datetime, "now"), (datetime, "utcnow"), (date, "today")):
            before_method(owner, name, self._on_now, of_class=True)

    def finish(self) -> None:
        if "numpy" in sys.modules:
            self._log.never_cache_if_mentioned(r"""(?i)["'](now|today)["']""")  # datetime64
        if "uuid" in sys.modules:
            self._log.never_cache_if_mentioned("uuid1")
        if self._readers and self._log.is_repeatable and not self._only_measures_durations():
            self._log.never_cache()

    def _on_now(self, *_: Any, **__: Any) -> None:
        if self._log.is_repeatable and not is_housekeeping(KEEP_TIME):
            self._log.never_cache()

    def _on_seconds(self, *_: Any, **__: Any) -> None:
        caller = next(callers(), None)
        if caller is None or caller.f_code in self._readers:
            return
        if not is_installed(caller):
            self._readers.add(caller.f_code)
        elif module_of(caller) == "logging":  # each record gets a time, which few formats show
            self._log.never_cache_if_mentioned(r"[.({](created|msecs)\b")
        else:
            self._on_now()

    def _on_named_clock(self, clock: int = 0, *_: Any) -> None:
        if clock == getattr(time, "CLOCK_REALTIME", None):
            self._on_now()

    def _on_conversion(self, position: int, *arguments: Any, **_: Any) -> None:
        is_now = arguments[position : position + 1] in ((), (None,))
        if is_now or module_of(next(callers(), None)) == "logging":
            self._on_now()

    def _only_measures_durations(self) -> bool:
        from kodizi.run.dependencies.durations import only_measures_durations

        cells = self._log.cells
        if any(cell["kind"] == "program" and cell["trace"] for cell in cells):
            return False  # its steps show the variable that holds the start
        if any(cell["kind"] == "call" and "notebook" not in cell["function"] for cell in cells):
            return False  # its code is somewhere inside the arguments
        return only_measures_durations(list(map(code_of, cells)), self._log.files_read())
