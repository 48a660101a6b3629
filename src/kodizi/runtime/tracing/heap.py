"""Numbers the objects that a program can reach, and reports what changed at each step.

No container or instance is held between steps, so the program's finalizers run when they would
without us. An object keeps its number for as long as every step reaches it.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Far, HeapObject, Limits, Table, Value
from kodizi.runtime.tracing import arrays
from kodizi.runtime.tracing.far_parts import BLOCK, Focus, blocks_around
from kodizi.runtime.tracing.inspectors import Shape, shape_of

use_pristine_builtins(globals())

MOST_OBJECTS = 200  # drawn in one step
LOOK_AGAIN = object()
LIBRARY_VISITS = 10  # a look into numpy or pandas takes as long as this many others
PLAIN = frozenset(map(id, (int, float, bool, str)))


class Row:
    """Values as last seen. Those that are still the same immutable object are not looked at."""

    __slots__ = ("encoded", "kept")

    def __init__(self) -> None:
        self.kept: list[object] = []
        self.encoded: list[Any] = []

    @property
    def is_fixed(self) -> bool:
        return all(is_not(value, LOOK_AGAIN) for value in self.kept)


class Entry:
    __slots__ = ("cls", "far", "has_grown", "number", "row", "shape", "size", "table")

    def __init__(self, number: int, cls: type, shape: Shape) -> None:
        self.number, self.cls, self.shape = number, cls, shape
        self.row = Row()
        self.size = -1
        self.far: dict[int, Row] = {}  # blocks past the first entries, by where each starts
        self.has_grown = False  # so the work is at its end
        self.table: Table | None = None


class Heap:
    def __init__(self, limits: Limits, first_number: int = 1) -> None:
        self.visited = 0  # objects looked at so far
        self.stored = 0  # values reported so far
        self.has_large = False  # some object has more entries than are recorded
        self.far: list[Far] = []  # what the last step changed past the first entries
        self.entries: list[tuple[int, int, Value]] = []  # and among them, where little changed
        self.has_library = False
        self.is_still = False  # the running statement names no object, and so can change none
        self._focus = Focus()
        self._most_items, self._most_text = limits["items"], limits["text"]
        self._numbers = count(first_number)
        self._shapes: dict[int, tuple[type, Shape]] = {}  # holds the class, so its id stays its own
        self._previous: dict[int, Entry] = {}
        self._reached: dict[int, Entry] = {}
        self.waiting: list[tuple[Any, Entry]] = []

    def refresh(self, row: Row, values: list[Any]) -> list[int]:
        """Brings `row` up to date, and returns the positions whose value is new."""
        kept, encoded = row.kept, row.encoded
        if growth := len(values) - len(kept):
            kept[len(values) :] = [LOOK_AGAIN] * growth
            encoded[len(values) :] = [None] * growth
        changed = []
        for position in compress(count(), map(is_not, values, kept)):
            value = values[position]
            shape = (self._shapes.get(id(type(value))) or self._learn(type(value)))[1]
            kept[position] = value if shape.keep else LOOK_AGAIN
            now = (shape.atom and shape.atom(value, self._most_text)) or self._reach(value, shape)
            if now != encoded[position]:
                encoded[position] = now
                changed.append(position)
        return changed

    def encode(self, value: object) -> Value:
        row = Row()
        self.refresh(row, [value])
        encoded: Value = row.encoded[0]
        return encoded

    def let_go(self) -> None:
        """Of the program's classes, when recording has ended."""
        self._shapes, self._previous, self._reached, self.waiting = {}, {}, {}, []

    def number_of(self, value: object) -> int | None:
        """As of the last step."""
        entry = self._previous.get(id(value))
        return entry.number if entry and entry.cls is type(value) else None

    def watch(self, sequence: object, index: int) -> None:
        """Has the coming step record the entries around `index`, however far in they are."""
        if self.has_large:
            self._focus.add(id(sequence), index)

    def look_ahead(self, sequence: object, index: int) -> None:
        """Adds an entry that is about to be set to the last step, so that its change shows."""
        entry = self._previous.get(id(sequence)) if index >= self._most_items else None
        if entry and entry.cls is type(sequence) and not entry.table:
            self._look_at_block(sequence, entry, index // BLOCK * BLOCK)

    def watch_table(self, table: object, row: int | None, column: int | None) -> None:
        old_row, old_column = self._focus.corners.get(id(table), (0, 0))
        place = (old_row if row is None else row, old_column if column is None else column)
        self._focus.corners[id(table)] = place

    def finish_step(self) -> list[tuple[int, HeapObject | None]]:
        """Follows everything reached since the last call."""
        changes: list[tuple[int, HeapObject | None]] = []
        self.far, self.entries = [], []
        self._focus.begin_step()
        watched = self._focus.blocks
        for value, entry in self.waiting:  # grows as we go
            # Most rows of a table are as they were, which this finds with no call and no copy.
            is_same_length = entry.cls is list and len(value) == entry.size
            is_same = is_same_length and not any(map(is_not, value, entry.row.kept))
            if not is_same and self._look_into(value, entry):
                changes.append((entry.number, self._describe(value, entry)))
            if entry.far or entry.has_grown or (watched and id(value) in watched):
                self._look_far(value, entry)
        self.visited += len(self.waiting)
        self.is_still = False
        self.waiting.clear()
        for address, entry in self._previous.items():
            if self._reached.get(address) is not entry:
                changes.append((entry.number, None))
        self._previous, self._reached = self._reached, {}
        return changes

    def _look_into(self, value: Any, entry: Entry) -> bool:
        """Whether it has to be described anew."""
        table, is_library = None, entry.shape.is_library
        is_settled = self.is_still and entry.size >= 0 and id(value) not in self._focus.corners
        if is_library and is_settled and entry.row.is_fixed:
            return False
        if is_library and value.ndim == 2:
            items, table = arrays.table_of(value, *self._focus.corners.get(id(value), (0, 0)))
            size = len(items)
            self.has_large |= size < value.size
        else:
            items, size = entry.shape.contents(value, self._most_items)
        is_resized = size != entry.size or table != entry.table
        if is_resized:
            if size > self._most_items and entry.shape.part and not table:
                self.has_large, entry.has_grown = True, entry.size >= 0
            entry.size, entry.table = size, table
        if is_library:
            self.visited += LIBRARY_VISITS
            self.has_library = True
            if not is_resized and _are_equal_atoms(items, entry.row.kept):
                return False
        changed = self.refresh(entry.row, items)
        if is_resized or entry.shape.kind != "list" or 2 * len(changed) > len(items):
            return bool(changed) or is_resized
        self.entries += [(entry.number, at, entry.row.encoded[at]) for at in changed]
        self.stored += len(changed)
        return False

    def _look_far(self, value: object, entry: Entry) -> None:
        if entry.table:
            return
        wanted = self._focus.blocks.get(id(value), set())
        if entry.has_grown:
            wanted = wanted | blocks_around(entry.size - 2)
        for start in [start for start in entry.far if start not in wanted or start >= entry.size]:
            del entry.far[start]
            self.far.append((entry.number, start, None))
        for start in sorted(wanted):
            if self._most_items - BLOCK < start < entry.size:
                self._look_at_block(value, entry, start)

    def _look_at_block(self, value: object, entry: Entry, start: int) -> None:
        if part := entry.shape.part:
            row = entry.far.get(start) or entry.far.setdefault(start, Row())
            items, length = part(value, start, start + BLOCK), len(row.kept)
            if len(items) == length and not any(map(is_not, items, row.kept)):
                return
            if self.refresh(row, items) or length != len(items):
                texts = [item if type(item) is int else item[1] for item in row.encoded]
                self.stored += len(texts)
                self.far.append((entry.number, start, texts))

    def _learn(self, cls: type) -> tuple[type, Shape]:
        return self._shapes.setdefault(id(cls), (cls, shape_of(cls)))

    def _reach(self, value: object, shape: Shape) -> Value:
        entry = self._reached.get(id(value))
        if entry is None:
            if len(self._reached) >= MOST_OBJECTS:
                return "opaque", shape.label(value)
            entry = self._previous.get(id(value))
            if entry is None or entry.cls is not type(value):
                entry = Entry(next(self._numbers), type(value), shape)
            self._reached[id(value)] = entry
            self.waiting.append((value, entry))
        return entry.number

    def _describe(self, value: object, entry: Entry) -> HeapObject:
        items = entry.row.encoded.copy()
        self.stored += len(items)
        kind = entry.shape.kind
        if kind == "object":
            items[::2] = [
                ("name", k[1].strip("'") if type(k) is tuple else "?") for k in items[::2]
            ]
        described: HeapObject = {"kind": kind, "type": entry.shape.label(value), "items": items}
        if entry.table:
            described["table"] = entry.table
        elif entry.size > self._most_items:
            described["more"] = entry.size - self._most_items
        return described


def _are_equal_atoms(items: list[Any], kept: list[object]) -> bool:
    """An array makes new numbers at every look, so they are compared by value."""
    kinds = list(map(id, map(type, items)))
    return PLAIN.issuperset(kinds) and kinds == list(map(id, map(type, kept))) and items == kept
