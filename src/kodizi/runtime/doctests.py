"""Checks a course module: it imports, and its doctests hold."""

import doctest
from importlib import import_module
from pathlib import Path

from kodizi.runtime.interpreter import import_from


def failures(name: str, folder: str) -> list[tuple[int, str]]:
    """The line and the report of each doctest that fails."""
    import_from([Path(folder).absolute()])
    found = []
    for test in doctest.DocTestFinder().find(import_module(name)):
        report: list[str] = []
        if doctest.DocTestRunner(verbose=False).run(test, out=report.append).failed:
            found.append(((test.lineno or 0) + 1, "".join(report).replace("*" * 70 + "\n", "")))
    return found
