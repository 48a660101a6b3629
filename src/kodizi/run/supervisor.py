"""A process that takes jobs on its standard input, and runs each in a child within the limits.

It has the runtime imported and nothing else done, so where `fork` exists a clean interpreter costs
a few milliseconds. Every module that it imports makes each fork dearer.
"""

import gc
import json
import os
import shutil
import signal
import sys
import tempfile
import time
from base64 import b64encode
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from kodizi.run.cache import Cache
from kodizi.run.child import REPORT, TEMPORARY, run_child
from kodizi.run.fingerprints import fingerprint
from kodizi.run.process import Process, resident_bytes
from kodizi.run.scrub import scrub
from kodizi.runtime.calls import empty_result
from kodizi.runtime.protocol import Job, Result, Stop

POLL_SECONDS = 0.05
NOT_THE_COURSE = {"node_modules", "site", "venv"}  # in its top folder


class Supervisor:
    def __init__(self, folder: Path) -> None:
        self._scratch, self._copy = folder / "scratch", folder / "course"
        (self._scratch / TEMPORARY).mkdir(parents=True)
        self._parent = os.getppid()

    def run(self, job: Job, key: str, cache: Cache, docs_dir: str) -> dict[str, Any]:
        started, root = time.time(), job["root"]
        messages = self._attempt(job, may_write=False)
        written: dict[str, str] = {}
        if "writes" in messages[-1]:
            # The job writes into the course: it gets a copy of its own, and no other run sees it.
            _copy_course(root, self._copy)
            (self._copy / "site").mkdir()
            messages = self._attempt({**job, "root": str(self._copy)}, may_write=True)
            written = _written(self._copy, Path(root), [docs_dir, "site"])
            shutil.rmtree(self._copy, ignore_errors=True)
        raw = [message["result"] for message in messages if "result" in message]
        paths = {root: "", str(self._copy): "", str(self._scratch): ""}
        results: list[Result] = json.loads(scrub(json.dumps(raw), paths, json.dumps(job["cells"])))
        uses = messages[-1].get("uses", [])
        used = [(Path(path.replace(str(self._copy), root)), use) for path, use in uses]
        reads = [(_relative(path, root), use, fingerprint(path, use)) for path, use in used]
        entry = {"reads": reads, "results": results, "written": written}
        # What was saved during the run may not be what the run read.
        is_stale = any(_changed_since(path, started) for path, use in used if use != "stat")
        if messages[-1].get("is_repeatable") and not is_stale:
            cache.store(key, entry)
        return entry

    def _attempt(self, job: Job, may_write: bool) -> list[dict[str, Any]]:
        report = self._scratch / REPORT
        report.write_bytes(b"")
        child = Process(partial(run_child, job, str(self._scratch), may_write))
        try:
            stop = self._watch(child, job)
        finally:
            status = child.end()
        messages = [json.loads(line) for line in report.read_bytes().split(b"\n")[:-1]]
        if not messages or ("result" in messages[-1] and not messages[-1]["result"]["stop"]):
            stop = stop or ("exit" if 0 <= status < 256 else "crash")
            messages.append({"result": {**empty_result(), "stop": stop, "exit_code": status}})
        if any((temporary := self._scratch / TEMPORARY).iterdir()):
            shutil.rmtree(temporary, ignore_errors=True)
            temporary.mkdir(exist_ok=True)
        return messages

    def _watch(self, child: Process, job: Job) -> Stop | None:
        limits, reported, cell_start = job["limits"], 0, time.monotonic()
        while not child.has_ended(POLL_SECONDS):
            if os.getppid() != self._parent:
                _leave()
            if (size := self._size_of(REPORT)) != reported:
                reported, cell_start = size, time.monotonic()
            if time.monotonic() - cell_start > limits["seconds"]:
                return "time"
            if resident_bytes(child.pid) > limits["memory_mb"] * 2**20:
                return "memory"
            if self._size_of("out") + self._size_of("err") > 4 * limits["output"] * len(
                job["cells"]
            ):
                return "output"  # written past sys.stdout, at up to four bytes a character
        return None

    def _size_of(self, name: str) -> int:
        path = self._scratch / name
        return path.stat().st_size if path.exists() else 0


def _copy_course(root: str, target: Path) -> None:
    def left_out(folder: str, names: list[str]) -> set[str]:
        others = {name for name in names if name[0] == "." or name == "__pycache__"}
        return others | NOT_THE_COURSE if folder == root else others

    shutil.copytree(root, target, ignore=left_out, ignore_dangling_symlinks=True)


def _written(copy: Path, root: Path, folders: list[str]) -> dict[str, str]:
    paths = [path for name in folders for path in (copy / name).rglob("*") if path.is_file()]
    return {
        name: b64encode(path.read_bytes()).decode()
        for path in paths
        if (name := path.relative_to(copy).as_posix()).startswith("site/")
        or fingerprint(path, "read") != fingerprint(root / name, "read")
    }


def _relative(path: Path, root: str) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _changed_since(path: Path, moment: float) -> bool:
    with suppress(OSError):
        return moment <= path.stat().st_mtime <= time.time()
    return False


def _leave(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it would cut the clean-up short
    sys.exit()


def main() -> None:
    signal.signal(signal.SIGTERM, _leave)
    folder = tempfile.mkdtemp(prefix="kodizi-")  # a finalizer would run in every child as well
    try:
        supervisor = Supervisor(Path(folder).resolve())
        gc.freeze()
        while line := sys.stdin.buffer.readline():
            job, key, cache, docs_dir = json.loads(line)
            print(json.dumps(supervisor.run(job, key, Cache(Path(cache)), docs_dir)), flush=True)
        _leave()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # the build has gone
        main()
