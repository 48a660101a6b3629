"""Numbers the objects that a program can reach, and writes into each step what changed.

No container or instance is held between steps, so the program's finalizers run when they would
without us. An object keeps its number for as long as every step reaches it.
"""

from collections import defaultdict
from functools import cache, partial
from itertools import compress, count
from operator import is_not, itemgetter
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Atom, HeapObject, Limits, Step, Value
from kodizi.runtime.tracing import arrays
from kodizi.runtime.tracing.inspectors import Shape, address, most_bits, shape_of
from kodizi.runtime.tracing.links import LOOK_AGAIN, Entry, Links, Row

use_pristine_builtins(globals())

MOST_OBJECTS = 200  # that a walk from the frames takes in, nearest first
SPARE_OBJECTS = 40  # how far the count may drift from that before the next walk
BLOCK = 4  # entries past the first ones that are recorded together
MARGIN = 1  # neighbours on each side of a place
LIBRARY_VISITS = 10  # a look into numpy or pandas takes as long as this many others
TEXT = itemgetter(1)
TRUTHS: list[Atom] = [("constant", "False"), ("constant", "True")]
PLAIN = frozenset(map(address, (int, float, bool, str)))


class Numerals(dict[int, Atom]):
    """Each is made once, which also spares the collector."""

    def __missing__(self, number: int) -> Atom:
        atom = self[number] = "number", f"{number}"
        return atom


