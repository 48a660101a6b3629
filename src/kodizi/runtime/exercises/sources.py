"""Reads an exercise's test code at build time: what it needs, and what would never run."""

import ast
import re
import sys
from fractions import Fraction
from pathlib import Path
from types import ModuleType
from typing import Any

from kodizi.runtime.exercises.dependence import Definition, Function, bound_in, free_in, imports_in
from kodizi.runtime.exercises.rewriting import is_test_definition
from kodizi.runtime.exercises.spec import Fault, Item, Spec, items_of, line_of, running
from kodizi.runtime.exercises.story import IMPLIED
from kodizi.runtime.exercises.values import literal
from kodizi.runtime.templates import names_in

IMPORT = r"(from [\w.]+ )?import [\w.]+( as \w+)?(, \w+)*"


def parse(item: Item) -> ast.Module:
    with running(item) as filename:
        compile(item["code"], filename, "exec", dont_inherit=True)
        return ast.parse(item["code"], filename)


def students_names(answer: ast.Module, sources: list[Item]) -> list[str]:
    """What the answer defines and the tests use. Modules and `Fraction` they get for themselves."""
    trees = list(map(parse, sources))
    used = frozenset().union(*map(names_in, trees))
    defined = bound_in(answer).union(
        *(n.names for n in ast.walk(answer) if isinstance(n, ast.Global))
    )
    own = defined - set(_modules_of(answer)) - {"Fraction"}
    functions = {node.name for node in answer.body if isinstance(node, Definition)}
    for item, tree in zip(sources, trees, strict=True):
        for node in tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom | Definition) and (
                hidden := sorted(bound_in(node) & functions & used)
            ):
                raise Fault(
                    line_of(item, node.lineno),
                    f"this hides the student's `{hidden[0]}` from the tests, which get it without "
                    "an import. Remove it, or give it another name.",
                )
    return sorted((own & used).difference(*map(bound_in, trees)))


def setup_for(
    spec: Spec, names: dict[str, Any], sources: list[Item], given: list[str], is_public: bool
) -> str:
    """Code that gives the tests their other names, with as little of @setup as will do."""
    [(_, answer)] = items_of(spec, "answer", "parsons")
    trees = list(map(parse, sources))
    used = frozenset().union(*map(names_in, trees))
    modules = _modules_of(parse(answer))
    lines: list[str] = []
    for name in sorted(used.difference(given)):
        if name in names and not name.startswith("__"):
            if (line := _restoring(name, names[name])) is not None:
                lines.append(line)
            elif is_public:
                raise Fault(
                    sources[0]["line"],
                    f"these tests are published, and `{name}` would take @setup's code with them. "
                    "Move the tests that use it to @secret, or define it here.",
                )
            else:
                lines[:0] = [
                    item["code"] for _, item in items_of(spec, "setup") if item["code"] not in lines
                ]
        elif name in modules:
            lines.append(modules[name])
    needed = free_in(ast.parse("\n".join(lines))) | ({"Fraction"} & used)
    return "\n".join([*(IMPLIED[name] for name in ("Fraction", "np") if name in needed), *lines])


def closed_modules(spec: Spec, sources: list[Item]) -> list[str]:
    """The course's modules that only the tests import. The code folder is the current one."""

    def imported(items: list[Item]) -> set[str]:
        found = {name for item in items for name in imports_in(_tree_or_empty(item))}
        whole = {".".join(n.split(".")[:end]) for n in found for end in range(1, n.count(".") + 2)}
        paths = {name: Path(*name.split(".")) for name in whole}
        return {
            n for n, path in paths.items() if path.is_dir() or path.with_suffix(".py").is_file()
        }

    students = [item for _, item in items_of(spec, "starter", "answer", "parsons")]
    setup = [item for _, item in items_of(spec, "setup")]
    return sorted(imported([*sources, *setup]) - imported(students))


def require_reachable(sources: list[Item]) -> None:
    """No check may be dropped without a word."""
    trees = list(map(parse, sources))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    for item, tree in zip(sources, trees, strict=True):
        for body in [tree.body, *(n.body for n in tree.body if isinstance(n, ast.ClassDef))]:
            seen: set[str] = set()
            for node in (node for node in body if isinstance(node, Definition)):
                line = line_of(item, node.lineno)
                if is_test_definition(node) and node.name in seen:
                    raise Fault(line, f"this replaces an earlier `{node.name}`. Rename one.")
                seen.add(node.name)
                is_hook = node.decorator_list or node.name.lower().startswith(
                    ("_", "setup", "tear")
                )
                is_called = is_test_definition(node) or is_hook or node.name in used
                checks = any(isinstance(each, ast.Assert) for each in ast.walk(node))
                if isinstance(node, Function) and checks and not is_called:
                    raise Fault(
                        line,
                        f"nothing calls `{node.name}`. Call it, or name it `test_{node.name}`.",
                    )
        blocks = (n for n in ast.walk(tree) if isinstance(n, ast.stmt))
        for block in (block for block in blocks if not isinstance(block, ast.ClassDef)):
            for inner in filter(is_test_definition, ast.iter_child_nodes(block)):
                if getattr(inner, "name", "") not in used:
                    raise Fault(
                        line_of(item, getattr(inner, "lineno", 0)),
                        "a test inside another statement would never run. Move it out.",
                    )


def _restoring(name: str, value: Any) -> str | None:
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    module = getattr(value, "__module__", None) or "__main__"
    if module != "__main__" and (own := getattr(value, "__qualname__", "")).isidentifier():
        return f"from {module} import {own} as {name}"
    text = literal(value)
    if text is None:
        return None
    again = eval(text, {"Fraction": Fraction, "np": sys.modules.get("numpy")})
    return f"{name} = {text}" if repr(again) == repr(value) or type(value) is set else None


def _modules_of(answer: ast.Module) -> dict[str, str]:
    """Each name that it binds to a module, and a statement that does so."""
    aliases = (alias for n in answer.body if isinstance(n, ast.Import) for alias in n.names)
    return {name: ast.unparse(ast.Import([alias])) for alias in aliases for name in bound_in(alias)}


def _tree_or_empty(item: Item) -> ast.AST:
    """A starter need not be Python yet."""
    try:
        return ast.parse(item["code"])
    except SyntaxError:
        lines = (line for line in item["code"].split("\n") if re.fullmatch(IMPORT, line))
        return ast.parse("\n".join(lines))
