"""Tells from its code that a program uses `time.time()` only as a stopwatch."""

import ast
from pathlib import Path

CLOCKS = {"time", "time_ns"}
# With these, a variable or a function can be reached without its name.
REFLECTION = {"globals", "locals", "vars", "eval", "exec", "getattr", "__dict__"}


def only_measures_durations(cells: list[str], files: list[str]) -> bool:
    """True if each reading, and each variable that holds one, is only subtracted from another."""
    try:
        modules = [Path(name).read_bytes() for name in files if name.endswith(".py")]
        trees = [*map(ast.parse, cells), *map(ast.parse, modules)]
    except (OSError, SyntaxError, ValueError, RecursionError):
        return False
    nodes = [node for tree in trees for node in ast.walk(tree)]
    starts = {
        target
        for node in nodes
        if isinstance(node, ast.Assign) and _is_reading(node.value)
        for target in node.targets
    }
    names = set(map(_name_of, starts))
    stores = {node for node in nodes if _name_of(node) in names and _is_store(node)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if None in names or stores != starts or names & parameters:
        return False

    def is_moment(node: ast.AST) -> bool:
        return _is_reading(node) or (_name_of(node) in names and not _is_store(node))

    harmless: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.BinOp(left, ast.Sub(), right) if is_moment(left) and is_moment(right):
                harmless |= {left, right}
            case ast.Assign(value=value) if _is_reading(value):
                harmless.add(value)
    # The clock's name is otherwise seen only as what is called, or as the module.
    plain = {node.func for node in nodes if isinstance(node, ast.Call) and _is_reading(node)}
    plain |= {node.value for node in nodes if isinstance(node, ast.Attribute)}
    return bool(harmless) and not any(
        (is_moment(node) and node not in harmless)
        or (_name_of(node) in CLOCKS and node not in plain)
        or _name_of(node) in REFLECTION
        or (isinstance(node, ast.alias) and node.asname and node.name in CLOCKS | names)
        for node in nodes
    )


def _name_of(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
    return None


def _is_reading(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and _name_of(node.func) in CLOCKS and not node.args


def _is_store(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)
