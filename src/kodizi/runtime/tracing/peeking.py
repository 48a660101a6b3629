"""Finds the value of an expression where that takes none of the program's code.

An expression is compiled once into a function of a `Look`. It gives UNKNOWN for whatever would
have to run something: a call, a property, an operator of the program's own class.
"""

import ast
import operator
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import repeat
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Read
from kodizi.runtime.tracing.arrays import as_python, element_of, is_array
from kodizi.runtime.tracing.inspectors import AttributeReader, address

use_pristine_builtins(globals())

UNKNOWN: Any = object()
MOST_KEYS = 500  # looked through to be sure that comparing with them runs nothing
MOST_IN_SLICE = 32
LARGEST_NUMBER = 1 << 512
# By address, because hashing or comparing a class can run its metaclass.
NUMBERS = frozenset(map(address, (int, float, bool, Fraction)))
SCALAR_CLASSES = (int, float, bool, Fraction, str, bytes, type(None))
SCALARS = frozenset(map(address, SCALAR_CLASSES))
SEQUENCES = frozenset(map(address, (list, tuple, str, deque)))
MAPPINGS = frozenset(map(address, (dict, defaultdict, Counter, OrderedDict)))
KEYED = MAPPINGS | frozenset(map(address, (set, frozenset)))
CONTAINERS = SEQUENCES | KEYED | {address(range)}
# A call of one of these changes nothing that the rest of its line reads.
HARMLESS = {"abs", "bool", "chr", "float", "int", "isinstance", "ord", "print", "range", "round"}
HARMLESS |= {"enumerate", "len", "max", "min", "sorted", "str", "sum", "type"}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Pow: lambda base, power: base**power if abs(power) <= 64 else UNKNOWN,
    ast.LShift: lambda number, bits: number << bits if bits <= 64 else UNKNOWN,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}

Access = tuple[ast.expr, Any, Any]  # the container's expression, the container, and the key


class Look:
    """One evaluation: the names that it may use, and what it met."""

    __slots__ = (
        *("after_call", "attributes", "cells", "globals", "reads", "seen", "variables", "writes"),
    )

    def __init__(self, attributes: AttributeReader) -> None:
        self.attributes = attributes
        self.variables: Mapping[str, Any] = {}
        self.globals: dict[str, Any] = {}
        self.after_call = False  # so any object may have changed by the time that it is read
        self.reads: list[Access] = []
        self.writes: list[Access] = []
        self.cells: list[Read] = []  # reads that have been given their place already
        self.seen: dict[ast.expr, Any] = {}  # the value of each name, item and attribute

    def into(self, variables: Mapping[str, Any], globals_: dict[str, Any]) -> "Look":
        look = Look(self.attributes)
        look.variables, look.globals = variables, globals_
        return look

    def forget(self) -> None:
        """Lets go of what it met."""
        self.after_call, self.reads, self.writes, self.seen = False, [], [], {}

    def name(self, name: str) -> Any:
        value = self.variables.get(name, UNKNOWN)
        return self.globals.get(name, UNKNOWN) if value is UNKNOWN else value

    def path(self, path: tuple[str, ...]) -> Any:
        """The value of `self.items`, given as its names."""
        value = self.variables.get(path[0], UNKNOWN)
        if value is UNKNOWN:
            value = self.globals.get(path[0], UNKNOWN)
        for name in path[1:]:
            value = self.attributes.get(value, name, UNKNOWN)
        return value


Peek = Callable[[Look], Any]
Shorten = Callable[[ast.Subscript, Peek, Peek], Peek]  # given an access, its peek and its index's


def is_plain(value: Any) -> bool:
    """Whether comparing and hashing it run only Python's own code."""
    cls = type(value)
    if cls is int or cls is str or cls is range or (kind := address(cls)) in SCALARS:
        return True
    if kind not in CONTAINERS or kind in MAPPINGS or len(value) > MOST_KEYS:
        return False
    return _are_plain(value)


