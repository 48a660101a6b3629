"""Finds, in a statement's text, the variables that it binds and the objects that it may change.

Only those need a look after it has run. A statement of which this cannot be said has no `Effects`.
"""

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.tracing.callees import Callees
from kodizi.runtime.tracing.peeking import Compiler, Peek
from kodizi.runtime.tracing.statements import FUNCTIONS, Statement

use_pristine_builtins(globals())

SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Assert, ast.Delete)
SIMPLE_WORDS = (ast.Pass, ast.Break, ast.Continue)
INNER_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
UNPACKING = (ast.Tuple, ast.List)
# "operand" is the left of `+=`, and "read" may be a defaultdict: most of these do not change.
Way = Literal["removes", "adds", "operand", "read"]
WAYS: list[Way] = ["removes", "adds", "read", "operand"]


class Target(NamedTuple):
    node: ast.expr
    way: Way
    name: str | None  # if it is no more than that
    peek: Peek
    key: Peek | None  # of the one item that is set, if that is all
    may_move: bool  # so it has to give the same object before the statement and after it


class Effects(NamedTuple):
    names: list[str]
    global_names: list[str]  # bound from within a function
    targets: list[Target]  # those that may lose an entry come first
    moving: list[Target]
    is_empty: bool


NO_EFFECTS = Effects([], [], [], [], is_empty=True)


class UnknownEffectsError(Exception):
    pass


class EffectFinder:
    def __init__(self, tree: ast.Module, callees: Callees, compiler: Compiler) -> None:
        self._callees, self._compiler = callees, compiler
        self._scopes: dict[ast.AST, tuple[set[str], set[str]]] = {}
        # The name of an exception is deleted by whichever line leaves its handler.
        self._in_handlers = {
            line
            for node in ast.walk(tree)
            if isinstance(node, ast.ExceptHandler) and node.name
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }

    def find(self, statement: Statement, has_defaults: bool) -> Effects | None:
        """`has_defaults` says that reading an item may add it."""
        if not self._callees.are_all_named or statement.line in self._in_handlers:
            return None
        names: list[str] = []
        changed: list[tuple[ast.expr, Way]] = []
        try:
            for part in _parts_of(statement):
                self._read(part, names, changed, has_defaults)
        except UnknownEffectsError:
            return None
        declared, shared = self._scope_of(statement)
        if any(name in shared or name[:2] == "__" for name in names):
            return None
        targets = []
        distinct = {(ast.dump(node), way): (node, way) for node, way in changed}
        for node, way in sorted(distinct.values(), key=lambda pair: WAYS.index(pair[1])):
            name = node.id if isinstance(node, ast.Name) else None
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            if not used.isdisjoint(names) and not (name and way == "operand"):
                return None
            may_move = self._may_move(node, way)
            key = self._only_key(statement.node, node) if len(distinct) == 1 else None
            targets.append(Target(node, way, name, self._compiler.compile(node), key, may_move))
        moving = [target for target in targets if target.may_move]
        if moving and sum(way in ("adds", "removes") for _, way in changed) > 2:
            return None  # one change could move a target, and another move it back
        return Effects(
            [name for name in names if name not in declared],
            [name for name in names if name in declared],
            targets,
            moving,
            is_empty=not (names or targets),
        )

    def _only_key(self, statement: ast.AST, target: ast.expr) -> Peek | None:
        """For `xs[i] = …` that changes nothing else, and after which `i` is what it was."""
        match statement:
            case ast.Assign([ast.Subscript(owner, key)]) if owner is target:
                calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
                is_quiet = all(self._callees.change_by(call)[0] == "nothing" for call in calls)
                if is_quiet and not self._depends_on_objects(key):
                    return self._compiler.compile(key)
        return None

    def _depends_on_objects(self, key: ast.expr) -> bool:
        """Or on a variable that a call may bind."""
        return any(
            part.id in self._compiler.unsteady
            if isinstance(part, ast.Name)
            else isinstance(part, ast.Subscript | ast.Attribute | ast.Call)
            for part in ast.walk(key)
        )

    def _may_move(self, node: ast.expr, way: Way) -> bool:
        """An operand is stored back, into an object that is a target itself. Its key may move."""
        if way != "operand":
            return not isinstance(node, ast.Name) or node.id in self._compiler.unsteady
        return isinstance(node, ast.Subscript) and self._depends_on_objects(node.slice)

    def _read(
        self, node: ast.AST, names: list[str], changed: list[tuple[ast.expr, Way]], defaults: bool
    ) -> None:
        if isinstance(node, INNER_SCOPES):
            inner: list[tuple[ast.expr, Way]] = []
            for part in ast.iter_child_nodes(node):
                self._read(part, [], inner, defaults)
            if inner:
                raise UnknownEffectsError
            return
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names += [node.id] * (node.id not in names)
        for target, way in self._changed_by(node, defaults):
            changed.append((target, way))
        for part in ast.iter_child_nodes(node):
            self._read(part, names, changed, defaults)

    def _changed_by(self, node: ast.AST, defaults: bool) -> Iterator[tuple[ast.expr, Way]]:
        if _is_beyond_us(node) or (defaults and _may_format(node)):
            raise UnknownEffectsError
        if isinstance(node, ast.Subscript | ast.Attribute):
            if not isinstance(node.ctx, ast.Load):
                yield node.value, "adds" if isinstance(node.ctx, ast.Store) else "removes"
            elif defaults and isinstance(node, ast.Subscript):
                yield node.value, "read"
        elif isinstance(node, ast.AugAssign):
            yield as_read(node.target), "operand"
        elif isinstance(node, ast.Call):
            change, target = self._callees.change_by(node)
            if change != "nothing":
                if change == "anything" or target is None:
                    raise UnknownEffectsError
                yield target, change

    def _scope_of(self, statement: Statement) -> tuple[set[str], set[str]]:
        """The names that its function declares global, and those that other functions share."""
        function = statement.function
        if function is None:
            return set(), set()
        if function not in self._scopes:
            declared, shared = self._scopes[function] = set[str](), set[str]()
            waiting: list[ast.AST] = list(function.body)
            for node in waiting:  # grows as we go
                if isinstance(node, (*FUNCTIONS, ast.Lambda, ast.ClassDef)):
                    for part in ast.walk(node):
                        shared.update([part.id] if isinstance(part, ast.Name) else ())
                        shared.update(part.names if isinstance(part, ast.Nonlocal) else ())
                elif isinstance(node, ast.Global | ast.Nonlocal):
                    (declared if isinstance(node, ast.Global) else shared).update(node.names)
                else:
                    waiting += ast.iter_child_nodes(node)
        return self._scopes[function]


