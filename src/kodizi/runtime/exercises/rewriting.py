"""Rewrites test code so that it reports to the grader as it runs.

A *unit* is a statement outside any function that involves the student's code. It may fail without
ending the others, and is a test if it checks something. A *step* is a simple statement, anywhere,
that a student may be shown: its inputs are noted as they are computed.
"""

import ast
import builtins
import re
from typing import Any, NamedTuple

from kodizi.runtime.exercises.dependence import (
    Definition,
    Dependence,
    Function,
    bound_in,
    expected_error,
    last_name,
)

# The names under which the rewritten code finds the grader.
UNITS, STEPS = "__units__", "__steps__"
Span = tuple[int, int, int | None, int | None]
OPERATORS: dict[type[ast.cmpop], str] = {
    **{ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
COMPARING = re.compile(r"assert(?!.*not)\w*(equal|close)", re.IGNORECASE)
# unittest's assertions that `assert` says as well, and then in the student's language.
RELATIONS: dict[str, type[ast.cmpop]] = {
    **{"assertIn": ast.In, "assertNotIn": ast.NotIn, "assertNotEqual": ast.NotEq},
    **{"assertLess": ast.Lt, "assertLessEqual": ast.LtE},
    **{"assertGreater": ast.Gt, "assertGreaterEqual": ast.GtE},
}
SIMPLE = ast.Expr | ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Delete
TIED_TO_SCOPE = ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom
COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Unit(NamedTuple):
    line: int
    is_test: bool
    is_simple: bool
    reads: frozenset[str]
    binds: set[str]


class Site(NamedTuple):
    """Where a step is written."""

    source: int
    span: Span  # of the expression under test, or else of the statement
    is_check: bool
    names: frozenset[str]  # those that depend on the student's code
    binds: set[str]
    operator: str = ""
    is_expected_known: bool = False  # without the student's code
    error: str = ""  # that the step is to raise


def span_of(node: ast.expr | ast.stmt) -> Span:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def is_test_definition(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(map(is_test_definition, node.body))
    return isinstance(node, Function) and node.name.startswith("test")


class Rewriter:
    def __init__(self, dependence: Dependence) -> None:
        self._dependence = dependence
        self.units: list[Unit] = []
        self.sites: list[Site] = []
        self._source = 0
        self._has_met_student = False
        self._error = ""
        self.can_isolate = True  # the latest source uses the student's code only in `assert`
        self.holds_objects = False  # its test functions may use what its statements made

    def rewrite(self, tree: ast.Module, source: int) -> ast.Module:
        self._source, self.can_isolate = source, True
        tree.body = self._open_block(tree.body)
        return ast.fix_missing_locations(tree)

    def _open_block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in statements for new in self._open(statement)]

    def _open(self, node: ast.stmt) -> list[ast.stmt]:
        known = self._dependence
        if isinstance(node, ast.Expr) and _is_runner(node.value):
            return [ast.copy_location(ast.Pass(), node)]
        if isinstance(node, Definition):
            is_unit = known.depends(*_header(node))
            if not is_test_definition(node) and known.depends(node):
                self.can_isolate = False
            if not is_unit:
                return self._inner(node, is_test=False)
        checks = not isinstance(node, Definition) and known.checks(node)
        if not (known.depends(node) or (checks and self._has_met_student)):
            return [node]
        if checks and self._runs_alike_for_all(node):
            for field in ("body", "orelse"):
                setattr(node, field, self._open_block(getattr(node, field, [])))
            return [node]
        self._has_met_student = True
        if not (isinstance(node, ast.Assert) and known.depends(node)):
            self.can_isolate = False
        binds = bound_in(node)
        self.holds_objects = self.holds_objects or bool(binds) or not checks
        is_simple = isinstance(node, SIMPLE | ast.Assert)
        # A loop's variable is free for the next loop, however this one ended.
        results = binds if is_simple or isinstance(node, ast.With) else set()
        self.units.append(Unit(node.lineno, checks, is_simple, known.names(node) - binds, results))
        begin = _call(UNITS, "begin", len(self.units) - 1)
        guarded = _with(ast.Name(UNITS, ast.Load()), self._inner(node, is_test=True), node)
        return [ast.copy_location(ast.If(begin, [guarded], []), node)]

    def _runs_alike_for_all(self, node: ast.stmt) -> bool:
        """Whether it reaches the same statements, whatever the student's code does."""
        known = self._dependence
        match node:
            case ast.For(iter=ast.List() | ast.Tuple() as items):
                return not known.calls_student(items)
            case ast.For(iter=header) | ast.If(test=header) | ast.While(test=header):
                return not known.depends(header) and known.exposed.isdisjoint(known.names(header))
            case ast.With(items):
                return not any(known.depends(item) or known.checks(item) for item in items)
        return False

    def _inner(self, node: Any, is_test: bool) -> list[ast.stmt]:
        """In a test, every check is a step. In a helper, only what uses the student's code is."""
        known = self._dependence
        node = _as_assert(node) or node
        if isinstance(node, ast.Assert) and not _is_tied(node):
            return self._assertions(node, node.test, is_test)
        outer_error = self._error
        if error := expected_error(node):
            self._error = ast.unparse(error)
        if isinstance(node, SIMPLE | ast.Assert | ast.Return):
            is_step = known.depends(node) or (is_test and known.checks(node))
            step = self._step(node) if is_step and not _is_tied(node) else node
            self._error = outer_error
            return [step]
        if isinstance(node, Definition):
            is_test = is_test_definition(node)
        for part in [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]:
            for field in ("body", "orelse", "finalbody"):
                block: list[ast.stmt] = []
                for each in getattr(part, field, []):
                    is_kept = isinstance(node, ast.ClassDef) and not isinstance(each, Definition)
                    block += [each] if is_kept else self._inner(each, is_test)
                if block:
                    setattr(part, field, block)
        self._error = outer_error
        return [node]

    def _step(self, node: Any) -> ast.stmt:
        known = self._dependence
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(call, ast.Call) and call.args[1:] and COMPARING.match(last_name(call.func)):
            is_reversed = known.depends(call.args[1]) and not known.depends(call.args[0])
            subject, expected = call.args[is_reversed], call.args[not is_reversed]
            if not isinstance(subject, ast.Starred) and not isinstance(expected, ast.Starred):
                number = self._site(subject, True, operator="==")
                call.args[is_reversed] = _call(STEPS, "actual", self._noted(subject, number))
                call.args[not is_reversed] = _call(STEPS, "expected", expected)
                return _with(_call(STEPS, "step", number), [node], node)
        is_value = isinstance(node, ast.Expr | ast.Return)
        number = self._site(node.value if is_value else node, known.checks(node))
        if is_value:
            node.value = _call(STEPS, "actual", self._noted(node.value, number))
        else:
            self._note_inside(node, number, frozenset())
        return _with(_call(STEPS, "step", number), [node], node)

    def _assertions(self, node: ast.Assert, test: ast.expr, is_test: bool) -> list[ast.stmt]:
        known = self._dependence
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            return [new for part in test.values for new in self._assertions(node, part, is_test)]
        subject, operator, expected = self._read(test)
        is_shown = is_test or known.depends(test)
        number = self._site(
            subject, True, operator=operator, is_expected_known=not known.depends(expected)
        )
        parts = self._noted(subject, number), expected, node.msg or ast.Constant("")
        check = ast.copy_location(ast.Expr(_call(STEPS, "check", number, *map(_lazy, parts))), node)
        return [_with(_call(STEPS, "step", number), [check], node) if is_shown else check]

    def _read(self, test: ast.expr) -> tuple[ast.expr, str, ast.expr]:
        """What is under test, how it is compared, and with what."""
        depends = self._dependence.depends
        match test:
            case ast.Compare(left, [ast.Is()], [ast.Constant(None | True | False) as right]):
                return left, "==", right
            case ast.Compare(left, [kind], [right]) if type(kind) in OPERATORS:
                if depends(left) or not (depends(right) or isinstance(left, ast.Constant)):
                    return left, OPERATORS[type(kind)], right
                if isinstance(kind, ast.Eq):
                    return right, "==", left
                if isinstance(kind, ast.In):
                    return right, "has", left
            case ast.UnaryOp(ast.Not(), operand):
                return operand, "truth", ast.Constant(False)
        return test, "truth", ast.Constant(True)

    def _site(self, shown: ast.expr | ast.stmt, is_check: bool, **others: Any) -> int:
        names = self._dependence.names(shown) & self._dependence.dependent
        place = self._source, span_of(shown)
        self.sites.append(
            Site(*place, is_check, names, bound_in(shown), error=self._error, **others)
        )
        return len(self.sites) - 1

    def _noted(self, node: ast.expr, site: int) -> Any:
        if isinstance(node, ast.Name) or self._dependence.depends(node):
            return self._note(node, site, frozenset())
        return self._note_inside(node, site, frozenset())  # or its value would be all that shows

    def _note(self, node: Any, site: int, local: frozenset[str]) -> Any:
        """Notes the values that come from the tests' own variables, which students never see."""
        known = self._dependence
        names = known.names(node)
        own = (n for n in names - {"Fraction"} if n in known.variables or not hasattr(builtins, n))
        if not any(own):
            return node
        is_input = (
            isinstance(node, ast.expr)
            and not isinstance(node, ast.Starred | ast.Slice | ast.FormattedValue | ast.Lambda)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and not any(isinstance(each, ast.Slice) for each in getattr(node, "elts", ()))
            and names.isdisjoint(local | known.dependent)
        )
        self._note_inside(node, site, local)
        if not is_input:
            return node
        noted = _call(STEPS, "input", site, span_of(node), getattr(node, "id", ""), _lazy(node))
        return ast.copy_location(noted, node)

    def _note_inside(self, node: Any, site: int, local: frozenset[str]) -> Any:
        if isinstance(node, ast.Lambda):
            local |= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        for generator in node.generators if isinstance(node, COMPREHENSION) else ():
            local |= self._dependence.names(generator.target)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                value[:] = [
                    self._note(v, site, local) if isinstance(v, ast.AST) else v for v in value
                ]
            elif field in ("func", "format_spec") and value:
                self._note_inside(value, site, local)
            elif isinstance(value, ast.AST) and field != "annotation":
                setattr(node, field, self._note(value, site, local))
        return node


def _is_runner(call: ast.expr) -> bool:
    """The grader takes its place."""
    return (
        isinstance(call, ast.Call)
        and last_name(call.func) == "main"
        and (last_name(getattr(call.func, "value", call)) in ("unittest", "pytest"))
    )


def _as_assert(node: ast.stmt) -> ast.Assert | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("self"), name), [value, *rest], [])):
            test: ast.expr
            if any(isinstance(each, ast.Starred) for each in (value, *rest)):
                return None
            if name in RELATIONS and rest:
                test = ast.Compare(value, [RELATIONS[name]()], [rest[0]])
                test, rest = ast.copy_location(test, node), rest[1:]
            elif name == "assertIsNone":
                test = ast.Compare(value, [ast.Is()], [ast.Constant(None)])
            elif name in ("assertTrue", "assertFalse"):
                test = value if name == "assertTrue" else ast.UnaryOp(ast.Not(), value)
            else:
                return None
            return ast.copy_location(ast.Assert(test, rest[0] if rest else None), node)
    return None


def _header(node: Definition) -> list[ast.AST]:
    """What is evaluated when the definition is reached."""
    return [*node.decorator_list, *(node.bases if isinstance(node, ast.ClassDef) else [node.args])]


def _is_tied(node: ast.AST) -> bool:
    """Whether part of it would change its meaning inside a lambda."""
    return any(
        isinstance(each, TIED_TO_SCOPE) or getattr(each, "id", "") in ("super", "locals")
        for each in ast.walk(node)
    )


def _call(holder: str, method: str, *values: Any) -> ast.Call:
    arguments = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in values]
    return ast.Call(ast.Attribute(ast.Name(holder, ast.Load()), method, ast.Load()), arguments, [])


def _lazy(value: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def _with(context: ast.expr, body: list[ast.stmt], place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.With([ast.withitem(context)], body), place)
