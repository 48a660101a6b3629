"""Numbers the objects that a program can reach, and reports what changed at each step.

No container or instance is held between steps, so the program's finalizers run when they would
without us. An object keeps its number for as long as every step reaches it.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import HeapObject, Limits, Value
from kodizi.runtime.tracing.inspectors import Shape, shape_of

use_pristine_builtins(globals())

MOST_OBJECTS = 200  # drawn in one step
LOOK_AGAIN = object()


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
    __slots__ = ("cls", "number", "row", "shape", "size")

    def __init__(self, number: int, cls: type, shape: Shape) -> None:
        self.number, self.cls, self.shape = number, cls, shape
        self.row = Row()
        self.size = -1


class Heap:
    def __init__(self, limits: Limits, first_number: int = 1) -> None:
        self.visited = 0  # objects looked at so far
        self.stored = 0  # values reported so far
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

    def finish_step(self) -> list[tuple[int, HeapObject | None]]:
        """Follows everything reached since the last call."""
        changes: list[tuple[int, HeapObject | None]] = []
        for value, entry in self.waiting:  # grows as we go
            # Most rows of a table are as they were, which this finds with no call and no copy.
            is_same_length = entry.cls is list and len(value) == entry.size
            if is_same_length and not any(map(is_not, value, entry.row.kept)):
                continue
            items, size = entry.shape.contents(value, self._most_items)
            if self.refresh(entry.row, items) or size != entry.size:
                entry.size = size
                changes.append((entry.number, self._describe(value, entry)))
        self.visited += len(self.waiting)
        self.waiting.clear()
        for address, entry in self._previous.items():
            if self._reached.get(address) is not entry:
                changes.append((entry.number, None))
        self._previous, self._reached = self._reached, {}
        return changes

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
        if entry.size > self._most_items:
            described["more"] = entry.size - self._most_items
        return described
