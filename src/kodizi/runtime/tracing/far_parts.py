"""Chooses which parts of large values are recorded: those where the program is at work."""

from collections.abc import Mapping

from kodizi.runtime.pictures.indexes import NEIGHBOURS
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Index
from kodizi.runtime.tracing.arrays import as_python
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
        self.has_moved = False
        self._heap = heap
        self._paths = {scope: _paths_of(own) for scope, own in indexes.items()}
        self._pointed: Blocks = set()
        self._large: list[tuple[Entry, Path, list[Path], list[Path]]] = []  # of those paths, now
        self._near_table: tuple[object, Blocks] | None = None  # the last place, and its blocks
        # A pointer that is a field moves with no change of a variable.
        self.has_fields = any(
            "." in name for own in indexes.values() for i in own for name in [i["of"], *i["names"]]
        )

    def let_go(self) -> None:
        self.used, self._pointed, self._large, self._near_table = set(), set(), [], None

    def use(self, sequence: object, entry: Entry, index: int) -> None:
        """Adds the entries that a line is about to use to the last step, so that a change shows."""
        for start in self._heap.blocks_around(index):
            self.used.add((entry, start))
            if start not in entry.far:
                self._show(sequence, entry, start)

    def use_table(self, table: object, row: int | None, column: int | None) -> bool:
        """Whether the place has moved."""
        old = self._heap.corners.get(address(table), (0, 0))
        new = (old[0] if row is None else row, old[1] if column is None else column)
        self._heap.corners[address(table)] = new
        return new != old

    def follow_pointers(self, scope: str, look: Look, has_turned: bool) -> None:
        """`has_turned` says that the innermost frame is another than at the last step."""
        heap = self._heap
        # A path may lead through parts that are not recorded, where no change is noticed.
        if is_anew := has_turned or heap.is_rearranged or self.has_fields:
            self._large, heap.is_rearranged = self._large_in(scope, look), False
            self._near_table = None
        if not self._large:
            self._pointed = set() if is_anew else self._pointed
            return
        pointed: Blocks = set()
        for entry, sequence, row_names, column_names in self._large:
            rows = _places(row_names, look)
            if column_names or entry.table:
                pointed |= self._in_table(entry, sequence, rows, _places(column_names, look), look)
                continue
            for row in rows:
                for start in heap.blocks_around(row):
                    pointed.add((entry, start))
                    if start not in entry.far:
                        self._show(look.path(sequence), entry, start)
        if is_anew or pointed != self._pointed:
            self._pointed, self.has_moved = pointed, True

    def move(self) -> None:
        """Ends a step: drops the blocks that the work has left."""
        if not self.has_moved and self.used <= self._pointed:
            self.used.clear()
            return
        heap, wanted = self._heap, self._pointed | self.used
        self.has_moved = bool(self._pointed) and len(wanted) > len(self._pointed)
        self.used = set()
        if left := heap.watched - wanted:
            for entry, start in sorted(left, key=_order) if len(left) > 1 else left:
                if start not in entry.tail:
                    heap.drop_block(entry, start)
        heap.watched = wanted

    def _large_in(self, scope: str, look: Look) -> list[tuple[Entry, Path, list[Path], list[Path]]]:
        large = []
        for sequence, row_names, column_names in self._paths.get(scope, ()):
            entry = self._heap.links.reached.get(address(look.path(sequence)))
            if entry and (entry.shape.part or entry.table):
                has_rows = entry.cls is list or entry.cls is tuple or entry.table
                columns = column_names if has_rows else []
                if entry.size > self._heap.first_far or columns or entry.table:
                    large.append((entry, sequence, row_names, columns))
        return large

    def _in_table(
        self, entry: Entry, sequence: Path, rows: list[int], columns: list[int], look: Look
    ) -> Blocks:
        heap = self._heap
        if entry.table:
            array = look.path(sequence)
            if self.use_table(array, next(iter(rows), None), next(iter(columns), None)):
                heap.look_into(array, entry)
            return set()
        place = entry, rows, [*map(heap.blocks_around, columns)]
        if self._near_table and self._near_table[0] == place:
            return self._near_table[1]
        table, blocks = look.path(sequence), Blocks()
        if columns:
            near = {max(row, NEAR_ROWS) + shift for row in rows or [0] for shift in SHIFTS}
            rows = sorted([row for row in near if row < len(table)])
        for row in rows:
            for start in heap.blocks_around(row):
                blocks.add((entry, start))
                if start not in entry.far:
                    self._show(table, entry, start)
        starts = [start for around in place[2] for start in around]
        for row in rows if starts else ():
            if inner := heap.links.reached.get(address(table[row])):
                for start in starts:
                    blocks.add((inner, start))
                    if start not in inner.far:
                        self._show(table[row], inner, start)
        self._near_table = place, blocks
        return blocks

    def _show(self, value: object, entry: Entry, start: int) -> None:
        if start < entry.size and entry.shape.part and not entry.table:
            heap = self._heap
            heap.watched.add((entry, start))
            heap.look_at_block(value, entry, start)
            if heap.waiting:
                heap.finish()


def _order(block: tuple[Entry, int]) -> tuple[int, int]:
    """A set's own order goes by addresses, and a build must repeat."""
    return block[0].number, block[1]


def _places(paths: list[Path], look: Look) -> list[int]:
    places = []
    for path in paths:
        at = look.variables.get(path[0]) if len(path) == 1 else None
        if at is None:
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
