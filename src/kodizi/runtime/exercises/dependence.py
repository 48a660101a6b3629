"""Finds which parts of the test code depend on the student's, and which of them check something."""

import ast
import re
from collections.abc import Iterable, Iterator

from kodizi.runtime.templates import names_in

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
CHECKING = re.compile(r"assert|(raises|warns|fail)$")
EXPECTS_ERROR = re.compile(r"raises$|assertRaises")


class Dependence:
    """By name alone, whatever the scope: taking too much for the student's does no harm."""

    def __init__(self, trees: list[ast.Module], given: Iterable[str]) -> None:
        self.given = frozenset(given)  # the names that the student's program supplies
        self.variables: set[str] = set()  # those that the tests bind
        self.dependent = set(given)
        self._names: dict[ast.AST, frozenset[str]] = {}
        self._checkers: set[str] = set()
        self._imported: set[str] = set()
        nodes = [node for tree in trees for node in ast.walk(tree)]
        for node in nodes:
            self.variables.update(_bound_by(node))
            if isinstance(node, ast.alias):
                self._imported.update(_bound_by(node))
        flows = [flow for node in nodes if (flow := self._flow(node))]
        definitions = [node for node in nodes if isinstance(node, Function)]
        known = -1
        while known < (known := len(self.dependent) + len(self._checkers)):
            self.dependent.update(*(names for names, origin in flows if self.depends(origin)))
            self._checkers.update(node.name for node in definitions if self.checks(node))
        statements = (node for node in nodes if isinstance(node, ast.Expr | ast.Assign))
        calls = (n for each in statements for n in ast.walk(each) if isinstance(n, ast.Call))
        # Variables that the student's code is given outside an assertion, and may change.
        self.exposed = {_root(a) for call in calls if self.depends(call.func) for a in call.args}

    def names(self, node: ast.AST) -> frozenset[str]:
        if node not in self._names:
            self._names[node] = names_in(node)
        return self._names[node]

    def depends(self, *nodes: ast.AST) -> bool:
        return any(not self.dependent.isdisjoint(self.names(node)) for node in nodes)

    def calls_student(self, node: ast.AST) -> bool:
        return any(isinstance(each, ast.Call) and self.depends(each) for each in ast.walk(node))

    def checks(self, statement: ast.AST) -> bool:
        """Whether it is there to pass or fail, and not only to prepare for a later statement."""
        for node in ast.walk(statement):
            match node:
                case ast.Assert() | ast.Raise():
                    return True
                case ast.Call(func) if CHECKING.match(name := last_name(func)) or (
                    name in self._checkers
                ):
                    return True
                case ast.Expr(ast.Call(func)) if _root(func) in self._imported:
                    if self.depends(node):  # a library's function, which may raise
                        return True
        return False

    def _flow(self, node: ast.AST) -> tuple[set[str], ast.AST] | None:
        """The names that get their values from an expression, and that expression."""
        match node:
            case ast.Assign(targets, value):
                return {name for target in targets for name in _targets(target)}, value
            case ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr() if node.value:
                return _targets(node.target), node.value
            case ast.For():
                return _targets(node.target), node.iter
            case ast.withitem(context, target) if target:
                return _targets(target), context
            case ast.Expr(ast.Call(ast.Attribute(holder, method))) if not CHECKING.match(method):
                return {_root(holder)} - self._imported, node
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return {node.name}, node
        return None


def last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def expected_error(statement: ast.stmt) -> ast.expr | None:
    """Of `with pytest.raises(…)` and its like."""
    calls = [item.context_expr for item in getattr(statement, "items", ())]
    for call in [statement.value] if isinstance(statement, ast.Expr) else calls:
        if isinstance(call, ast.Call) and EXPECTS_ERROR.match(last_name(call.func)):
            return call.args[0] if call.args else call
    return None


def bound_in(statement: ast.AST) -> set[str]:
    """The names that it binds in its own scope."""
    names = set(_bound_by(statement))
    if not isinstance(statement, Definition | ast.Lambda | ast.comprehension):
        names.update(*map(bound_in, ast.iter_child_nodes(statement)))
    return names


def free_in(tree: ast.AST) -> set[str]:
    """The names that it reads and binds nowhere."""
    return set(names_in(tree)).difference(*map(_bound_by, ast.walk(tree)))


def imports_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        yield from imported_by(node)


def imported_by(node: ast.AST) -> list[str]:
    """The modules that one statement imports. A name after `from … import` may be one too."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return []


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return [name]
        case ast.alias(name, alias):
            return [alias or name.partition(".")[0]]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler():
            return [node.name] if node.name else []
    return []


def _targets(target: ast.expr) -> set[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return {name for each in target.elts for name in _targets(each)}
    return {_root(target)}


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return getattr(node, "id", "")
