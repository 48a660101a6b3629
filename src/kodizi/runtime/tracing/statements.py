"""Maps each line of a program to its statement, which is the unit that the stepper moves by."""

import ast
from collections.abc import Iterator
from functools import cached_property

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
Function = ast.FunctionDef | ast.AsyncFunctionDef
Node = ast.stmt | ast.ExceptHandler | ast.match_case


class Statement:
    """A simple statement, or the header of a compound one. Those that share a line are one."""

    def __init__(
        self, node: Node, inside: tuple[int, ...], stepped: bool, function: Function | None
    ) -> None:
        self.node = node
        self.function = function  # whose body holds it
        self.others: list[Node] = []  # that share its lines
        self.line = node.pattern.lineno if isinstance(node, ast.match_case) else node.lineno
        self.last = _last_header_line(node, self.line)
        self.inside = inside  # the lines of the loops and `with` blocks whose bodies hold it
        self.stepped = stepped and not isinstance(node, ast.Global | ast.Nonlocal)
        self.is_loop = isinstance(node, LOOPS)
        self.is_for = isinstance(node, ast.For | ast.AsyncFor)
        self.is_with = isinstance(node, ast.With | ast.AsyncWith)
        self.is_bare_yield = isinstance(node, ast.Expr) and isinstance(node.value, ast.Yield)
        self.is_one_line_loop = isinstance(node, LOOPS) and node.body[0].lineno == self.last

    @property
    def parameters(self) -> set[str]:
        if not isinstance(self.node, FUNCTIONS):
            return set()
        return {node.arg for node in ast.walk(self.node.args) if isinstance(node, ast.arg)}

    @cached_property
    def used_names(self) -> set[str]:
        """Those in its own lines, without its body's."""
        names = (node for node in ast.walk(self.node) if isinstance(node, ast.Name))
        return {name.id for name in names if name.lineno <= self.last}

    @cached_property
    def changed_names(self) -> list[str]:
        """Names that this statement or its body assigns, or may change in place, in order."""
        targets: list[ast.Name] = []
        for node in ast.walk(self.node):
            target: ast.AST | None = None
            if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
                target = node
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                target = node.func
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name) and target.id != "_":
                targets.append(target)
        targets.sort(key=lambda name: (name.lineno, name.col_offset))
        return list(dict.fromkeys(name.id for name in targets))


def statements_by_line(tree: ast.Module) -> dict[int, Statement]:
    by_line: dict[int, Statement] = {}

    def add(node: Node, inside: tuple[int, ...], stepped: bool, function: Function | None) -> None:
        statement = Statement(node, inside, stepped, function)
        owner = by_line.get(statement.line, statement)
        if owner is not statement:
            owner.others.append(node)
        decorators: list[ast.expr] = getattr(node, "decorator_list", [])
        for line in range(decorators[0].lineno if decorators else owner.line, statement.last + 1):
            by_line.setdefault(line, owner)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            inside, stepped = (), not isinstance(node, ast.ClassDef)  # its body is one step
            function = function if isinstance(node, ast.ClassDef) else node
        encloses = statement.is_loop or statement.is_with
        docstring = (
            node.body[0] if isinstance(node, FUNCTIONS) and ast.get_docstring(node) else None
        )
        for field, child in _children(node):
            blocks = (*inside, owner.line) if encloses and field == "body" else inside
            add(child, blocks, stepped and child is not docstring, function)

    for node in tree.body:
        add(node, (), True, None)
    return by_line


def _children(node: Node) -> Iterator[tuple[str, Node]]:
    for field in ("body", "handlers", "cases", "orelse", "finalbody"):
        for child in getattr(node, field, ()):
            yield field, child


def _last_header_line(node: Node, first: int) -> int:
    if next(_children(node), None) is None:
        return getattr(node, "end_lineno", first)
    header = [child for child in ast.iter_child_nodes(node) if not isinstance(child, Node)]
    ends = (getattr(part, "end_lineno", first) for child in header for part in ast.walk(child))
    return max(ends, default=first)
