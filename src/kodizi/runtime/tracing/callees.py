"""Knows, by name, what a program's calls can change where no Python code runs for them.

Python code is no concern here, since the tracer hears of every call into it. Whatever is not
listed may change anything.
"""

import ast
import builtins
import math
from collections.abc import Mapping
from types import ModuleType
from typing import Any, Literal

from kodizi.runtime.back_doors import imports_more, is_back_door, is_special
from kodizi.runtime.pristine import PRISTINE, use_pristine_builtins

use_pristine_builtins(globals())

# What a call does, and to what: its receiver, or its first argument.
Change = Literal["nothing", "adds", "removes", "anything"]

METHODS: dict[str, Change] = {
    **dict.fromkeys([*dir(str), *dir(int), *dir(float), *dir(frozenset)], "nothing"),
    **dict.fromkeys(["get", "items", "keys", "values"], "nothing"),
    **dict.fromkeys(["add", "append", "appendleft", "extend", "insert", "setdefault"], "adds"),
    **dict.fromkeys(["move_to_end", "reverse", "rotate", "sort"], "adds"),
    **dict.fromkeys(["clear", "discard", "pop", "popitem", "popleft", "remove"], "removes"),
    **dict.fromkeys(["format_map", "translate"], "anything"),  # they read a dict, maybe a default
    **dict.fromkeys(["extendleft", "subtract", "update"], "anything"),
    **{f"{name}_update": "anything" for name in ("difference", "intersection")},
    "symmetric_difference_update": "anything",
}
FUNCTIONS: dict[str, Change] = {
    **{f"math.{name}": "nothing" for name in dir(math)},
    **{f"random.{name}": "nothing" for name in ("choice", "randint", "random", "randrange")},
    **{f"collections.{name}": "nothing" for name in ("Counter", "defaultdict", "deque")},
    **{f"bisect.bisect{side}": "nothing" for side in ("", "_left", "_right")},
    **{f"bisect.insort{side}": "adds" for side in ("", "_left", "_right")},
    **dict.fromkeys(["heapq.heapify", "heapq.heappush"], "adds"),
    **dict.fromkeys(["heapq.heappop", "heapq.heappushpop", "heapq.heapreplace"], "removes"),
    **dict.fromkeys(["fractions.Fraction", "functools.cache", "functools.lru_cache"], "nothing"),
}
# Their Python code changes nothing that a program can see, except through the names above.
QUIET_MODULES = {"codecs", "fractions", "random", "kodizi.runtime.terminal"}


class Callees:
    def __init__(self, tree: ast.Module, earlier: Mapping[str, Any]) -> None:
        """`earlier` is what a session's earlier blocks have left."""
        nodes = list(ast.walk(tree))
        left = {name: value for name, value in earlier.items() if str(name)[:2] != "__"}
        self._imported = {
            name: "" for name, v in left.items() if callable(v) or type(v) is ModuleType
        }
        self._defined: set[str] = set()
        self._assigned = set(left)
        for node in nodes:
            self._read_binding(node)
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        # A method that is passed on, as in `map(stack.pop, …)`, may be called from anywhere.
        self.are_all_named = vars(builtins).keys() == PRISTINE.keys() and not any(
            is_back_door(node) or (node not in called and self._passes_on(node, node in owners))
            for node in nodes
        )
        is_closed = self.are_all_named and not left and not any(map(imports_more, nodes))
        # So looking a key up in any dict or set runs none of the program's code.
        self.is_equality_built_in = is_closed and not any(map(_may_define_equality, nodes))

    def change_by(self, call: ast.Call) -> tuple[Change, ast.expr | None]:
        function = call.func
        if (origin := self._origin(function)) is not None:
            return FUNCTIONS.get(origin, "anything"), next(iter(call.args), None)
        if isinstance(function, ast.Attribute) and not is_special(function.attr):
            own: Change = "nothing" if function.attr in self._defined else "anything"
            return METHODS.get(function.attr, own), function.value
        is_known = isinstance(function, ast.Name) and function.id not in self._assigned
        return "nothing" if is_known else "anything", None

    def _read_binding(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name, origin = alias.asname or alias.name.partition(".")[0], prefix + alias.name
                self._imported[name] = origin if self._imported.get(name, origin) == origin else ""
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self._defined.add(node.name)
        elif isinstance(node, ast.arg):
            self._assigned.add(node.arg)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            self._assigned.add(node.id)

    def _origin(self, node: ast.expr) -> str | None:
        """Such as `heapq.heappush`, for what was imported."""
        if isinstance(node, ast.Attribute):
            owner = self._origin(node.value)
            return None if owner is None else f"{owner}.{node.attr}"
        if isinstance(node, ast.Name) and node.id in self._imported:
            return "" if node.id in self._assigned else self._imported[node.id]
        return None

    def _passes_on(self, node: ast.AST, is_owner: bool) -> bool:
        if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return False
        if (origin := self._origin(node)) is not None:
            return not is_owner and FUNCTIONS.get(origin) != "nothing" and origin[:7] != "string."
        return isinstance(node, ast.Attribute) and METHODS.get(node.attr, "nothing") != "nothing"


def _may_define_equality(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):  # type(name, bases, members)
        return len(node.args) > 1 and getattr(node.func, "id", "") == "type"
    names = (getattr(node, field, None) for field in ("name", "id", "arg", "value"))
    return any(name in ("__eq__", "__hash__") for name in names if type(name) is str)
