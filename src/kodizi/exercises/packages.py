"""Students run an exercise's tests, so the browser needs every package that those import."""

import ast
import sys
from collections.abc import Iterator

from kodizi.course.modules import module_files
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.runtime.exercises.dependence import imports_in
from kodizi.runtime.exercises.suite import Suite, codes_of, uses_pytest


def require_packages(course: Course, suite: Suite, place: Place) -> None:
    shipped = {"kodizi", "pytest"} if uses_pytest(*codes_of(suite)) else {"kodizi"}
    outside = sorted(set(_outside_modules(course, suite)) - shipped)
    if not outside:
        return
    from kodizi.run.packages.installed import unlisted_package  # slow to import, and rarely needed

    if missing := [name for module in outside if (name := unlisted_package(course, module))]:
        listed = ", ".join(map(_as_yaml, [*course.packages, *missing]))
        raise Problem(
            place,
            f"students run these tests, which import {' and '.join(missing)}. In mkdocs.yml, "
            f"under extra.kodizi, write `packages: [{listed}]`.",
        )


def _outside_modules(course: Course, suite: Suite) -> Iterator[str]:
    """Also those that the tests reach through the top of a course module."""
    nodes: list[ast.AST] = [ast.parse(code) for code in codes_of(suite) if "import" in code]
    seen = set()
    for node in nodes:  # grows with the course's modules
        for name in imports_in(node):
            files = module_files(name, [course.code_dir])
            if files is None and (top := name.partition(".")[0]) not in sys.stdlib_module_names:
                yield top
            for path in (path for path in files or [] if path not in seen):
                seen.add(path)
                body = _statements(path.read_bytes())
                nodes += [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]


def _statements(source: bytes) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # its own check reports that
        return []


def _as_yaml(requirement: str) -> str:
    is_plain = str(requirement).replace("-", "_").isidentifier()
    return requirement if is_plain else f'"{requirement}"'
