"""Writes out a step, with its inputs and the steps that led to it, for a student to repeat."""

import ast
import builtins
from functools import cached_property
from typing import Any, NamedTuple

from kodizi.runtime.exercises.dependence import bound_in, free_in
from kodizi.runtime.exercises.rewriting import Span, span_of
from kodizi.runtime.exercises.steps import Input, Step
from kodizi.runtime.exercises.suite import PRINTED, RUN_PROGRAM, Suite
from kodizi.runtime.exercises.values import literal
from kodizi.runtime.templates import names_in

LONGEST_PARSED = 200  # a longer literal is in brackets or quotes, and can stand as it is
# For the names that literals and the methods of a test class use.
IMPLIED = {
    "Fraction": "from fractions import Fraction",
    "np": "import numpy as np",
    "self": 'self = __import__("unittest").TestCase()',
}


class Story(NamedTuple):
    shown: str
    addition: str | None  # to the student's program, to repeat it; None if nothing would


class Teller:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._given = {*suite["names"], PRINTED, RUN_PROGRAM}

    def call(self, step: Step, kept: frozenset[int] = frozenset()) -> str:
        """The values whose ids are `kept` keep their names."""
        node = self._node(step)
        if isinstance(node, ast.Name):  # its value alone would say nothing
            return node.id
        return ast.unparse(_with_inputs(node, step, kept))

    def tell(self, last: Step, history: list[Step]) -> Story:
        steps = self._leading_to(last, history)
        ids = [each for step in steps for each in _changeable(step)]
        is_watched = not last.site.names  # it looks at what became of a value
        kept = frozenset(each for each in ids if ids.count(each) > 1 or is_watched)
        lines: list[str] = []
        states: dict[str, str | None] = {}
        for step in steps:
            for text, name, value in step.inputs.values():
                if name and id(value) in kept:
                    lines += [f"{name} = {text}"] * (states.get(name) != text)
                    states[name] = step.left_as.get(id(value), text)
            lines.append(self.call(step, kept))
        tree = ast.parse("\n".join(lines))
        hidden, is_whole = list[str](), True
        missing = sorted(free_in(tree))
        only_last = set(missing).difference(*map(names_in, tree.body[:-1]))
        for name in missing:  # grows with what the definitions need
            if name in self._given:
                continue
            if name in last.variables and (written := literal(last.variables[name])):
                lines.insert(-1 if name in only_last else 0, f"{name} = {written}")
                needs = free_in(ast.parse(written))
            elif definition := self._definition(name, last):
                is_shown = isinstance(definition, ast.Assign) and name not in IMPLIED
                (lines if is_shown else hidden).insert(0, ast.unparse(definition))
                needs = free_in(definition)
            else:
                is_whole, needs = is_whole and hasattr(builtins, name), set()
            missing += sorted(needs.difference(missing))
        shown = "\n".join(lines)
        if RUN_PROGRAM in missing:
            return Story(shown, "")
        if PRINTED in missing:
            lines.pop()
        elif isinstance(tree.body[-1], ast.Expr) and (last.operator or not last.site.is_check):
            lines[-1] = f"print({lines[-1]})"
        hidden.sort(key=lambda line: not line.startswith(("import ", "from ")))
        return Story(shown, "\n".join(hidden + lines) if is_whole else None)

    def _leading_to(self, last: Step, history: list[Step]) -> list[Step]:
        steps, names, ids = [last], set(last.site.names - self._given), _changeable(last)
        for step in reversed(history):
            own, binds = step.site.names - self._given, step.site.binds
            changed = {id(each.value) for each in step.inputs.values() if _changes(step, each)}
            if step.site.is_check:
                calls = any(isinstance(n, ast.Call) for n in ast.walk(self._node(step)))
                is_needed = bool((calls and own & names) or changed & ids)
            else:
                is_global = not (own or binds or _changeable(step))  # it acts on the program itself
                is_needed = is_global or bool(own & names or _changeable(step) & ids)
            if is_needed and step is not last:
                steps.insert(0, step)
                is_fresh = isinstance(node := self._node(step), ast.Assign)
                reads = free_in(node.value) if isinstance(node, ast.Assign) else own
                names = (names - binds if is_fresh else names) | (own & reads) | (own - binds)
                ids |= _changeable(step)
        if not (steps[1:] or last.site.names):  # it looks at what the latest call has left
            steps[:0] = [step for step in history if step.site.names][-1:]
        return steps

    def _node(self, step: Step) -> ast.AST:
        return self._nodes[step.site.source][step.site.span]

    def _definition(self, name: str, step: Step) -> ast.stmt | None:
        """The nearest above the step, or else the first below it."""
        place = (step.site.source, step.site.span[0])
        found = [(at, node) for at, node in self._definitions if name in bound_in(node)]
        above = [node for at, node in found if at < place]
        if above or found:
            return above[-1] if above else found[0][1]
        return ast.parse(IMPLIED[name]).body[0] if name in IMPLIED else None

    @cached_property
    def _trees(self) -> list[ast.Module]:
        return [ast.parse(source["code"]) for source in self._suite["sources"]]

    @cached_property
    def _nodes(self) -> list[dict[Span, ast.AST]]:
        """Of two nodes in one place, the outer: before 3.12, an f-string's parts share its."""
        kinds = ast.expr | ast.stmt
        nodes = ([n for n in ast.walk(tree) if isinstance(n, kinds)] for tree in self._trees)
        return [
            {span_of(n): n for n in each[::-1] if not isinstance(n, ast.Expr)} for each in nodes
        ]

    @cached_property
    def _definitions(self) -> list[tuple[tuple[int, int], ast.stmt]]:
        kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign
        trees = enumerate([ast.parse(self._suite["setup"]), *self._trees], -1)
        found = [
            ((source, node.lineno), node)
            for source, tree in trees
            for node in ast.walk(tree)
            if isinstance(node, kinds) and not getattr(node, "decorator_list", None)
        ]
        return sorted(found, key=lambda each: each[0])


def _with_inputs(node: Any, step: Step, kept: frozenset[int]) -> Any:
    """A copy of the node. A starred input becomes a list of nodes."""
    if isinstance(node, list):
        parts = (_with_inputs(each, step, kept) for each in node)
        return [each for part in parts for each in (part if isinstance(part, list) else [part])]
    if not isinstance(node, ast.AST):
        return node
    is_starred = isinstance(node, ast.Starred)
    inner = node.value if isinstance(node, ast.Starred) else node
    noted = step.inputs.get(span_of(inner)) if isinstance(inner, ast.expr) else None
    if noted is None or (noted.variable and id(noted.value) in kept):
        fields = {name: _with_inputs(value, step, kept) for name, value in ast.iter_fields(node)}
        return ast.copy_location(type(node)(**fields), node)
    if not is_starred and len(noted.text) > LONGEST_PARSED:
        return ast.Name(noted.text)
    value = ast.parse(noted.text, mode="eval").body
    return getattr(value, "elts", ast.Starred(value)) if is_starred else value


def _changeable(step: Step) -> set[int]:
    return {id(each.value) for each in step.inputs.values() if each.variable}


def _changes(step: Step, noted: Input) -> bool:
    return step.left_as.get(id(noted.value), noted.text) != noted.text
