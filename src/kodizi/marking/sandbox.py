"""Grades strangers' code in Pyodide under Deno, unless the cache has the result."""

import json
from collections.abc import Iterable
from concurrent.futures import CancelledError
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, get_ident
from typing import Any

from kodizi.course.settings import Course
from kodizi.marking.deno import Ending, MarkingDeno, marker_script
from kodizi.run.cache import Cache
from kodizi.run.code_archive import code_archive
from kodizi.run.data_packs import DataPacks
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import make_job
from kodizi.run.packages.bundles import package_bundles, wheel_folder
from kodizi.runtime.protocol import Cell

GRADE = "kodizi.runtime.exercises.grading:grade"
MOST_HANGS = 3  # after that many, the grader runs no further tests


class Sandbox:
    """Each thread that calls `grade` gets a Deno."""

    def __init__(self, course: Course, imports: Iterable[str]) -> None:
        """`imports` are made once for all programs, which would each repeat them."""
        self._course, self._imports = course, sorted(imports)
        self._cache = Cache(course.cache_dir / "marks")
        self._packs = DataPacks(course)
        self._bundles = package_bundles(course, Path.as_uri)
        self._homes = {m: name for name, each in self._bundles.items() for m in each["modules"]}
        tops = {name.partition(".")[0] for name in self._imports}
        self._needed = frozenset(self._homes[name] for name in tops & self._homes.keys())
        self._basis = [self._job([]), marker_script().name, self._bundles, self._imports]
        self._folder = TemporaryDirectory(prefix="kodizi-")
        self._archives: dict[tuple[Path, ...], Path] = {}
        self._denos: dict[int, tuple[MarkingDeno, frozenset[str]]] = {}  # with its bundles
        self._keys: dict[str, Lock] = {}
        self._lock, self._is_closed = Lock(), False
        self.runs = 0  # of programs that the cache did not have

    def grade(self, code: str, suite: Any, files: tuple[Path, ...], details: int = 0) -> Any:
        """What the grader returned, unchecked, or None if it never did."""
        archive = self._archive(files)
        arguments = {"code": code, "suite": suite, "details": details}
        key = digest(json.dumps([arguments, archive.name, self._basis]).encode())
        with self._keys.setdefault(key, Lock()):  # a second student's same code waits for this
            entry = self._cache.load(key)
            if entry is None:
                entry = {"grade": self._grade(arguments, archive)}
                self._cache.store(key, entry)
        return entry["grade"]

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for deno, _ in self._denos.values():
                deno.end()
        self._cache.prune(set(self._keys))
        self._folder.cleanup()

    def _grade(self, arguments: dict[str, Any], archive: Path) -> Any:
        with self._lock:
            self.runs += 1
        hung: list[str] = []
        bundles = self._needed
        while len(hung) <= MOST_HANGS:
            cell: Cell = {
                "kind": "call",
                "function": GRADE,
                "arguments": arguments | {"hung": hung},
            }
            value, test, needs = self._run(cell, archive, bundles)
            if needs in self._bundles.keys() - bundles:
                bundles |= {needs}
            elif value is None and test in arguments["suite"]["tests"] and test not in hung:
                hung.append(test)
            else:
                return value
        return None

    def _run(self, cell: Cell, archive: Path, bundles: frozenset[str]) -> Ending:
        deno, its_bundles = self._denos.get(get_ident(), (None, None))
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if not deno or deno.is_spent or its_bundles != bundles:
                if deno:
                    deno.end()
                folders = [Path(self._folder.name), self._packs.folder, wheel_folder(self._course)]
                packages = [a for name in sorted(bundles) for a in self._bundles[name]["archives"]]
                deno = MarkingDeno(folders, self._course.limits, packages, self._imports)
                self._denos[get_ident()] = deno, bundles
        on_demand = {module: name for module, name in self._homes.items() if name not in bundles}
        ending = deno.run({"job": self._job([cell]), "onDemand": on_demand, "files": str(archive)})
        if self._is_closed:  # that ended it, and it must not be remembered as the program's doing
            raise CancelledError
        return ending

    def _job(self, cells: list[Cell]) -> dict[str, Any]:
        return {**make_job(self._course, cells), "root": "/"}

    def _archive(self, files: tuple[Path, ...]) -> Path:
        with self._lock:
            if files not in self._archives:
                data = code_archive(self._course, files, self._packs)
                self._archives[files] = Path(self._folder.name, f"{digest(data)}.zip")
                self._archives[files].write_bytes(data)
            return self._archives[files]
