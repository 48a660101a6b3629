"""Runs a course's jobs on every core, each at most once, and not at all if the cache has it."""

import json
import os
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from kodizi.course.settings import Course
from kodizi.run.cache import Cache
from kodizi.run.fingerprints import digest, environment_fingerprint, fingerprint
from kodizi.run.jobs import make_job
from kodizi.runtime.interpreter import shadowed_modules
from kodizi.runtime.protocol import Cell, Job, Result

Results = Future[list[Result]]

# The same text, set order and number formats on every machine.
FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONOPTIMIZE": "",
    "PYTHONWARNINGS": "",
    "LC_ALL": "C.UTF-8",
    "MPLBACKEND": "agg",
}
# The builder's terminal is not the reader's.
TERMINAL_VARIABLES = {"NO_COLOR", "FORCE_COLOR", "PYTHON_COLORS", "TERM", "COLORTERM"}


class RunFiles(NamedTuple):
    """Names are relative to the course, with forward slashes."""

    read: list[str]  # the course's files whose content or existence the run relied on
    written: dict[str, bytes]  # what it created or changed in the docs folder or in site/


class Runner:
    """Belongs to one build or check: it looks at each file once."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._cache = Cache(course.cache_dir / "runs")
        self.environment = environment_fingerprint()
        self._fingerprints: dict[tuple[str, str], str] = {}
        self._shadows: dict[Path, list[str]] = {}
        self._submitted: dict[str, Results] = {}
        self._entries: dict[str, dict[str, Any]] = {}
        self._queue: SimpleQueue[tuple[Job, str, Results] | None] = SimpleQueue()
        self._supervisors: list[subprocess.Popen[bytes]] = []
        self._ran_out: Future[None] = Future()  # a supervisor has found no next job

    def submit(self, cells: list[Cell]) -> Results:
        """There are fewer results than cells if one of them stopped the run."""
        job = make_job(self._course, cells)
        key = self._key(job)
        if key not in self._submitted:
            results = self._submitted[key] = Results()
            entry = self._cache.load(key)
            if entry and all(self._is_unchanged(*read) for read in entry["reads"]):
                self._entries[key] = entry
                results.set_result(entry["results"])
            else:
                self._queue.put((job, key, results))
                if len(self._supervisors) < usable_cores():
                    self._start_supervisor()
        return self._submitted[key]

    def files(self, cells: list[Cell]) -> RunFiles:
        """Waits for the job."""
        self.submit(cells).result()
        entry, root = self._entries[self._key(make_job(self._course, cells))], self._course.root
        names = {name for name, _, _ in entry["reads"] if not Path(name).is_absolute()}
        return RunFiles(
            sorted(name for name in names if (root / name).is_file()),
            {name: b64decode(data) for name, data in entry["written"].items()},
        )

    def inputs(self) -> set[Path]:
        """The files and folders, present or not, that the finished jobs depended on."""
        entries = list(self._entries.values())
        return {self._course.root / name for entry in entries for name, _, _ in entry["reads"]}

    def frees_a_core_before(self, results: Results) -> bool:
        """Waits until a core has no job left to run, or else for `results`."""
        if len(self._supervisors) == usable_cores():
            either: list[Future[Any]] = [results, self._ran_out]
            wait(either, return_when=FIRST_COMPLETED)
        return not results.done()

    def close(self) -> None:
        for results in self._submitted.values():
            results.cancel()
        for _ in self._supervisors:
            self._queue.put(None)
        for supervisor in self._supervisors:
            if sys.platform == "win32":  # there, terminate() would run none of its clean-up
                _let_finish(supervisor)
            supervisor.terminate()
        for supervisor in self._supervisors:
            supervisor.wait()
        if self._supervisors:
            self._cache.prune(set(self._submitted))
        self._supervisors.clear()

    def _key(self, job: Job) -> str:
        root = self._course.root
        folders = [
            (root / cell["path"]).parent for cell in job["cells"] if cell["kind"] == "program"
        ]
        shadows = [self._shadows_in(folder) for folder in (self._course.code_dir, *folders)]
        return digest(json.dumps([{**job, "root": ""}, shadows, self.environment]).encode())

    def _shadows_in(self, folder: Path) -> list[str]:
        if folder not in self._shadows:
            self._shadows[folder] = shadowed_modules(folder)
        return self._shadows[folder]

    def _is_unchanged(self, path: str, use: str, before: str) -> bool:
        if (path, use) not in self._fingerprints:
            self._fingerprints[path, use] = fingerprint(self._course.root / path, use)
        return self._fingerprints[path, use] == before

    def _start_supervisor(self) -> None:
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "kodizi.run.supervisor"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={k: v for k, v in os.environ.items() if k not in TERMINAL_VARIABLES}
            | FIXED_ENVIRONMENT,
            start_new_session=True,  # Ctrl+C goes to the build, which then ends it in order
        )
        self._supervisors.append(supervisor)
        Thread(target=self._feed, args=(supervisor,), daemon=True).start()

    def _feed(self, supervisor: "subprocess.Popen[bytes]") -> None:
        assert supervisor.stdin and supervisor.stdout
        with suppress(OSError), supervisor.stdin as requests, supervisor.stdout as replies:
            while task := self._queue.get():
                job, key, results = task
                if not results.set_running_or_notify_cancel():
                    continue
                try:
                    docs_dir = self._course.name_of(self._course.docs_dir)
                    request = [job, key, str(self._cache.folder), docs_dir]
                    requests.write(json.dumps(request).encode() + b"\n")
                    requests.flush()
                    entry = self._entries[key] = json.loads(replies.readline())
                    results.set_result(entry["results"])
                except (OSError, ValueError):
                    results.set_exception(RuntimeError("the process that runs examples has ended"))
                if self._queue.empty():
                    with suppress(InvalidStateError):
                        self._ran_out.set_result(None)


def _let_finish(supervisor: "subprocess.Popen[bytes]") -> None:
    """An idle one ends by itself as its input closes. A busy one loses its example."""
    from kodizi.run.process import kill_descendants

    try:
        supervisor.wait(1)
    except subprocess.TimeoutExpired:
        kill_descendants(supervisor.pid)


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