class Heap:
    def __init__(self, limits: Limits, first_number: int = 1) -> None:
        self.step: Step = {"event": "start", "line": 0}  # which takes the changes
        self.links = Links()
        self.waiting: list[tuple[Any, Entry]] = []  # reached, and not yet looked into
        self.visited = 0  # objects looked at so far
        self.stored = 0  # values reported so far
        self.needs_walk = True  # anything may have changed
        self.is_rearranged = False  # a link has changed, or the size of a long sequence
        self.has_large = False  # some object has more entries than are recorded
        self.has_library = False
        self.has_defaults = False  # a dict that changes when it is read
        self.has_indirect = False  # a value through which others may change unnamed
        self.is_still = False  # the running statement names no object, and so can change none
        self.watched: set[tuple[Entry, int]] = set()  # blocks, by where they start
        self.corners: dict[int, tuple[int, int]] = {}  # of 2-D arrays and DataFrames, by address
        self.first_far = limits["items"] // BLOCK * BLOCK  # where the first block starts
        self._most_items, self._most_text = limits["items"], limits["text"]
        self._numerals = Numerals()
        self._largest = 1 << most_bits(self._most_text)
        self.blocks_around = cache(partial(_blocks_around, self.first_far))
        self._most_objects, self._is_cut = MOST_OBJECTS, False
        self._numbers = count(first_number)
        self._shapes: dict[int, tuple[type, Shape]] = {}  # holds the class, so its address stays

    def begin_walk(self) -> None:
        """Has every object looked into again, as the frames' rows lead to it."""
        self.links.lose_all()
        self._most_objects, self._is_cut, self.is_rearranged = MOST_OBJECTS, False, True

    def end_walk(self) -> None:
        self.finish()
        self._most_objects = MOST_OBJECTS + SPARE_OBJECTS
        self.needs_walk = self.is_still = False

    def finish(self) -> None:
        """Follows everything that was reached, and reports what no longer is."""
        links = self.links
        if self.waiting:
            for value, entry in self.waiting:  # grows as we go
                if entry.is_reached:
                    self.look_into(value, entry)
            self.waiting.clear()
        if links.doubted:
            links.lose_unheld()
        if links.lost:
            self.is_rearranged = True
            for entry in links.lost.values():
                self._bury(entry)
            links.lost.clear()
            links.doubted.clear()
            self.needs_walk |= self._is_cut and len(links.reached) < MOST_OBJECTS - SPARE_OBJECTS

    def let_go(self) -> None:
        """Of the program's classes, when recording has ended."""
        self.links.lose_all()
        for entry in self.links.lost.values():
            self._bury(entry, is_told=False)
        self._shapes, self.links, self.waiting, self.watched = {}, Links(), [], set()

    def shape_of(self, cls: type) -> Shape:
        return (self._shapes.get(address(cls)) or self._learn(cls))[1]

    def put(self, row: Row, position: int, value: Any) -> bool:
        """Whether the value at this position reads differently now."""
        kept, cls = row.kept, type(value)
        old = kept[position]
        now: Value | None
        if cls is int and abs(value) < self._largest:  # most values are
            kept[position], now = value, self._numerals[value]
        elif cls is bool:
            kept[position], now = value, TRUTHS[value]
        else:
            shape = (self._shapes.get(address(cls)) or self._learn(cls))[1]
            if now := shape.atom and shape.atom(value, self._most_text):
                kept[position] = value if shape.keep else LOOK_AGAIN
            elif entry := self._reach(value, shape):
                if entry is old:
                    return False
                kept[position], now = entry, entry.number
                entry.holders[row] = entry.holders.get(row, 0) + 1
                self.is_rearranged = True
                self.needs_walk |= entry.is_near_cut and row.owner is None
            else:
                kept[position], now = LOOK_AGAIN, ("opaque", shape.label(value))
                self._note_cut(row)
        if type(old) is Entry:
            self.links.unlink(row, old)
            self.is_rearranged = True
        if now == row.encoded[position]:
            return False
        row.encoded[position] = now
        return True

    def refresh(self, row: Row, values: list[Any]) -> list[int]:
        """Brings `row` up to date, and returns the positions whose value is new."""
        kept = row.kept
        if growth := len(values) - len(kept):
            if not kept and (encoded := self._as_integers(values)):
                row.kept, row.encoded = values, encoded
                return list(range(growth))
            if growth < 0:
                self.links.release(row, len(values))
            kept[len(values) :] = [LOOK_AGAIN] * growth
            row.encoded[len(values) :] = [None] * growth
        changed = []
        for position in compress(count(), map(is_not, values, kept)):
            old = kept[position]
            if type(old) is Entry and old.is_reached and old.address == address(values[position]):
                continue
            if self.put(row, position, values[position]):
                changed.append(position)
        return changed

    def _as_integers(self, values: list[Any]) -> list[Atom] | None:
        """A new row is most often one of integers, or of truths."""
        numerals, largest = self._numerals, self._largest
        if values and type(values[0]) is bool:
            encoded = [TRUTHS[each] for each in values if type(each) is bool]
        else:
            encoded = [numerals[n] for n in values if type(n) is int and abs(n) < largest]
        return encoded if len(encoded) == len(values) else None

    def encode(self, value: object) -> Value:
        row = Row()
        self.refresh(row, [value])
        encoded: Value = row.encoded[0]
        return encoded

    def look_into(self, value: Any, entry: Entry) -> None:
        self.visited += 1
        if entry.cls is not list or len(value) != entry.size:
            self._look_at_first(value, entry)
        elif changed := self.refresh(entry.row, value[: self._most_items]):
            self._tell(value, entry, changed, None)
        for start, row in entry.far.items():
            if entry.cls is not list or any(map(is_not, value[start : start + BLOCK], row.kept)):
                self.look_at_block(value, entry, start)

    def look_at_item(self, value: list[Any], entry: Entry, index: object) -> bool:
        """For a list of which no other item has changed. False if that cannot be so."""
        if type(index) is not int or not 0 <= index < len(value) == entry.size:
            return False
        if index < self._most_items and self.put(entry.row, index, value[index]):
            self._tell(value, entry, [index], None)
        start = index // BLOCK * BLOCK
        if (row := entry.far.get(start)) and self.put(row, index - start, value[index]):
            self._tell_block(entry, start, row)
        return True

    def look_at_block(self, value: Any, entry: Entry, start: int) -> None:
        if entry.cls is list:
            items = value[start : start + BLOCK]
        else:
            items = entry.shape.part(value, start, start + BLOCK) if entry.shape.part else []
        row = entry.far.get(start)
        if row is None:
            row = entry.far[start] = Row(entry)
            if encoded := self._as_integers(items):
                row.kept, row.encoded = items, encoded
                self._tell_block(entry, start, row, [*map(TEXT, encoded)])
                return
        length = len(row.kept)
        if self.refresh(row, items) or length != len(items):
            self._tell_block(entry, start, row)

    def _tell_block(
        self, entry: Entry, start: int, row: Row, texts: list[Any] | None = None
    ) -> None:
        texts = texts or [item if type(item) is int else item[1] for item in row.encoded]
        self.stored += BLOCK
        self.step.setdefault("far", []).append((entry.number, start, texts))

    def drop_block(self, entry: Entry, start: int) -> None:
        if row := entry.far.pop(start, None):
            self.links.release(row)
            self.step.setdefault("far", []).append((entry.number, start, None))

    def _look_at_first(self, value: Any, entry: Entry) -> None:
        table, shape, row = None, entry.shape, entry.row
        if shape.is_library:
            is_settled = self.is_still and entry.size >= 0 and entry.address not in self.corners
            if is_settled and row.is_fixed:
                return
            self.visited += LIBRARY_VISITS
        if shape.is_library and value.ndim == 2:
            items, table = arrays.table_of(value, *self.corners.get(entry.address, (0, 0)))
            size = len(items)
            self.has_large |= size < value.size
        else:
            items, size = shape.contents(value, self._most_items)
        is_new, is_resized = entry.size < 0 or table != entry.table, size != entry.size
        if shape.is_library and not (is_new or is_resized) and _are_equal_atoms(items, row.kept):
            return
        dropped = int(size < entry.size and self._drop_first(row, items))
        has_grown = is_resized and entry.size >= 0
        if is_new or is_resized:
            if table or (shape.part and max(size, entry.size) > self.first_far):
                self.is_rearranged = True
            entry.size, entry.table = size, table
        changed = self.refresh(row, items)
        if is_new:
            self._describe(value, entry)
        elif changed or is_resized:
            self._tell(value, entry, changed, dropped if is_resized else None)
        if is_resized and shape.part and not table and (size > self._most_items or entry.far):
            self.has_large = True
            self._follow_end(value, entry, has_grown)

    def _follow_end(self, value: object, entry: Entry, has_grown: bool) -> None:
        is_long = has_grown and entry.size > self._most_items
        entry.tail = self.blocks_around(entry.size - 2) if is_long else ()
        for start in sorted({*entry.far, *entry.tail}):
            if start < entry.size and (start in entry.tail or (entry, start) in self.watched):
                self.look_at_block(value, entry, start)
            else:
                self.drop_block(entry, start)

    def _drop_first(self, row: Row, items: list[Any]) -> bool:
        """Moves a queue's row along, where its first entry was taken out."""
        if len(row.kept) < 2 or not items:
            return False
        first, second = row.kept[:2]
        is_entry = type(second) is Entry
        if items[0] is first or not (
            second.address == address(items[0]) if is_entry else second is items[0]
        ):
            return False
        self.links.release(row, 0, 1)
        del row.kept[0], row.encoded[0]
        self.is_rearranged |= is_entry
        return True

    def _tell(self, value: object, entry: Entry, changed: list[int], dropped: int | None) -> None:
        """`dropped` is None if the size is as it was."""
        number, encoded = entry.number, entry.row.encoded
        is_second_look = "heap" in self.step and number in dict(self.step["heap"])
        if is_second_look or entry.shape.kind == "object" or 2 * len(changed) > len(encoded):
            self._describe(value, entry)
            return
        if dropped is not None:
            more = max(entry.size - self._most_items, 0)
            self.step.setdefault("resized", []).append((number, dropped, len(encoded), more))
        if changed:
            entries = self.step.setdefault("entries", [])
            for position in changed:
                entries.append((number, position, encoded[position]))
            self.stored += len(changed)

    def _describe(self, value: object, entry: Entry) -> None:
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
        self.step.setdefault("heap", []).append((entry.number, described))

    def _learn(self, cls: type) -> tuple[type, Shape]:
        shape = shape_of(cls)
        self.needs_walk |= shape.is_library or shape.is_indirect or issubclass(cls, defaultdict)
        self.has_defaults |= issubclass(cls, defaultdict)
        self.has_library |= shape.is_library
        self.has_indirect |= shape.is_library or shape.is_indirect
        return self._shapes.setdefault(address(cls), (cls, shape))

    def _reach(self, value: object, shape: Shape) -> Entry | None:
        links, at = self.links, address(value)
        entry = links.reached.get(at)
        if entry is None and len(links.reached) < self._most_objects:
            entry = links.lost.pop(at, None)
            if entry is None or entry.cls is not type(value):
                if entry:
                    self._bury(entry)
                entry = Entry(next(self._numbers), at, type(value), shape)
            entry.is_reached = True
            links.reached[at] = entry
            self.waiting.append((value, entry))
        return entry

    def _note_cut(self, row: Row) -> None:
        self._is_cut = self.needs_walk = True
        if owner := row.owner:
            owner.is_near_cut = True
            for above in owner.holders:
                if above.owner:
                    above.owner.is_near_cut = True

    def _bury(self, entry: Entry, is_told: bool = True) -> None:
        """Leaves no cycle, which would hold the program's class until the next collection."""
        for row in (entry.row, *entry.far.values()):
            self.links.release(row)
            row.owner = None
        entry.far.clear()
        if is_told and entry.size >= 0:
            self.step.setdefault("heap", []).append((entry.number, None))


def _blocks_around(first_far: int, index: int) -> tuple[int, ...]:
    first, last = (index - MARGIN) // BLOCK * BLOCK, (index + MARGIN) // BLOCK * BLOCK
    if last < first_far:
        return ()
    return (last,) if first == last or first < first_far else (first, last)


def _are_equal_atoms(items: list[Any], kept: list[object]) -> bool:
    """An array makes new numbers at every look, so they are compared by value."""
    kinds = list(map(address, map(type, items)))
    is_alike = PLAIN.issuperset(kinds) and kinds == list(map(address, map(type, kept)))
    return is_alike and items == kept
