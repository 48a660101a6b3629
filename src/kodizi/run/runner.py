"""Runs a course's jobs on every core, each at most once, and not at all if the cache has it."""

import json
import os
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import Future
from io import BufferedReader, RawIOBase
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from kodizi.course.settings import Course
from kodizi.run.cache import Cache
from kodizi.run.entries import Entries, Entry
from kodizi.run.fingerprints import digest, environment_fingerprint
from kodizi.run.jobs import make_job
from kodizi.run.variables import SUPERVISOR_MARK, example_variables
from kodizi.runtime.interpreter import shadowed_modules
from kodizi.runtime.protocol import Cell, Job, Result

Results = Future[list[Result]]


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
        self._variables = example_variables()
        self._entries = Entries(course.root, self._variables, self._cache)
        self._shadows: dict[Path, list[str]] = {}
        self._submitted: dict[str, Results] = {}
        self._finished: dict[str, Entry] = {}
        self._queue: SimpleQueue[tuple[Job, str, Results] | None] = SimpleQueue()
        self._supervisors: list[subprocess.Popen[bytes]] = []

    @property
    def has_started(self) -> bool:
        """Whether any job was not in the cache."""
        return bool(self._supervisors)

    def submit(self, cells: list[Cell]) -> Results:
        """There are fewer results than cells if one of them stopped the run."""
        job = make_job(self._course, cells)
        key = self._key(job)
        if key not in self._submitted:
            results = self._submitted[key] = Results()
            if entry := self._entries.load(key):
                self._finish(key, entry)
            else:
                self._queue.put((job, key, results))
                if len(self._supervisors) < usable_cores():
                    self._start_supervisor()
        return self._submitted[key]

    def files(self, cells: list[Cell]) -> RunFiles:
        """Waits for the job."""
        self.submit(cells).result()
        entry = self._finished[self._key(make_job(self._course, cells))]
        inside = (name for name in _relied_on(entry) if not Path(name).is_absolute())
        return RunFiles(
            sorted(name for name in inside if (self._course.root / name).is_file()),
            {name: b64decode(data) for name, data in entry["written"].items()},
        )

    def inputs(self) -> set[Path]:
        """The files and folders, present or not, that the finished jobs depended on."""
        entries = list(self._finished.values())
        uses = {(use, name) for entry in entries for use, name, _ in entry["inputs"]}
        paths = {(use, self._course.root / name) for use, name in uses if "variable" not in use}
        # Runs pass through every folder above their files, whose contents do not matter.
        return {path for use, path in paths if use != "kind" or not path.is_dir()}

    def close(self) -> None:
        for results in self._submitted.values():
            results.cancel()
        for _ in self._supervisors:
            self._queue.put(None)
        for supervisor in self._supervisors:
            assert supervisor.stdin
            supervisor.stdin.close()
        for supervisor in self._supervisors:
            supervisor.wait()
        if self._supervisors:
            self._cache.prune(set(self._submitted) | self._entries.cache_keys)
        self._supervisors.clear()

    def _key(self, job: Job) -> str:
        root = self._course.root
        folders = [
            (root / cell["path"]).parent for cell in job["cells"] if cell["kind"] == "program"
        ]
        shadows = [self._shadows_in(folder) for folder in (self._course.code_dir, *folders)]
        return digest(json.dumps([{**job, "root": root.name}, shadows, self.environment]).encode())

    def _shadows_in(self, folder: Path) -> list[str]:
        if folder not in self._shadows:
            self._shadows[folder] = shadowed_modules(folder)
        return self._shadows[folder]

    def _start_supervisor(self) -> None:
        course = self._course
        arguments = [course.root, course.name_of(course.docs_dir), self._cache.folder]
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "kodizi.run.supervisor", *map(str, arguments)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._variables | {SUPERVISOR_MARK: os.urandom(8).hex()},
            # Ctrl+C goes to the build alone, which then ends it in order.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._supervisors.append(supervisor)
        Thread(target=self._feed, args=(supervisor,), daemon=True).start()

    def _feed(self, supervisor: "subprocess.Popen[bytes]") -> None:
        assert isinstance(supervisor.stdout, RawIOBase) and supervisor.stdin
        with BufferedReader(supervisor.stdout) as replies:
            while task := self._queue.get():
                job, key, results = task
                if not results.set_running_or_notify_cancel():
                    continue
                try:
                    request = memoryview(json.dumps([job, key]).encode() + b"\n")
                    while request:
                        request = request[supervisor.stdin.write(request) :]
                    self._finish(key, json.loads(replies.readline()))
                except (OSError, ValueError):
                    results.set_exception(RuntimeError("the process that runs examples has ended"))

    def _finish(self, key: str, entry: Entry) -> None:
        self._finished[key] = entry
        self._submitted[key].set_result(entry["results"])


def _relied_on(entry: Entry) -> set[str]:
    """Not a file that the run went on to replace, or only came across in a listing."""
    uses = {(use, name) for use, name, _ in entry["inputs"] if "variable" not in use}
    return {
        name
        for use, name in uses
        if use == "content"
        or not {("overwritten", name), ("listing", name.rpartition("/")[0] or ".")} & uses
    }


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
