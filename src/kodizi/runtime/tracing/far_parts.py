"""Chooses which parts of large values are recorded: those where the program is at work."""

from collections.abc import Mapping
from typing import Any

from kodizi.runtime.pictures.indexes import NEIGHBOURS
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Index
from kodizi.runtime.tracing.arrays import as_python, is_array
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.inspectors import address
from kodizi.runtime.tracing.links import Entry
from kodizi.runtime.tracing.peeking import Look

use_pristine_builtins(globals())

NEAR_ROWS = 2  # of a large table, those that are recorded on each side of a pointer's
SHIFTS = range(-NEAR_ROWS, NEAR_ROWS + 1)
Path = tuple[str, ...]
Blocks = set[tuple[Entry, int]]


class Focus:
    """The places that the last line used and that variables point to. They hold until others."""

    def __init__(self, heap: Heap, indexes: Mapping[str, list[Index]]) -> None:
        self.used: Blocks = set()  # by the running line
        self._heap = heap
        self._paths = {scope: _paths_of(own) for scope, own in indexes.items()}
        self._pointed: Blocks | None = None
        self._pointers: list[object] = []  # as far as they decided `_pointed`

    def let_go(self) -> None:
        self.used, self._pointed = set(), None

    def use(self, sequence: object, index: int) -> None:
        """Adds the entries that a line is about to use to the last step, so that a change shows."""
        if starts := self._heap.blocks_around(index):
            self._show(sequence, starts, self.used)

    def use_table(self, table: object, row: int | None, column: int | None) -> bool:
        """Whether the place has moved."""
        old = self._heap.corners.get(address(table), (0, 0))
        new = (old[0] if row is None else row, old[1] if column is None else column)
        self._heap.corners[address(table)] = new
        return new != old

    def follow_pointers(self, scope: str, look: Look) -> None:
        heap = self._heap
        found, pointers = [], list[object]()
        for sequence, row_names, column_names in self._paths.get(scope, ()):
            value = look.path(sequence)
            entry = heap.links.reached.get(address(value))
            if entry is None or not (entry.shape.part or entry.table):
                continue
            rows = _places(row_names, look)
            columns = _places(column_names, look) if column_names else []
            if entry.table and is_array(value):
                if self.use_table(value, next(iter(rows), None), next(iter(columns), None)):
                    heap.look_into(value, entry)
                continue
            if columns and (entry.cls is list or entry.cls is tuple):
                across = [*map(heap.blocks_around, columns)]
                pointers += entry, rows, across
            else:
                across = []
                pointers += entry, [*map(heap.blocks_around, rows)]
            found.append((value, rows, across))
        if pointers != self._pointers or heap.is_rearranged:
            self._pointers, self._pointed = pointers, set() if found else None
            for value, rows, across in found:
                self._point(value, rows, across)
            heap.is_rearranged = False

    def move(self) -> None:
        """Ends a step: drops the blocks that the work has left."""
        heap, wanted = self._heap, self._pointed
        if self.used:
            wanted, self.used = self.used.union(wanted or ()), set()
        if wanted is not None and wanted != heap.watched:
            for entry, start in sorted(heap.watched - wanted, key=_order):
                if start not in entry.tail:
                    heap.drop_block(entry, start)
            heap.watched = wanted.copy()

    def _point(self, value: Any, rows: list[int], across: list[tuple[int, ...]]) -> None:
        assert self._pointed is not None
        if across:
            near = {max(row, NEAR_ROWS) + shift for row in rows or [0] for shift in SHIFTS}
            rows = sorted(row for row in near if row < len(value))
        for row in rows:
            if starts := self._heap.blocks_around(row):
                self._show(value, starts, self._pointed)
        for starts in filter(None, across):
            for row in rows:
                self._show(value[row], starts, self._pointed)

    def _show(self, sequence: object, starts: tuple[int, ...], blocks: Blocks) -> None:
        heap = self._heap
        entry = heap.links.reached.get(address(sequence))
        if entry is None or entry.table or not entry.shape.part:
            return
        for start in starts:
            if start < entry.size:
                block = entry, start
                blocks.add(block)
                heap.watched.add(block)
                if start not in entry.far:
                    heap.look_at_block(sequence, entry, start)
        if heap.waiting:
            heap.finish()


def _order(block: tuple[Entry, int]) -> tuple[int, int]:
    """A set's own order goes by addresses, and a build must repeat."""
    return block[0].number, block[1]


def _places(paths: list[Path], look: Look) -> list[int]:
    places = []
    for path in paths:
        at = look.path(path)
        if type(at) is int or type(at := as_python(at)) is int:
            places.append(at)
    return places


def _paths_of(indexes: list[Index]) -> list[tuple[Path, list[Path], list[Path]]]:
    """Each sequence, with the pointers to its rows and to its columns."""
    paths: dict[Path, tuple[list[Path], list[Path]]] = {}
    for index in indexes:
        if index["axis"] != NEIGHBOURS and index["names"]:
            axes = paths.setdefault(tuple(index["of"].split(".")), ([], []))
            axes[index["axis"]].extend(tuple(name.split(".")) for name in index["names"])
    return [(sequence, *axes) for sequence, axes in paths.items()]