def _are_plain(values: Any) -> bool:
    if SCALARS.issuperset(map(address, map(type, values))):
        return True
    return all(
        SCALARS.issuperset(map(address, map(type, value if type(value) is tuple else (value,))))
        for value in values
    )


def _has_plain_keys(keyed: Any) -> bool:
    keys = dict.keys(keyed) if address(type(keyed)) in MAPPINGS else keyed
    return len(keys) <= MOST_KEYS and _are_plain(keys)


def _is_small_number(value: Any) -> bool:
    return address(type(value)) in NUMBERS and -LARGEST_NUMBER < value < LARGEST_NUMBER


def _apply(operation: Callable[..., Any] | None, *operands: Any) -> Any:
    try:
        return operation(*operands) if operation else UNKNOWN
    except (ArithmeticError, TypeError, ValueError, LookupError):  # the program will raise it
        return UNKNOWN


def truth_of(value: Any, look: Look) -> bool | None:
    if type(value) is bool:
        return value
    if value is UNKNOWN:
        return None
    if address(type(value)) in SCALARS or address(type(value)) in CONTAINERS:
        return bool(value)
    return True if look.attributes.is_always_true(value) else None


def _compare(kind: type, left: Any, right: Any, can_look_up: Callable[[Any], bool]) -> Any:
    if left is UNKNOWN or right is UNKNOWN:
        return UNKNOWN
    if kind is ast.Is or kind is ast.IsNot:
        return (left is right) == (kind is ast.Is)
    if not is_plain(left):
        return UNKNOWN
    if kind is ast.In or kind is ast.NotIn:
        is_safe = can_look_up(right) if address(type(right)) in KEYED else is_plain(right)
        is_slow = type(right) is range and type(left) is not int
        found = _apply(operator.contains, right, left) if is_safe and not is_slow else UNKNOWN
        return found if found is UNKNOWN else found == (kind is ast.In)
    return _apply(OPERATORS[kind], left, right) if is_plain(right) else UNKNOWN


def _item(container: Any, key: Any, can_look_up: Callable[[Any], bool]) -> Any:
    if address(type(container)) in SEQUENCES:
        return _apply(operator.getitem, container, key) if type(key) is int else UNKNOWN
    if address(type(container)) in MAPPINGS:
        is_safe = is_plain(key) and can_look_up(container)
        return _apply(dict.get, container, key, UNKNOWN) if is_safe else UNKNOWN
    return element_of(container, key, UNKNOWN) if is_array(container) else UNKNOWN


