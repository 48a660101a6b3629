"""Tells from a program's text whether it can do more than the text names."""

import ast

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

# With these, a program gets at variables, attributes or methods without naming them.
BACK_DOORS = {"__builtins__", "__import__", "delattr", "eval", "exec", "getattr", "globals"}
BACK_DOORS |= {"locals", "setattr", "vars", "f_globals", "f_locals", "builtins", "modules"}
# These have code run at any moment, also while the tracer is at work and hears of no call.
UNBIDDEN = {"__del__", "signal", "weakref"}
RUN_OTHERS = {"breakpoint", "get_ipython", "help", "open"}
HARMLESS_SPECIALS = {"__init__", "__name__", "__doc__"}
# They bring no class whose `==` is a course's or a student's, and write to no descriptor.
STANDARD_MODULES = {"bisect", "collections", "fractions", "functools", "heapq", "itertools"}
STANDARD_MODULES |= {"math", "random", "string", "sys", "time"}


def is_special(name: str) -> bool:
    return name[:2] == name[-2:] == "__"


def is_back_door(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        is_hook = is_special(node.attr) and node.attr not in HARMLESS_SPECIALS
        return is_hook or node.attr in BACK_DOORS
    if isinstance(node, ast.alias):
        return node.name == "*" or node.name in BACK_DOORS or node.name in UNBIDDEN
    if isinstance(node, ast.ImportFrom | ast.FunctionDef):
        return (node.module if isinstance(node, ast.ImportFrom) else node.name) in UNBIDDEN
    if isinstance(node, ast.Constant):
        return type(node.value) is str and node.value == "__del__"
    name = node.id if isinstance(node, ast.Name) else getattr(node, "arg", None)
    return name in BACK_DOORS or name == "__del__"


def imports_more(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return any(alias.name not in STANDARD_MODULES for alias in node.names)
    return isinstance(node, ast.ImportFrom) and node.module not in STANDARD_MODULES


def only_prints(tree: ast.Module) -> bool:
    """Whether all its output goes through `sys.stdout` and `sys.stderr`."""
    return not any(
        is_back_door(node) or imports_more(node) or getattr(node, "id", "") in RUN_OTHERS
        for node in ast.walk(tree)
    )


def has_generator_with_cleanup(tree: ast.Module) -> bool:
    """Whether one may have code left to run when it is collected."""
    kinds = {type(node) for node in ast.walk(tree)}
    suspends = not kinds.isdisjoint((ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef))
    return suspends and not kinds.isdisjoint((ast.Try, ast.TryStar, ast.With, ast.AsyncWith))
