"""A short way for the commonest accesses, such as `a[i + 1]` and `table[i - 1][j]`.

It names the cell in one go. Whatever is not a sequence with a plain index takes the long way.
"""

import ast
from typing import Any

from kodizi.runtime.pictures.plan import Uses
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.tracing.arrays import as_python
from kodizi.runtime.tracing.far_parts import Focus
from kodizi.runtime.tracing.heap import MARGIN, Heap
from kodizi.runtime.tracing.inspectors import address
from kodizi.runtime.tracing.peeking import UNKNOWN, Look, Peek

use_pristine_builtins(globals())

Shifted = tuple[ast.Name, int]  # a name, and what is added to it


class CellReads:
    def __init__(self, heap: Heap, focus: Focus, uses: Uses) -> None:
        self._reached, self._first_far = heap.links.reached, heap.first_far - MARGIN
        self._use, self._uses = focus.use, uses

    def shorten(self, node: ast.Subscript, long_way: Peek, index: Peek) -> Peek:
        owner, last = node.value, _shifted(node.slice)
        if isinstance(owner, ast.Name) and _is_arithmetic(node.slice):
            return self._in_row(node, owner.id, last, long_way, index)
        if last and isinstance(owner, ast.Subscript) and isinstance(owner.value, ast.Name):
            name, first = owner.value.id, _shifted(owner.slice)
            return self._in_table(node, name, first, last, long_way) if first else long_way
        return long_way

    def _in_row(
        self, node: ast.Subscript, name: str, shifted: Shifted | None, long_way: Peek, index: Peek
    ) -> Peek:
        reached, first_far, use = self._reached, self._first_far, self._use
        pointer, shift = shifted or (None, 0)
        pointer_name, indexed = pointer.id if pointer else "", self._uses.objects
        is_read = isinstance(node.ctx, ast.Load)
        longest = 0  # of the strings that the long way has made known here

        def peek(look: Look) -> Any:
            nonlocal longest
            sequence = look.variables.get(name, UNKNOWN)
            if sequence is UNKNOWN:
                sequence = look.globals.get(name)
            key = look.variables.get(pointer_name) if pointer else index(look)
            if type(key) is not int or look.after_call:
                return long_way(look)
            if pointer:
                look.seen[pointer] = key
                key += shift
            if type(sequence) is list or type(sequence) is tuple:
                entry = reached.get(address(sequence))
                if entry is None or not 0 <= key < len(sequence):
                    return long_way(look)
                indexed.add(entry.number)
                if key >= first_far:
                    use(sequence, entry, key)
                if not is_read:
                    return UNKNOWN
                look.cells.append((entry.number, key))
            elif type(sequence) is str and is_read and 0 <= key < len(sequence) > 1:
                if len(sequence) > longest:
                    longest = len(sequence)
                    return long_way(look)
                look.cells.append((name, key))
            else:
                return long_way(look)
            value = sequence[key]
            if type(value) is not int and type(value) is not str:
                value = as_python(value)
            look.seen[node] = value
            return value

        return peek

    def _in_table(
        self, node: ast.Subscript, name: str, first: Shifted, last: Shifted, long_way: Peek
    ) -> Peek:
        reached, first_far, use, uses = self._reached, self._first_far, self._use, self._uses
        (row_pointer, down), (column_pointer, right) = first, last
        row_name, column_name = row_pointer.id, column_pointer.id
        row_node, is_read = node.value, isinstance(node.ctx, ast.Load)
        indexed, twice = uses.objects, uses.twice

        def peek(look: Look) -> Any:
            variables = look.variables
            table = variables.get(name, UNKNOWN)
            i, j = variables.get(row_name, UNKNOWN), variables.get(column_name, UNKNOWN)
            if table is UNKNOWN:
                table = look.globals.get(name)
            if type(table) is not list or type(i) is not int or type(j) is not int:
                return long_way(look)
            if look.after_call or not 0 <= (y := i + down) < len(table):
                return long_way(look)
            row, x = table[y], j + right
            outer, inner = reached.get(address(table)), reached.get(address(row))
            if not (outer and inner and type(row) is list and 0 <= x < len(row)):
                return long_way(look)
            if outer.number not in twice or inner.number not in indexed:
                twice.add(outer.number)
                indexed.update((outer.number, inner.number))
            if y >= first_far:
                use(table, outer, y)
            if x >= first_far:
                use(row, inner, x)
            seen = look.seen
            seen[row_node] = row
            if not is_read:
                return UNKNOWN
            look.cells.append((outer.number, y, x))
            value = row[x]
            if type(value) is not int:
                value = as_python(value)
            seen[node], seen[row_pointer], seen[column_pointer] = value, i, j
            return value

        return peek


def _is_arithmetic(node: ast.expr) -> bool:
    """So that it reads no entry itself, and may be looked at twice."""
    if isinstance(node, ast.BinOp):
        return _is_arithmetic(node.left) and _is_arithmetic(node.right)
    return isinstance(node, ast.Name | ast.Constant)


def _shifted(node: ast.expr) -> Shifted | None:
    if isinstance(node, ast.Name):
        return node, 0
    match node:
        case ast.BinOp(ast.Name() as name, ast.Add() | ast.Sub() as sign, ast.Constant(int(by))):
            return name, by if isinstance(sign, ast.Add) else -by
    return None