class Compiler:
    """`unsteady` names can be rebound while a line runs: by a call, or by `:=`."""

    def __init__(self, tree: ast.Module, is_equality_built_in: bool) -> None:
        self._shorten: Shorten = lambda node, peek, index: peek
        self._can_look_up = (lambda keyed: True) if is_equality_built_in else _has_plain_keys
        self.unsteady: set[str] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Global | ast.Nonlocal):
                self.unsteady.update(node.names)
            elif isinstance(node, ast.NamedExpr):
                self.unsteady.add(node.target.id)

    def shortened_by(self, shorten: Shorten) -> "Compiler":
        """`shorten` may put a quicker way in the place of an access."""
        other = object.__new__(Compiler)
        vars(other).update(vars(self), _shorten=shorten)
        return other

    def compile(self, node: ast.AST | None) -> Peek:
        if node is None:
            return lambda look: None
        method: Callable[[Any], Peek] = getattr(self, f"_{type(node).__name__.lower()}", self._any)
        return method(node)

    def compile_parts(self, node: ast.AST, with_names: bool) -> list[Peek]:
        """For an expression whose value is not wanted, but only what it meets."""
        is_pair = isinstance(node, ast.Compare) and len(node.ops) == 1
        if is_pair or isinstance(node, ast.BinOp | ast.UnaryOp | ast.Tuple | ast.List):
            parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
            return [peek for part in parts for peek in self.compile_parts(part, with_names)]
        is_idle = isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and not with_names)
        return [] if is_idle else [self.compile(node)]

    def _any(self, node: ast.AST) -> Peek:
        """Has no value for us, but its parts may read something."""
        if isinstance(node, ast.Lambda):
            return lambda look: UNKNOWN
        is_opaque = hasattr(node, "generators") or isinstance(
            node, ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom
        )
        children = [] if hasattr(node, "generators") else ast.iter_child_nodes(node)
        parts = [self.compile(part) for part in children if isinstance(part, ast.expr)]

        def peek(look: Look) -> Any:
            for part in parts:
                part(look)
            look.after_call |= is_opaque
            return UNKNOWN

        return peek

    def _constant(self, node: ast.Constant) -> Peek:
        value = node.value
        return lambda look: value

    def _name(self, node: ast.Name) -> Peek:
        name, is_unsteady = node.id, node.id in self.unsteady
        if not isinstance(node.ctx, ast.Load):
            return lambda look: UNKNOWN

        def peek(look: Look) -> Any:
            value = look.variables.get(name, UNKNOWN)
            if type(value) is not int and type(value) is not list:
                value = as_python(look.name(name) if value is UNKNOWN else value)
            if not look.after_call:
                look.seen[node] = value
            elif is_unsteady:
                return UNKNOWN
            elif address(type(value)) in SCALARS:
                look.seen[node] = value
            return value

        return peek

    def _tuple(self, node: ast.Tuple) -> Peek:
        parts = [self.compile(part) for part in node.elts]

        def peek(look: Look) -> Any:
            values = tuple([part(look) for part in parts])
            return UNKNOWN if any(map(operator.is_, values, repeat(UNKNOWN))) else values

        return peek

    def _attribute(self, node: ast.Attribute) -> Peek:
        base, name, is_read = self.compile(node.value), node.attr, isinstance(node.ctx, ast.Load)

        def peek(look: Look) -> Any:
            owner = base(look)
            if owner is UNKNOWN or not is_read:
                return UNKNOWN
            if name in ("iloc", "iat") and is_array(owner):
                return owner
            look.reads.append((node.value, owner, name))
            if look.after_call:
                return UNKNOWN
            value = look.seen[node] = as_python(look.attributes.get(owner, name, UNKNOWN))
            look.after_call = value is UNKNOWN and not is_array(owner)  # a property is a call
            return value

        return peek

    def _slice(self, node: ast.Slice) -> Peek:
        parts = [self.compile(part) for part in (node.lower, node.upper, node.step)]

        def peek(look: Look) -> Any:
            bounds = [part(look) for part in parts]
            is_known = all(bound is None or type(bound) is int for bound in bounds)
            return slice(*bounds) if is_known and bounds[2] != 0 else UNKNOWN

        return peek

    def _subscript(self, node: ast.Subscript) -> Peek:
        return self._shorten(node, self._access(node), self.compile(node.slice))

    def _access(self, node: ast.Subscript) -> Peek:
        # A row's own access must be seen, to make one cell of the two.
        owner = node.value
        base = self._access(owner) if isinstance(owner, ast.Subscript) else self.compile(owner)
        index = self.compile(node.slice)
        is_read = isinstance(node.ctx, ast.Load)

        def write(look: Look) -> Any:
            container, key = base(look), index(look)
            if container is not UNKNOWN and key is not UNKNOWN:
                look.writes.append((owner, container, key))
            return UNKNOWN

        def read(look: Look) -> Any:
            container, key = base(look), index(look)
            if container is UNKNOWN or key is UNKNOWN:
                return UNKNOWN
            look.reads.append((owner, container, key))
            if look.after_call:
                return UNKNOWN
            cls = type(container)
            if (cls is list or cls is str) and type(key) is int and 0 <= key < len(container):
                value = container[key]  # as most are
            else:
                value = _item(container, key, self._can_look_up)
                # The `__getitem__` of another class is a call.
                look.after_call = address(cls) not in CONTAINERS and not is_array(container)
            if type(value) is not int and type(value) is not list:
                value = as_python(value)
            look.seen[node] = value
            return value

        return read if is_read else write

    def _call(self, node: ast.Call) -> Peek:
        function = node.func
        name = function.id if isinstance(function, ast.Name) else ""
        receiver = function.value if isinstance(function, ast.Attribute) else None
        is_get = isinstance(function, ast.Attribute) and function.attr == "get"
        owner_of = self.compile(receiver) if receiver else None
        parts = [self.compile(part) for part in [*node.args, *(k.value for k in node.keywords)]]

        def peek(look: Look) -> Any:
            owner = owner_of(look) if owner_of else None
            values = [parts[0](look)] if len(parts) == 1 else [part(look) for part in parts]
            if name in HARMLESS and name not in look.variables and name not in look.globals:
                is_length = name == "len" and len(values) == 1 and not look.after_call
                if is_length and address(type(values[0])) in CONTAINERS:
                    look.seen[node] = length = _apply(len, values[0])
                    return length
                look.after_call |= not all(map(is_plain, values)) and name != "isinstance"
            elif receiver and is_get and values and address(type(owner)) in MAPPINGS:
                look.reads.append((receiver, owner, values[0]))
            else:
                look.after_call |= type(owner) is not str
            return UNKNOWN

        return peek

    def _unaryop(self, node: ast.UnaryOp) -> Peek:
        operand, operation = self.compile(node.operand), OPERATORS.get(type(node.op))

        def peek(look: Look) -> Any:
            value = operand(look)
            if operation:
                return _apply(operation, value) if _is_small_number(value) else UNKNOWN
            truth = truth_of(value, look)
            return UNKNOWN if truth is None else not truth

        return peek

    def _binop(self, node: ast.BinOp) -> Peek:
        left, right = self.compile(node.left), self.compile(node.right)
        operation = OPERATORS.get(type(node.op))
        constant = node.right.value if isinstance(node.right, ast.Constant) else None
        # Among integers these neither fail nor take long.
        is_small = type(constant) is int and 0 < constant < LARGEST_NUMBER
        is_safe = isinstance(node.op, ast.Add | ast.Sub) or (
            is_small and isinstance(node.op, ast.Mult | ast.FloorDiv | ast.Mod)
        )
        quick = operation if is_safe else None

        def peek(look: Look) -> Any:
            one, other = left(look), constant or right(look)
            if quick and type(one) is int and type(other) is int:
                return quick(one, other)
            if _is_small_number(one) and _is_small_number(other):
                return _apply(operation, one, other)
            return UNKNOWN

        return peek

    def _boolop(self, node: ast.BoolOp) -> Peek:
        *firsts, last = [self.compile(part) for part in node.values]
        goes_on = isinstance(node.op, ast.And)

        def peek(look: Look) -> Any:
            for part in firsts:
                value = part(look)
                truth = truth_of(value, look)
                if truth is None:  # the rest may or may not run
                    look.after_call = True
                    return UNKNOWN
                if truth is not goes_on:
                    return value
            return last(look)

        return peek

    def _compare(self, node: ast.Compare) -> Peek:
        first = self.compile(node.left)
        pairs = zip(node.ops, node.comparators, strict=True)
        rest = [(type(op), OPERATORS.get(type(op)), self.compile(part)) for op, part in pairs]

        def peek(look: Look) -> Any:
            left, result = first(look), True
            for kind, operation, part in rest:
                if result is not True:
                    break
                right = part(look)
                if operation and type(left) is int and type(right) is int:
                    result = operation(left, right)
                elif look.after_call and not {address(type(v)) for v in (left, right)} <= SCALARS:
                    result = UNKNOWN
                else:
                    result = _compare(kind, left, right, self._can_look_up)
                left = right
            return result

        return peek

    def _ifexp(self, node: ast.IfExp) -> Peek:
        test, body, otherwise = map(self.compile, (node.test, node.body, node.orelse))

        def peek(look: Look) -> Any:
            truth = truth_of(test(look), look)
            if truth is None:
                look.after_call = True
                return UNKNOWN
            return body(look) if truth else otherwise(look)

        return peek
