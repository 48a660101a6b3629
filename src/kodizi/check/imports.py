"""Finds the imports that a student may reach although the build's run did not."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

from kodizi.course.modules import module_files
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example, read_example
from kodizi.runtime.exercises.dependence import imported_by

IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


def deferred_imports(course: Course, example: Example, folder: Path) -> dict[str, Place]:
    """Outside modules imported in a function or branch, here or in a course module that it uses."""
    found: dict[str, Place] = {}
    seen: set[Path] = set()
    waiting = [(example, False)]
    for each, is_deferred in waiting:  # grows with the course modules
        for name, line, is_nested in _imports(each.listing):
            files = module_files(name, [folder, course.code_dir])
            if files is None and (is_deferred or is_nested):
                found.setdefault(name.partition(".")[0], each.place_of(line))
            for path in sorted(set(files or []) - seen):
                seen.add(path)
                try:
                    module = read_example(path, course.name_of(path))
                except Problem:  # its own check reports that
                    continue
                waiting.append((module, is_deferred or is_nested))
    return found


def _imports(source: str) -> Iterator[tuple[str, int, bool]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError:
        return
    nodes: list[ast.AST] = [tree]
    for node in nodes:  # grows as we go
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((name, node.lineno, node not in tree.body) for name in imported_by(node))
        elif not _is_optional(node):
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
