"""Runs jobs in the real Pyodide, side by side, and not at all if the cache has them."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, get_ident
from typing import Any

from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.run.cache import Cache
from kodizi.run.code_archive import code_archive
from kodizi.run.data_packs import DataPacks
from kodizi.run.deno import Deno, headless_script
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import make_job
from kodizi.run.packages.bundles import package_bundles, wheel_folder
from kodizi.run.runner import usable_cores
from kodizi.runtime.protocol import Cell, Result

MOST_AT_ONCE = 4  # each takes several hundred megabytes


class PyodideRunner:
    def __init__(self, course: Course, code_files: Callable[[], list[Path]]) -> None:
        self._course, self._code_files = course, code_files
        self._cache = Cache(course.cache_dir / "pyodide")
        self._packs = DataPacks(course)
        self._script = headless_script().name
        self._queue = ThreadPoolExecutor(min(usable_cores(), MOST_AT_ONCE))
        self._submitted: dict[str, Future[list[Result]]] = {}
        self._folder = TemporaryDirectory(prefix="kodizi-")
        self._denos: dict[int, Deno] = {}  # by the thread that feeds it
        self._starting = Lock()
        self._is_closed = False

    def submit(self, *cells: Cell, beside: Sequence[Path] = ()) -> Future[list[Result]]:
        """They share an interpreter, which also has the files `beside` the code folder.

        There are fewer results than cells if one of them stopped the run.
        """
        if isinstance(self._bundles, Problem):
            failed = Future[list[Result]]()
            failed.set_exception(self._bundles)
            return failed
        job = {**make_job(self._course, list(cells)), "root": "/"}
        more = code_archive(self._course, beside, self._packs) if beside else b""
        inputs = [job, self._script, self._code_digest, self._bundles]
        key = digest(json.dumps(inputs).encode() + more)
        if key not in self._submitted:
            self._submitted[key] = self._queue.submit(self._result, job, more, key)
        return self._submitted[key]

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._is_closed = True
            for deno in self._denos.values():
                deno.process.kill()
        self._queue.shutdown()
        for deno in self._denos.values():
            deno.process.communicate()
        if self._denos:
            self._cache.prune(set(self._submitted))
        self._folder.cleanup()

    @cached_property
    def _bundles(self) -> dict[str, Any] | Problem:
        try:
            return package_bundles(self._course, Path.as_uri)
        except Problem as problem:
            return problem

    @cached_property
    def _code(self) -> bytes:
        return code_archive(self._course, self._code_files(), self._packs)

    @cached_property
    def _code_digest(self) -> str:
        return digest(self._code)

    @cached_property
    def _course_files(self) -> dict[str, Any]:
        """As `CourseFiles` in web/src/python/python.ts."""
        code = self._download(self._code)
        return {"code": code, "memory": self._course.limits["memory_mb"], "bundles": self._bundles}

    def _download(self, archive: bytes) -> dict[str, Any]:
        path = Path(self._folder.name, f"{digest(archive)}.zip")
        if not path.exists():
            path.write_bytes(archive)
        return {"url": path.as_uri(), "size": 0, "into": ""}

    def _result(self, job: dict[str, Any], more: bytes, key: str) -> list[Result]:
        results: list[Result] | None = self._cache.load(key)
        if results is None:
            results = self._run(job, more)
            if not results[-1]["stop"]:
                self._cache.store(key, results)
        return results

    def _run(self, job: dict[str, Any], more: bytes) -> list[Result]:
        with self._starting:
            if self._is_closed:
                raise CancelledError
            files = self._course_files | {"beside": [self._download(more)] if more else []}
            if get_ident() not in self._denos:
                folders = [Path(self._folder.name), self._packs.folder, wheel_folder(self._course)]
                self._denos[get_ident()] = Deno(folders)
        return self._denos[get_ident()].run(job, files)
