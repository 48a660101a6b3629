"""Turns the `assert` statements of @tests into cases that a student can read and repeat."""

import ast
import builtins
from copy import deepcopy
from fractions import Fraction
from types import ModuleType
from typing import Any, cast

from kodizi.runtime.exercises.grading import PRINTED, Case
from kodizi.runtime.exercises.spec import Fault, Item, line_of, running
from kodizi.runtime.templates import names_in

MOST_CASES = 500
FORMS = "`assert f(…) == value`, `assert f(…) in [value, …]`, `assert f(…)` or `assert not f(…)`"


def collect_cases(tests: Item, answer: Item, setup: dict[str, Any]) -> list[tuple[Case, int]]:
    """Each case, with its line in the page."""
    defined: dict[str, Any] = {"__name__": "__main__"}
    with running(answer) as filename:
        exec(compile(answer["code"], filename, "exec", dont_inherit=True), defined)
    own = {
        name: value
        for name, value in defined.items()
        if not (name.startswith("__") or isinstance(value, ModuleType) or value is Fraction)
    }
    collector = Collector(tests, own | {PRINTED: object()})
    with running(tests) as filename:
        tree = ast.fix_missing_locations(collector.visit(ast.parse(tests["code"], filename)))
        names = setup | collector.own | {"__case__": collector.add}
        exec(compile(tree, filename, "exec", dont_inherit=True), names)
    if not collector.cases:
        raise Fault(tests["line"], f"@tests checks nothing. Write {FORMS}.")
    return list(collector.cases.values())


class Collector(ast.NodeTransformer):
    """Puts a call to `add` in the place of each `assert`, so that loops give many cases."""

    def __init__(self, tests: Item, own: dict[str, Any]) -> None:
        self.own, self._tests = own, tests
        self.cases: dict[tuple[str, ...], tuple[Case, int]] = {}
        self._asserts: list[ast.Assert] = []

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self._asserts.append(node)
        call = ast.parse(f"__case__({len(self._asserts) - 1}, globals() | locals())").body[0]
        for each in ast.walk(call):
            ast.copy_location(each, node)
        return call

    def add(self, number: int, names: dict[str, Any]) -> None:
        statement = self._asserts[number]
        line = line_of(self._tests, statement.lineno)
        own = {name for name, value in self.own.items() if names.get(name, self) is value}
        subject, expected = _read_test(statement.test, names, line)
        if not own & names_in(subject):
            raise Fault(
                line,
                "this test uses nothing that the answer defines. Put the student's function on "
                "the left, and import any function of the same name under another.",
            )
        call = ast.unparse(Inputs(own, names, line).visit(deepcopy(subject)))
        literals = [_literal(value) for value in expected]
        if None in literals or not literals:
            raise Fault(line, f"cannot show {expected!r} to students. Expect plain values.")
        message = str(_value(statement.msg, names)) if statement.msg else ""
        case: Case = {"call": call, "expected": list(filter(None, literals)), "message": message}
        self.cases.setdefault((call, *case["expected"]), (case, line))
        if len(self.cases) > MOST_CASES:
            raise Fault(line, f"@tests makes over {MOST_CASES} cases. Shorten its loops.")


class Inputs(ast.NodeTransformer):
    """Writes out whatever comes from the tests' own variables, which students never see."""

    def __init__(self, own: set[str], names: dict[str, Any], line: int) -> None:
        self._own, self._names, self._line = own, names, line

    def visit(self, node: ast.AST) -> Any:
        used = names_in(node)
        is_known = all(name in self._names or hasattr(builtins, name) for name in used)
        if not isinstance(node, ast.expr) or used & self._own or not is_known:
            return self.generic_visit(node)
        if not used & set(self._names) - {"Fraction"} or isinstance(node, ast.Slice):
            return self.generic_visit(node)
        if isinstance(node, ast.Starred):
            return [self._spell(value, node) for value in _value(node.value, self._names)]
        return self._spell(_value(node, self._names), node)

    def _spell(self, value: object, node: ast.expr) -> ast.expr:
        named = (name for name in sorted(self._own) if self._names[name] is value)
        text = _literal(value) or next(named, None)
        if text is None and isinstance(node, ast.Call):  # such as range(n)
            return cast("ast.expr", self.generic_visit(node))
        if text is None:
            raise Fault(
                self._line,
                f"cannot show `{ast.unparse(node)}` to students as an input. Pass plain values, "
                "a lambda, or a function that both the starter and the answer define.",
            )
        return ast.parse(text, mode="eval").body


def _read_test(test: ast.expr, names: dict[str, Any], line: int) -> tuple[ast.expr, list[object]]:
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            return left, [_value(right, names)]
        case ast.Compare(left, [ast.In()], [right]):
            if isinstance(values := _value(right, names), list | tuple):
                return left, list(values)
        case ast.UnaryOp(ast.Not(), ast.Call() as call):
            return call, [False]
        case ast.Call():
            return test, [True]
    raise Fault(line, f"students could not be shown what this test expects. Write {FORMS}.")


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    return eval(compile(ast.Expression(node), "<@tests>", "eval"), names)


def _literal(value: object) -> str | None:
    """Source text for a value of plain types, the same in every Python."""
    parts: list[str | None]
    if isinstance(value, dict):
        pairs = [(_literal(key), _literal(item)) for key, item in value.items()]
        parts, form = [key and item and f"{key}: {item}" for key, item in pairs], "{{{}}}"
    elif isinstance(value, set | frozenset):
        parts, form = sorted(map(_literal, value), key=str), "{{{}}}" if value else "set({})"
    elif isinstance(value, list | tuple):
        parts = [_literal(item) for item in value]
        form = "[{}]" if isinstance(value, list) else "({},)" if len(value) == 1 else "({})"
    elif value is None or type(value) in (bool, int, float, str, bytes, Fraction):
        is_finite = not isinstance(value, float) or value - value == 0
        return repr(value) if is_finite else f"float('{value}')"
    else:
        return None
    return None if None in parts else form.format(", ".join(filter(None, parts)))
