"""The recorded objects and the links between them, which tell when the program lets go of one."""

from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Table
from kodizi.runtime.tracing.inspectors import Shape

use_pristine_builtins(globals())

LOOK_AGAIN = object()


class Row:
    """Values as last seen: of an object, or with no `owner`, of a frame.

    `kept` has an immutable value itself, so that it is known again by identity; an `Entry` for an
    object; and LOOK_AGAIN for anything else.
    """

    __slots__ = ("encoded", "kept", "owner")

    def __init__(self, owner: "Entry | None" = None) -> None:
        self.owner = owner
        self.kept: list[Any] = []
        self.encoded: list[Any] = []

    @property
    def is_fixed(self) -> bool:
        return not [each for each in self.kept if each is LOOK_AGAIN or type(each) is Entry]


class Entry:
    """Stands for one of the program's objects, without holding it."""

    __slots__ = (
        *("address", "cls", "far", "holders", "is_near_cut", "is_reached", "number", "row"),
        *("shape", "size", "table", "tail"),
    )

    def __init__(self, number: int, address: int, cls: type, shape: Shape) -> None:
        self.number, self.address, self.cls, self.shape = number, address, cls, shape
        self.row = Row(self)
        self.size = -1
        self.far: dict[int, Row] = {}  # blocks past the first entries, by where each starts
        self.tail: tuple[int, ...] = ()  # the last blocks, once it has grown: the work is there
        self.table: Table | None = None
        self.holders: dict[Row, int] = {}  # how often each has it
        self.is_reached = False
        self.is_near_cut = False  # it leads to objects for which there was no room


class Links:
    """An entry in `reached` is sure to stand for the object that now has its address.

    One in `lost` is not: its object may have died, and another may have been made in its place.
    """

    def __init__(self) -> None:
        self.reached: dict[int, Entry] = {}
        self.lost: dict[int, Entry] = {}
        self.doubted: list[Entry] = []  # each has lost a holder

    def unlink(self, row: Row, entry: Entry) -> None:
        if entry.holders[row] > 1:
            entry.holders[row] -= 1
        else:
            del entry.holders[row]
            self.doubted.append(entry)

    def release(self, row: Row, start: int = 0, stop: int | None = None) -> None:
        """Takes away the links from a row, or from a part of it."""
        if Entry not in map(type, row.kept):
            return
        for position, each in enumerate(row.kept[start:stop], start):
            if type(each) is Entry:
                row.kept[position] = LOOK_AGAIN
                self.unlink(row, each)

    def lose_all(self) -> None:
        for entry in self.reached.values():
            entry.is_reached = entry.is_near_cut = False
        self.lost.update(self.reached)
        self.reached.clear()

    def lose_unheld(self) -> None:
        """Moves to `lost` whatever no frame leads to any more."""
        doubted = self.doubted
        while doubted:
            entry = doubted.pop()
            for each in _unheld_with(entry) if entry.is_reached else ():
                each.is_reached = False
                self.lost[each.address] = self.reached.pop(each.address)
                for row in (each.row, *each.far.values()):
                    doubted += [held for held in row.kept if type(held) is Entry]


def _unheld_with(entry: Entry) -> list[Entry]:
    """It and all that lead to it; or nothing, if a frame is among those."""
    found, waiting = {entry: None}, [entry]  # in an order that a build repeats
    while waiting:
        for row in waiting.pop().holders:
            owner = row.owner
            if owner is None:
                return []
            if owner.is_reached and owner not in found:
                found[owner] = None
                waiting.append(owner)
    return list(found)
