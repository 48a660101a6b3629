"""Which cells of a notebook cannot run in a browser, and why. It only reads their code."""

import ast
import re
import sys
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kodizi.course.modules import module_files
from kodizi.document.notebook import NotebookCell
from kodizi.runtime.cells import ipython
from kodizi.runtime.cells.source import without_needless_magics
from kodizi.runtime.errors import NETWORK_MODULES
from kodizi.runtime.exercises.dependence import imported_by

SWITCHED_OFF = "browser-off"
# The standard library's modules that need a screen, a process or a network.
LACKING = {"curses", "multiprocessing", "subprocess", "tkinter", "turtle", "webbrowser"}
LACKING |= NETWORK_MODULES - {"urllib", "http"} | {"urllib.request", "http.client", "http.server"}
OFFERED = ("kodizi.kit", *(f"IPython.display.{name}" for name in ipython.__all__))
COMMAND = re.compile(
    r"(?m)^([ \t]*(?:[\w, ]+= *)?)(%%?[A-Za-z]\w*|![\w./]+|\?+[\w.]+|[\w.]+\?+$)(.*)"
)
TIMERS = ("%time", "%timeit")


class Obstacle(NamedTuple):
    message: str  # a key of messages/cell.json
    what: str = ""
    imports: str = ""  # those of the cell that work, which later cells get all the same


class Browser(NamedTuple):
    """What a notebook finds there."""

    packages: Collection[str]  # their modules
    folders: list[Path]  # where its own modules are
    missing_files: Collection[str]  # the names of those that it read and the site lacks


def obstacles(cells: list[NotebookCell], browser: Browser) -> dict[int, Obstacle]:
    """By cell number. A cell that uses what such a cell made or changed is one too."""
    found: dict[int, Obstacle] = {}
    spoilt: set[str] = set()
    modules: set[str] = set()
    for cell in cells:
        source = without_needless_magics(cell.source)
        command = None
        if (tree := _parsed(source)) is None:
            command = COMMAND.search(source)
            tree = _parsed(COMMAND.sub(_as_python, source)) or ast.Module([], [])
        needed, bound = _names(tree)
        if SWITCHED_OFF in cell.tags:
            found[cell.number] = Obstacle("needs_jupyter")
        elif command or "get_ipython" in needed:
            found[cell.number] = Obstacle("needs_command", command[2] if command else "get_ipython")
        elif module := next(_missing_modules(tree, browser, set()), None):
            found[cell.number] = Obstacle("needs_module", module)
        elif file := next((name for name in browser.missing_files if name in source), None):
            found[cell.number] = Obstacle("needs_file", file)
        elif needed & spoilt:
            found[cell.number] = Obstacle("needs_name", min(needed & spoilt))
        if obstacle := found.get(cell.number):
            spoilt |= (bound | _changed(tree)) - modules
            is_python = SWITCHED_OFF not in cell.tags and not obstacle.what.startswith("%%")
            tree = _working_imports(tree, browser) if is_python else ast.Module([], [])
            found[cell.number] = obstacle._replace(imports=ast.unparse(tree))
            _, bound = _names(tree)
        imported = {_bound_by(node) for node in ast.walk(tree) if isinstance(node, ast.alias)}
        spoilt -= bound
        modules = (modules - bound) | (imported & bound)
    return found


def _working_imports(tree: ast.Module, browser: Browser) -> ast.Module:
    imports = (node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom))
    return ast.Module([n for n in imports if not any(_missing_modules(n, browser, set()))], [])


def _parsed(source: str | bytes) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(source)
    return None


def _as_python(command: re.Match[str]) -> str:
    """Keeps the names that the line binds, and the statement that it times."""
    is_timed = command[2] in TIMERS and _parsed(command[3].strip())
    return command[1] + (command[3].strip() if is_timed else "None")


def _names(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The global names that it needs from earlier cells, and those that it binds."""
    needed: set[str] = set()
    bound: set[str] = set()
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        reads = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        binds = set(filter(None, map(_bound_by, nodes)))
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            reads, binds = reads - binds, {statement.name}
        else:
            loops = (n.target for n in nodes if isinstance(n, ast.For | ast.comprehension))
            reads -= {_bound_by(node) for target in loops for node in ast.walk(target)}
            reads |= {_bound_by(n.target) for n in nodes if isinstance(n, ast.AugAssign)} - {""}
        needed |= reads - bound
        bound |= binds
    return needed, bound


def _bound_by(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
    return ""


def _changed(tree: ast.Module) -> set[str]:
    """The names whose objects it assigns into, or calls a method of only for its effect."""
    changed = set()
    for node in ast.walk(tree):
        match node:
            case (
                ast.Subscript(value=ast.Name(id=name), ctx=ast.Store() | ast.Del())
                | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store() | ast.Del())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
            ):
                changed.add(name)
    return changed


def _missing_modules(tree: ast.AST, browser: Browser, seen: set[Path]) -> Iterator[str]:
    for name in _imports(tree):
        top = name.partition(".")[0]
        if (files := module_files(name, browser.folders)) is not None:
            for file in sorted(set(files) - seen):
                seen.add(file)
                if module := _parsed(file.read_bytes()):
                    yield from _missing_modules(module, browser, seen)
        elif lacking := [each for each in LACKING if f"{name}.".startswith(f"{each}.")]:
            yield lacking[0]
        elif top in ("IPython", "kodizi"):
            is_whole = name.removesuffix(".*") == "IPython.display"
            yield from () if is_whole or name.startswith(OFFERED) else [name]
        elif top not in sys.stdlib_module_names and top not in browser.packages:
            yield top


def _imports(node: ast.AST) -> Iterator[str]:
    """But for those that are only tried, or wait inside a function."""
    yield from imported_by(node)
    if not isinstance(node, ast.Try | ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
