"""Checks a course module: it imports, and its doctests hold."""

import doctest
import sys
from importlib import import_module
from pathlib import Path


def failures(name: str, folder: str) -> list[tuple[int, str]]:
    """The line and the report of each doctest that fails."""
    package, dot, _ = name.partition(".")
    if not (dot and Path(folder, f"{package}.py").exists()):  # oyun/oyun.py would hide oyun
        sys.path.insert(1, str(Path(folder).absolute()))
    found = []
    for test in doctest.DocTestFinder().find(import_module(name)):
        report: list[str] = []
        if doctest.DocTestRunner(verbose=False).run(test, out=report.append).failed:
            found.append(((test.lineno or 0) + 1, "".join(report).replace("*" * 70 + "\n", "")))
    return found
