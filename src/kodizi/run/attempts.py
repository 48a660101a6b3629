"""Runs a job within its limits: in the course itself, and again if it turns out to need more."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from kodizi.run.child import REPORT, TEMPORARY, USES, Attempt, prepare, run_child, scan_fonts
from kodizi.run.dependencies.log import Need
from kodizi.run.isolation.private_copy import PrivateCopy, remove
from kodizi.run.isolation.process import Process
from kodizi.run.preloading import preload_for
from kodizi.runtime.calls import empty_result
from kodizi.runtime.protocol import Job, Result, Stop

POLL_SECONDS = 0.05
FONT_SCAN_SECONDS = 600
# The author may be saving these during a preview, so Windows does not lock them.
EDITED = {".md", ".markdown", ".py", ".ipynb", ".yml", ".yaml", ".lock"}


class Outcome(NamedTuple):
    results: list[Result]
    traces: list[bytes]  # for each result, the JSON of its trace if that was set apart
    uses: list[Any]  # the lines of the run's Log
    addresses: list[int]
    is_complete: bool
    started: int
    copy: PrivateCopy | None  # where it ran, if not in the course


class Attempts:
    def __init__(self, folder: Path, course: Path) -> None:
        self._folder, self._course = folder, course
        self.scratch = folder / "scratch"
        (self.scratch / TEMPORARY).mkdir(parents=True)
        if sys.platform != "win32":
            prepare(str(self.scratch))

    def run(self, job: Job) -> Outcome:
        if sys.platform != "win32":
            preload_for(job)
        met: list[Need] = []
        while True:
            started = time.time_ns()
            try:
                attempt = self._prepare(job, met)
            except OSError as error:
                return Outcome([_could_not_copy(error)], [b""], [], [], False, started, None)
            messages = self._attempt(attempt)
            needs = [message["needs"] for message in messages if "needs" in message]
            if not needs or needs[0] in met:
                break
            met.append(needs[0])
            if needs[0] == "fonts":
                _scan_fonts()
        return Outcome(
            [message["result"] for message in messages if "result" in message],
            [message.get("trace", b"") for message in messages if "result" in message],
            json.loads(b"[" + b",".join(self._lines_of(USES)) + b"]"),
            [address for message in messages for address in message.get("addresses", [])],
            "is_complete" in messages[-1],
            started,
            self._copy if "copy" in met else None,
        )

    @cached_property
    def _guard(self) -> Callable[[list[str]], None] | None:
        from kodizi.run.isolation.read_only import find_guard

        return find_guard(str(self._course), self._folder / "trial")

    @cached_property
    def _copy(self) -> PrivateCopy:
        return PrivateCopy(self._course, self._folder, may_share=self._guard is not None)

    def _prepare(self, job: Job, met: list[Need]) -> Attempt:
        protected = [str(self._course)]
        if "copy" not in met:
            return Attempt(job, str(self.scratch), met, protected)
        self._copy.refresh()
        protected += map(str, self._copy.link_targets)
        protect = partial(self._guard, protected) if self._guard else None
        if sys.platform == "win32":
            from kodizi.run.isolation.windows import lock_until_exit

            data = [path for path in self._copy.originals if path.suffix.lower() not in EDITED]
            protect = partial(lock_until_exit, data)
        job = {**job, "root": str(self._copy.root)}
        return Attempt(job, str(self.scratch), met, protected, protect)

    def _attempt(self, attempt: Attempt) -> list[dict[str, Any]]:
        for name in (REPORT, USES):
            (self.scratch / name).write_bytes(b"")
        child = Process(partial(run_child, attempt), may_start_others="copy" in attempt.met)
        try:
            stop = self._watch(child, attempt.job)
        finally:
            status = child.end()
        lines = (line.partition(b"\t") for line in self._lines_of(REPORT))
        messages = [json.loads(message) | {"trace": trace} for message, _, trace in lines]
        results = [message["result"] for message in messages if "result" in message]
        if len(results) < len(attempt.job["cells"]) and not (results and results[-1]["stop"]):
            stop = stop or ("exit" if 0 <= status < 256 else "crash")
            messages.append({"result": {**empty_result(), "stop": stop, "exit_code": status}})
        with suppress(OSError):
            for path in (self.scratch / TEMPORARY).iterdir():
                remove(path)
        (self.scratch / TEMPORARY).mkdir(exist_ok=True)
        return messages

    def _watch(self, child: Process, job: Job) -> Stop | None:
        limits, reported, cell_start = job["limits"], 0, time.monotonic()
        most_bytes = 4 * limits["output"] * len(job["cells"])  # at up to four bytes a character
        while _goes_on(child):
            if (size := self._size_of(REPORT)) != reported:
                reported, cell_start = size, time.monotonic()
            if time.monotonic() - cell_start > limits["seconds"]:
                return "time"
            if child.takes_over(limits["memory_mb"] * 2**20):
                return "memory"
            if self._size_of("out") + self._size_of("err") > most_bytes:
                return "output"  # written past sys.stdout
        return None

    def _lines_of(self, name: str) -> list[bytes]:
        return (self.scratch / name).read_bytes().split(b"\n")[:-1]

    def _size_of(self, name: str) -> int:
        path = self.scratch / name
        return path.stat().st_size if path.exists() else 0


def _scan_fonts() -> None:
    child, deadline = (
        Process(scan_fonts, may_start_others=True),
        time.monotonic() + FONT_SCAN_SECONDS,
    )
    try:
        while _goes_on(child) and time.monotonic() < deadline:
            pass
    finally:
        child.end()


def _goes_on(child: Process) -> bool:
    """Waits a moment for its end. Exits if the build has closed this process's input."""
    if child.has_ended(POLL_SECONDS):
        return False
    if _has_input_closed():
        sys.exit()
    return True


def _has_input_closed() -> bool:
    """The build sends nothing while a job runs."""
    if sys.platform == "win32":
        from kodizi.run.isolation.windows import is_input_closed

        return is_input_closed()
    from select import select

    return bool(select([0], [], [], 0)[0])


def _could_not_copy(error: OSError) -> Result:
    from kodizi.runtime.errors import describe_error

    cause = f"the course could not be copied for this example ({error}). Make room in TMPDIR"
    return {**empty_result(), "exit_code": 1, "error": describe_error(OSError(cause), "")}
