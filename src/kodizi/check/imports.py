"""Finds the imports that a student may reach although the build's run did not."""

import ast
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kodizi.course.modules import module_files
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example, read_example
from kodizi.runtime.exercises.dependence import imported_by

IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Import(NamedTuple):
    name: str
    place: Place
    is_nested: bool


class DeferredImports:
    """Belongs to one check: it reads each module once."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._in_module, self._files_of = cache(self._read), cache(self._find)

    def of(self, example: Example, folder: Path) -> dict[str, Place]:
        """Outside modules imported in a function or branch, here or in a course module it uses."""
        found: dict[str, Place] = {}
        seen: set[Path] = set()
        waiting = [(list(_imports(example)), False)]
        for imports, is_deferred in waiting:  # grows with the course modules
            for name, place, is_nested in imports:
                files = self._files_of(name, folder)
                if files is None and (is_deferred or is_nested):
                    found.setdefault(name.partition(".")[0], place)
                for path in sorted(set(files or []) - seen):
                    seen.add(path)
                    waiting.append((self._in_module(path), is_deferred or is_nested))
        return found

    def _find(self, name: str, folder: Path) -> list[Path] | None:
        return module_files(name, [folder, self._course.code_dir])

    def _read(self, path: Path) -> list[Import]:
        try:
            return list(_imports(read_example(path, self._course.name_of(path))))
        except Problem:  # its own check reports that
            return []


def _imports(example: Example) -> Iterator[Import]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(example.listing)
    except SyntaxError:
        return
    nodes: list[ast.AST] = [tree]
    for node in nodes:  # grows as we go
        if isinstance(node, ast.Import | ast.ImportFrom):
            place, is_nested = example.place_of(node.lineno), node not in tree.body
            yield from (Import(name, place, is_nested) for name in imported_by(node))
        elif not (isinstance(node, ast.expr) or _is_optional(node)):
            nodes += ast.iter_child_nodes(node)


def _is_optional(node: ast.AST) -> bool:
    """The author has allowed for the import's absence, or it never runs."""
    if isinstance(node, ast.If):
        return any(
            word in ast.unparse(node.test) for word in ("TYPE_CHECKING", "platform", "os.name")
        )
    caught = [handler.type for handler in node.handlers] if isinstance(node, ast.Try) else []
    return any(
        kind is None or any(e in ast.unparse(kind) for e in IMPORT_ERRORS) for kind in caught
    )
