"""Finds, in a program's text, which variables point into which sequences.

`mid` points into `a` because of `a[mid]`. So do `lo` and `hi`, because `mid` is their middle,
and so does whatever a caller passes for them.
"""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Index

use_pristine_builtins(globals())

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BY_POSITION_OR_LABEL = (".iloc", ".iat", ".loc", ".at")
NEIGHBOURS = 2  # in place of an axis: the name runs over the items of one entry
Target = tuple[str, int]  # a sequence, as `self.items`, and 0 for its rows or 1 for its columns


class Call(NamedTuple):
    name: str
    receiver: ast.expr | None
    node: ast.Call


class Scope:
    def __init__(self, name: str, parameters: list[str]) -> None:
        self.name, self.parameters = name, parameters
        self.pointers: dict[Target, dict[str, None]] = {}  # ordered sets
        self.sizes: set[str] = set()  # such as n = len(a), which points at nothing
        self.follows: list[tuple[str, str]] = []  # if the first is a pointer, so is the second
        self.middles: list[tuple[str, str, str]] = []
        self.calls: list[Call] = []

    def add(self, target: Target, name: str | None) -> bool:
        names = self.pointers.setdefault(target, {})
        if name is None or name in names or name in self.sizes:
            return False
        names[name] = None
        return True


def path_of(node: ast.AST | None) -> str | None:
    """`a` or `self.items`; None for any other expression."""
    if isinstance(node, ast.Attribute) and (owner := path_of(node.value)):
        return f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def find_indexes(tree: ast.Module) -> dict[str, list[Index]]:
    """By the name of a function's frames. The module's is empty."""
    scopes = list(_scopes(tree, "", ""))
    by_name = {scope.name.rpartition(".")[2]: scope for scope in scopes}
    while any([_spread(scope, by_name) for scope in scopes]):  # noqa: C419 (each has its turn)
        pass
    _share_fields(scopes)
    found: dict[str, list[Index]] = {}
    for scope in scopes:
        for (sequence, axis), names in scope.pointers.items():
            index: Index = {"of": sequence, "axis": axis, "names": list(names)}
            for middle, low, high in scope.middles:
                if {middle, low, high} <= names.keys():
                    index["range"] = (low, high)
            found.setdefault(scope.name, []).append(index)
    return found


def _share_fields(scopes: list[Scope]) -> None:
    """`self.front` points into `self.items` in every method, not only in those that say so."""
    methods = [scope for scope in scopes if "." in scope.name and scope.parameters]
    for one, other in permutations(methods, 2):
        own = one.parameters[0] + "."
        if one.name.rpartition(".")[0] == other.name.rpartition(".")[0]:
            for (sequence, axis), names in one.pointers.items():
                for name in names:
                    if sequence.startswith(own) and name.startswith(own):
                        other.add((sequence, axis), name)


def _scopes(owner: ast.AST, name: str, prefix: str) -> Iterator[Scope]:
    arguments = owner.args.posonlyargs + owner.args.args if isinstance(owner, FUNCTIONS) else []
    scope = Scope(name, [argument.arg for argument in arguments])
    nodes, waiting = [], list(ast.iter_child_nodes(owner))[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, FUNCTIONS):
            yield from _scopes(node, prefix + node.name, "")
        elif isinstance(node, ast.ClassDef):
            yield from _scopes(node, prefix + node.name, f"{prefix}{node.name}.")
        elif hasattr(node, "generators"):  # its variables are never seen
            scope.sizes.update(_paths_in_calls(node, "range"))
        elif not isinstance(node, ast.Lambda):
            nodes.append(node)
            parts = [part for part in ast.iter_child_nodes(node) if not _annotates(part, node)]
            waiting += parts[::-1]
    for node in nodes:
        _read_sizes(node, scope)
    for node in nodes:
        _read(node, scope)
    yield scope


def _annotates(part: ast.AST, node: ast.AST) -> bool:
    return part is getattr(node, "annotation", None) or part is getattr(node, "returns", None)


