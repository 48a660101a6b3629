"""Makes small changes to an exercise's answer, to find those that its tests do not notice."""

import ast
from collections.abc import Iterator
from contextlib import chdir
from time import process_time
from typing import NamedTuple, TypedDict

from kodizi.runtime.exercises.grading import passes
from kodizi.runtime.exercises.running import Run, Tests
from kodizi.runtime.exercises.suite import Suite

# Many changes make a loop endless, so they get little more than the answer needs.
SLOWER, FEWEST_LINES, FEWEST_SECONDS = 20, 2000, 0.3
INDENT = "    "
OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    **{ast.Lt: (ast.LtE, ast.Gt), ast.LtE: (ast.Lt, ast.GtE)},
    **{ast.Gt: (ast.GtE, ast.Lt), ast.GtE: (ast.Gt, ast.LtE)},
    **{ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,)},
    **{ast.In: (ast.NotIn,), ast.NotIn: (ast.In,), ast.And: (ast.Or,), ast.Or: (ast.And,)},
    **{ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.Mult: (ast.Add,), ast.Pow: (ast.Mult,)},
    **{ast.Div: (ast.FloorDiv,), ast.FloorDiv: (ast.Div,), ast.Mod: (ast.FloorDiv,)},
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
DROPPED = (
    *(ast.Assign, ast.AugAssign, ast.Expr, ast.Return),
    *(ast.Raise, ast.Break, ast.Continue, ast.Delete),
)


class Change(NamedTuple):
    line: int  # in the answer
    description: str
    code: str


class Findings(TypedDict):
    unnoticed: list[tuple[int, str]]  # the line and description of each change that passes
    untried: int  # for want of time


def unnoticed_changes(
    answer: str, distractors: list[str], suite: Suite, seconds: float
) -> Findings:
    end = process_time() + seconds
    changes = list(
        {c.code: c for c in (*changes_of(answer), *_added(answer, distractors))}.values()
    )
    unnoticed = []
    with chdir(suite["folder"]):
        tests, start = Tests(suite), process_time()
        suite["lines"] = Run(tests, answer).watch.longest * SLOWER + FEWEST_LINES
        suite["seconds"] = (process_time() - start) * SLOWER + FEWEST_SECONDS
        while changes and process_time() < end:
            line, description, code = changes.pop(0)
            if passes(tests, code):
                unnoticed.append((line, description))
    return {"unnoticed": sorted(unnoticed), "untried": len(changes)}


def changes_of(answer: str) -> Iterator[Change]:
    tree = ast.parse(answer)
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            for index, node in enumerate(value if isinstance(value, list) else [value]):
                if not isinstance(node, ast.expr | ast.stmt):
                    continue
                for new in _variants(node, parent, field):
                    before = _first_line(
                        node if isinstance(node, ast.stmt) else _around(node, parent)
                    )
                    _put(parent, field, index, new)
                    after = _first_line(new if isinstance(node, ast.stmt) else _around(new, parent))
                    told = f"`{after}` for `{before}`"
                    is_dropped = isinstance(new, ast.Pass)
                    code = ast.unparse(tree)
                    _put(parent, field, index, node)
                    yield Change(node.lineno, f"`{before}` left out" if is_dropped else told, code)


def _variants(node: ast.expr | ast.stmt, parent: ast.AST, field: str) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, operators, others):
            for index, operator in enumerate(operators):
                for other in OPERATORS[type(operator)]:
                    changed = [*operators[:index], other(), *operators[index + 1 :]]
                    yield _like(node, ops=changed, left=left, comparators=others)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_like(node, op=other()) for other in OPERATORS.get(type(node.op), ()))
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.parse(repr(value - 1), mode="eval").body)
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            yield _like(node, func=ast.Name(OPPOSITES[name]))
        case ast.Call(ast.Name("abs" | "sorted"), [value]):
            yield value
        case ast.Call(ast.Name("range"), bounds) if bounds:
            for index, bound in enumerate(bounds[:2]):
                is_plain = not isinstance(bound, ast.Constant | ast.Starred)
                for sign in (ast.Add(), ast.Sub()) if is_plain else ():
                    moved = ast.BinOp(bound, sign, ast.Constant(1))
                    yield _like(node, args=[*bounds[:index], moved, *bounds[index + 1 :]])
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, DROPPED) and not is_text:
        yield ast.Pass()
    if isinstance(parent, ast.For) and field == "iter" and isinstance(node, ast.expr):
        for cut in ("1:", ":-1") if "range(" not in ast.unparse(node) else ():
            yield ast.parse(f"list({ast.unparse(node)})[{cut}]", mode="eval").body


def _added(answer: str, distractors: list[str]) -> Iterator[Change]:
    """A Parsons problem's wrong lines, each put before a statement, or around it."""
    lines = answer.split("\n")
    nodes = (node for node in ast.walk(ast.parse(answer)) if isinstance(node, ast.stmt))
    for node in (node for node in nodes if node.col_offset):
        start, end = node.lineno - 1, node.end_lineno
        for wrong in distractors:
            inner = [INDENT * wrong.endswith(":") + line for line in lines[start:end]]
            changed = [*lines[:start], " " * node.col_offset + wrong, *inner, *lines[end:]]
            told = f"the distractor `{wrong}` added above this line"
            yield Change(node.lineno, told, "\n".join(changed))


def _like(node: ast.AST, **fields: object) -> ast.AST:
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def _around(node: ast.AST, parent: ast.AST) -> ast.AST:
    """A constant alone would not say which one is meant."""
    is_bare = isinstance(node, ast.Constant | ast.UnaryOp) or isinstance(parent, ast.For)
    return parent if is_bare else node


def _put(parent: ast.AST, field: str, index: int, node: ast.AST) -> None:
    if isinstance(items := getattr(parent, field), list):
        items[index] = node
    else:
        setattr(parent, field, node)


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).strip().partition("\n")[0]
