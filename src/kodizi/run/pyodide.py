"""Runs jobs in the real Pyodide, under Deno, with the very files that the browser loads."""

import json
import os
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deno import find_deno_bin

from kodizi.parse.course import Course
from kodizi.parse.problems import Problem
from kodizi.run.cache import Cache
from kodizi.run.code_archive import code_archive
from kodizi.run.fingerprints import PACKAGE, digest
from kodizi.run.jobs import make_job
from kodizi.run.packages.bundles import package_bundles, wheel_folder
from kodizi.runtime.protocol import Cell, Result

ASSETS = PACKAGE / "theme" / "assets" / "kodizi"
# It reads three folders and can do nothing else.
DENO_OPTIONS = ["--quiet", "--no-config", "--no-remote", "--no-npm", "--no-prompt", "--no-lock"]
# With this, recursion through C goes a little less deep than in a Chromium worker.
STACK = "--v8-flags=--stack-size=560"


class PyodideRunner:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._cache = Cache(course.cache_dir / "pyodide")
        self._script = next(ASSETS.glob("python-headless-*.js"))
        self._queue = ThreadPoolExecutor(1)
        self._submitted: dict[str, Future[Result]] = {}
        self._folder: TemporaryDirectory[str] | None = None
        self._deno: subprocess.Popen[bytes] | None = None

    def submit(self, cell: Cell) -> Future[Result]:
        if isinstance(self._bundles, Problem):
            failed = Future[Result]()
            failed.set_exception(self._bundles)
            return failed
        job = {**make_job(self._course, [cell]), "root": "/"}
        key = digest(
            json.dumps([job, self._script.name, self._code_digest, self._bundles]).encode()
        )
        if key not in self._submitted:
            self._submitted[key] = self._queue.submit(self._result, job, key)
        return self._submitted[key]

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        if self._deno:
            self._deno.kill()
            self._queue.shutdown()
            self._deno.communicate()
            self._cache.prune(set(self._submitted))
        if self._folder:
            self._folder.cleanup()

    @cached_property
    def _bundles(self) -> dict[str, Any] | Problem:
        try:
            return package_bundles(self._course, Path.as_uri)
        except Problem as problem:
            return problem

    @cached_property
    def _code(self) -> bytes:
        return code_archive(self._course)

    @cached_property
    def _code_digest(self) -> str:
        return digest(self._code)

    def _result(self, job: dict[str, Any], key: str) -> Result:
        result: Result | None = self._cache.load(key)
        if result is None:
            result = self._run(job)
            if not result["stop"]:
                self._cache.store(key, result)
        return result

    def _run(self, job: dict[str, Any]) -> Result:
        if self._folder is None:
            self._folder = TemporaryDirectory(prefix="kodizi-")
            Path(self._folder.name, "code.zip").write_bytes(self._code)
        self._deno = self._deno or self._start_deno(self._folder.name)
        code = {"url": Path(self._folder.name, "code.zip").as_uri(), "size": 0, "into": ""}
        memory = self._course.limits["memory_mb"]
        request = {"job": job, "course": {"code": code, "memory": memory, "bundles": self._bundles}}
        assert self._deno.stdin and self._deno.stdout
        self._deno.stdin.write(json.dumps(request).encode() + b"\n")
        self._deno.stdin.flush()
        reply = self._deno.stdout.readline()
        if not reply:
            raise RuntimeError("Deno ended before it had run the example; its message is above.")
        result: Result = json.loads(reply)[0]
        return result

    def _start_deno(self, folder: str) -> "subprocess.Popen[bytes]":
        folders = (ASSETS, folder, wheel_folder(self._course))
        readable = [f"--allow-read={str(path).replace(',', ',,')}" for path in folders]
        return subprocess.Popen(
            [find_deno_bin(), "run", *DENO_OPTIONS, STACK, *readable, str(self._script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        )