def _is_call(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and path_of(node.func) == name


def _paths_in_calls(node: ast.AST, name: str) -> Iterator[str]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and _is_call(call, name) and len(call.args) == 1:
            yield from filter(None, [_leading(call.args[0])])


def _assignments(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    pairs: list[tuple[ast.expr, ast.expr]] = []
    if isinstance(node, ast.Assign):
        pairs = [(target, node.value) for target in node.targets]
    elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
        pairs = [(node.target, node.value)]
    for target, value in pairs:  # grows as we go
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs += zip(target.elts, value.elts, strict=False)
        elif name := path_of(target):
            yield name, value


def _read_sizes(node: ast.AST, scope: Scope) -> None:
    if isinstance(node, ast.BinOp) and isinstance(node.left, ast.List):
        scope.sizes.update(filter(None, [_leading(node.right)]))
    scope.sizes.update(name for name, value in _assignments(node) if _is_call(value, "len"))


def _read(node: ast.AST, scope: Scope) -> None:
    for name, value in _assignments(node):
        if ends := _middle_of(value):
            scope.middles.append((name, *ends))
            scope.follows += [(name, end) for end in ends]
        elif source := _shifted(value):
            scope.follows += [(name, source), (source, name)]
    if isinstance(node, ast.Subscript):
        _read_subscript(node, scope)
    elif isinstance(node, ast.For):
        _read_loop(node, scope)
    elif isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute):
            scope.calls.append(Call(node.func.attr, node.func.value, node))
            if node.func.attr == "get" and node.args and (owner := path_of(node.func.value)):
                scope.add((owner, 0), path_of(node.args[0]))
        elif isinstance(node.func, ast.Name):
            scope.calls.append(Call(node.func.id, None, node))


def _read_subscript(node: ast.Subscript, scope: Scope) -> None:
    base, first_axis = node.value, 0
    if isinstance(base, ast.Subscript):
        base, first_axis = base.value, 1
    if not (sequence := path_of(base)):
        return
    if sequence.endswith(BY_POSITION_OR_LABEL):
        sequence = sequence.rpartition(".")[0]
    indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    for axis, index in enumerate(indices[: 2 - first_axis], first_axis):
        for part in [index.lower, index.upper] if isinstance(index, ast.Slice) else [index]:
            name = _leading(part)
            if name and name == path_of(part) and not isinstance(index, ast.Slice):
                scope.sizes.discard(name)  # dp[n] is a place after all
            scope.add((sequence, axis), name)


def _read_loop(node: ast.For, scope: Scope) -> None:
    first = node.target.elts[0] if isinstance(node.target, ast.Tuple) else node.target
    name, source = path_of(first), node.iter
    if name is None:
        return
    if isinstance(source, ast.Call) and _is_call(source, "range") and len(source.args) == 2:
        low, high = map(_shifted, source.args)
        if low in scope.parameters and high in scope.parameters:
            scope.follows += [(name, low), (name, high)]
    elif isinstance(source, ast.Call) and _is_call(source, "enumerate"):
        if len(source.args) == 1 and not source.keywords and (whole := path_of(source.args[0])):
            scope.add((whole, 0), name)
    else:  # the neighbours in `graph[u]`, perhaps sorted or with their weights
        for part in ast.walk(source):
            is_item = isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Slice)
            is_get = isinstance(part, ast.Attribute) and part.attr == "get"
            owner = path_of(getattr(part, "value", None)) if is_item or is_get else None
            if owner and not _is_call(source, "range"):
                scope.add((owner, NEIGHBOURS), name)


def _shifted(node: ast.AST | None) -> str | None:
    """`i` of `i`, `i + 1` or `i - 1`."""
    is_step = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    if is_step and isinstance(node, ast.BinOp) and isinstance(node.right, ast.Constant):
        return _shifted(node.left)
    return path_of(node)


def _leading(node: ast.AST | None) -> str | None:
    """`w` of `w - weight + 1`."""
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        node = node.left
    return path_of(node)


def _middle_of(node: ast.expr) -> tuple[str, str] | None:
    """The ends in `(lo + hi) // 2`, `lo + (hi - lo) // 2` and their like."""
    parts = list(ast.walk(node))
    halves = any(
        isinstance(part, ast.BinOp)
        and isinstance(part.right, ast.Constant)
        and part.right.value == (1 if isinstance(part.op, ast.RShift) else 2)
        and isinstance(part.op, ast.FloorDiv | ast.Div | ast.RShift)
        for part in parts
    )
    names = sorted(
        (part for part in parts if isinstance(part, ast.Name) and part.id != "int"),
        key=lambda name: (name.lineno, name.col_offset),
    )
    ends = list(dict.fromkeys(name.id for name in names))
    return (ends[0], ends[1]) if halves and len(ends) == 2 and "len" not in ends else None


def _spread(scope: Scope, by_name: dict[str, Scope]) -> bool:
    grew = False
    for target, names in list(scope.pointers.items()):
        for known, other in scope.follows:
            grew |= known in names and scope.add(target, other)
    for call in scope.calls:
        if callee := by_name.get(call.name):
            grew |= _spread_over_call(scope, call, callee)
    return grew


def _spread_over_call(scope: Scope, call: Call, callee: Scope) -> bool:
    is_method = call.receiver is not None and "." in callee.name
    given = [call.receiver] * is_method + list(call.node.args)
    passed = dict(zip(callee.parameters, given, strict=False))
    passed |= {keyword.arg: keyword.value for keyword in call.node.keywords if keyword.arg}
    grew = False
    for (sequence, axis), names in list(callee.pointers.items()):
        root, dot, rest = sequence.partition(".")
        # A sequence that is no parameter is one that both functions see.
        outer = path_of(passed.get(root)) if root in callee.parameters else root
        # `walk(node.left)` would otherwise give node.left.items, node.left.left.items…
        if outer is None or (outer + dot + rest).count(".") > 2:
            continue
        for name in list(names):
            holder, *fields = name.split(".")
            if source := _shifted(passed.get(holder)):
                source = ".".join([source, *fields])
                grew |= source.count(".") < 2 and scope.add((outer + dot + rest, axis), source)
    return grew