def _parts_of(statement: Statement) -> list[ast.AST]:
    node, others = statement.node, statement.others
    if isinstance(node, ast.If) and len(others) <= 1 and all(map(_is_simple, others)):
        return [node.test, *others]
    if others:
        raise UnknownEffectsError
    if isinstance(node, ast.While):
        return [node.test]
    if isinstance(node, ast.For):
        return [node.iter, node.target]
    if isinstance(node, ast.Try):
        return []
    if _is_simple(node):
        return [node]
    raise UnknownEffectsError


def _is_simple(node: ast.AST) -> bool:
    return isinstance(node, (*SIMPLE, *SIMPLE_WORDS))


def _is_beyond_us(node: ast.AST) -> bool:
    """Also what may make an object after a store has freed another, whose address it could take."""
    if isinstance(node, ast.Assign):
        return len(node.targets) > 1 and any(isinstance(each, UNPACKING) for each in node.targets)
    if isinstance(node, UNPACKING) and isinstance(node.ctx, ast.Store):
        return any(isinstance(part, (*UNPACKING, ast.Starred)) for part in node.elts)
    is_deleted = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del)
    return is_deleted or isinstance(node, ast.NamedExpr | ast.Await)


def _may_format(node: ast.AST) -> bool:
    """`"%(key)s" % counts` and `"{0[key]}".format(counts)` read items."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return not isinstance(node.right, ast.Constant)
    return isinstance(node, ast.Attribute) and node.attr == "format"


def as_read(target: ast.expr) -> ast.expr:
    if isinstance(target, ast.Subscript):
        return ast.Subscript(target.value, target.slice, ast.Load())
    if isinstance(target, ast.Attribute):
        return ast.Attribute(target.value, target.attr, ast.Load())
    assert isinstance(target, ast.Name)
    return ast.Name(target.id, ast.Load())
