"""Writes the test of an `if`, `elif` or `while` with its values put in."""

import ast
import re
from collections import deque
from itertools import islice
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.tracing.inspectors import address, class_name, shape_of
from kodizi.runtime.tracing.peeking import (
    CONTAINERS,
    MAPPINGS,
    SCALAR_CLASSES,
    SCALARS,
    UNKNOWN,
    Look,
)

use_pristine_builtins(globals())

LONGEST_VALUE = 32  # a longer one keeps its name
LARGEST = 10**LONGEST_VALUE
LONGEST_TEST = 160
MOST_ITEMS = 10
LINE_BREAK = re.compile(r"""[ \t]*(#[^\n]*|\\)?\n\s*""")
BRACKETS = {address(list): "[]", address(deque): "[]", address(tuple): "()"}
VALUED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)
ATOMS = {address(cls): shape_of(cls).atom for cls in SCALAR_CLASSES}


class Gap:
    """A part of a test that may take its value. What follows is worked out once for each case."""

    __slots__ = ("before", "if_filled", "if_kept", "node", "rest", "start")

    def __init__(self, node: ast.expr | None, start: int, before: str, rest: list[ast.expr]):
        self.node, self.start, self.before, self.rest = node, start, before, rest
        self.if_filled: Gap | None = None
        self.if_kept: Gap | None = None


class Condition:
    def __init__(self, test: ast.expr, lines: list[str]) -> None:
        self._test = test
        # Python counts columns in bytes.
        own = [line.rstrip("\n").encode() + b"\n" for line in lines[test.lineno - 1 : _last(test)]]
        self._source = b"".join(own)
        self._starts = [sum(map(len, own[:count])) for count in range(len(own))]
        self._operands = {
            child
            for node in ast.walk(test)
            if isinstance(node, ast.BinOp | ast.UnaryOp) and not isinstance(node.op, ast.Not)
            for child in ast.iter_child_nodes(node)
        }
        self._parts = {node: _replaceable(node) for node in ast.walk(test)}
        self._spans = {n: self._span(n) for n in self._parts if isinstance(n, ast.expr)}
        self._first = self._gap([test], self._spans[test][0])

    def explain(self, look: Look) -> str:
        """What `look` did not reach, because of a short circuit or a call, stays as written."""
        whole, seen, gap = "", look.seen, self._first
        while node := gap.node:
            value = seen.get(node, UNKNOWN)
            if type(value) is int and 0 <= value < LARGEST:
                whole += f"{gap.before}{value}"
            elif text := _value_text(value, look):
                needs_brackets = text[0] == "-" or (text[0].isdigit() and "/" in text)
                whole += gap.before
                whole += f"({text})" if needs_brackets and node in self._operands else text
            else:
                gap.if_kept = gap.if_kept or self._gap(gap.rest + self._parts[node], gap.start)
                gap = gap.if_kept
                continue
            gap.if_filled = gap.if_filled or self._gap(gap.rest, self._spans[node][1])
            gap = gap.if_filled
        whole += gap.before
        return whole if len(whole) <= LONGEST_TEST else whole[:LONGEST_TEST] + "…"

    def _gap(self, waiting: list[ast.expr], start: int) -> Gap:
        """The next of the parts, which are last first, that can have a value."""
        waiting = waiting.copy()
        while waiting and not isinstance(waiting[-1], VALUED):
            waiting += self._parts[waiting.pop()]
        node = waiting.pop() if waiting else None
        stop = self._spans[node][0] if node else self._spans[self._test][1]
        return Gap(node, start, LINE_BREAK.sub(" ", self._source[start:stop].decode()), waiting)

    def _span(self, node: ast.expr) -> tuple[int, int]:
        first = self._test.lineno
        start = self._starts[node.lineno - first] + node.col_offset
        return start, self._starts[_last(node) - first] + (node.end_col_offset or 0)


def _last(node: ast.expr) -> int:
    return node.end_lineno or node.lineno


def _replaceable(node: ast.AST) -> list[ast.expr]:
    """The parts that take their values where the whole has none, last first."""
    parts: list[ast.expr] = []
    if isinstance(node, ast.Call):
        parts = [*node.args, *(keyword.value for keyword in node.keywords)]
        if isinstance(node.func, ast.Attribute):
            parts.append(node.func.value)
    elif isinstance(node, ast.Subscript):
        parts = [node.slice]
    elif not isinstance(node, ast.Attribute | ast.JoinedStr):
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return sorted(parts, key=lambda part: (part.lineno, part.col_offset), reverse=True)


def _value_text(value: Any, look: Look, depth: int = 0) -> str | None:
    if value is UNKNOWN:
        return None
    if type(value) is int and abs(value) < LARGEST:
        return str(value)
    kind = address(type(value))
    text: str | None = None
    if atom := ATOMS.get(kind):
        text = (atom(value, LONGEST_VALUE) or ("", ""))[1]
    elif kind in CONTAINERS:
        if depth < 2 and type(value) is not range and len(value) <= MOST_ITEMS:
            text = _container_text(value, look, depth)
    elif not depth and (fields := look.attributes.of_own_object(value)):
        # A node is known by its first plain field.
        plain = (field for field in fields if address(type(field)) in SCALARS and field is not None)
        first = [_value_text(field, look) or "…" for field in islice(plain, 1)]
        text = f"{class_name(type(value))}({', '.join(first + ['…'] * (len(fields) > len(first)))})"
    return text if text and len(text) <= LONGEST_VALUE else None


def _container_text(value: Any, look: Look, depth: int) -> str | None:
    kind = address(type(value))
    if kind in MAPPINGS:
        return None if value else "{}"
    items = [text for item in value if (text := _value_text(item, look, depth + 1))]
    if len(items) < len(value):
        return None
    if kind in BRACKETS:
        comma = "," * (type(value) is tuple and len(items) == 1)
        return BRACKETS[kind][0] + ", ".join(items) + comma + BRACKETS[kind][1]
    return "{" + ", ".join(sorted(items)) + "}" if items else "set()"
