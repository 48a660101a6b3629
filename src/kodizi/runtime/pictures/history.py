"""Every version of every object in a recorded run."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import HeapObject, Step, Value, changed_objects

use_pristine_builtins(globals())

NONE = ("constant", "None")


class History:
    def __init__(self, steps: list[Step]) -> None:
        self.versions: dict[int, list[HeapObject]] = {}
        self.steps: dict[int, list[int]] = {}  # that made each version
        self.length = len(steps)
        self.died: dict[int, int] = {}
        self.held_far: defaultdict[int, set[int]] = defaultdict(set)  # past the first entries
        latest: dict[int, HeapObject | None] = {}
        self.framing = [step for step in steps if "push" in step or "pop" in step]
        self.has_drawing = any(step["drawing"] for step in steps if "drawing" in step)
        for index, step in enumerate(steps):
            if "far" in step:
                for number, _, entries in step["far"]:
                    if entries and int in map(type, entries):
                        self.held_far[number].update(e for e in entries if isinstance(e, int))
            if "heap" not in step and "entries" not in step and "resized" not in step:
                continue
            if step["event"] == "end":  # it starts afresh
                self.died = dict.fromkeys(self.versions, index) | self.died
            for number, described in changed_objects(step, latest).items():
                latest[number] = described
                if described is None:
                    self.died[number] = index
                elif number in self.versions:
                    self.versions[number].append(described)
                    self.steps[number].append(index)
                else:
                    self.versions[number], self.steps[number] = [described], [index]

    def at(self, number: int, step: int) -> HeapObject | None:
        count = bisect(self.steps[number], step)
        is_alive = count and step < self.died.get(number, step + 1)
        return self.versions[number][count - 1] if is_alive else None

    def last(self, number: int) -> HeapObject:
        return self.versions[number][-1]

    def fullest(self, number: int) -> HeapObject:
        """The last of its longest versions."""
        return max(reversed(self.versions[number]), key=lambda version: len(version["items"]))

    def samples(self, number: int, most: int = 24) -> list[HeapObject]:
        """Versions from all over its life, so that a long run takes no longer to judge."""
        versions = self.versions[number]
        return [*versions[: -1 : len(versions) // most + 1], versions[-1]]

    def text(self, value: Value) -> str | None:
        """Of an atom or a short tuple of atoms, which can stand in one cell."""
        if not isinstance(value, int):
            return value[1]
        described = self.last(value)
        texts = [item[1] for item in described["items"] if not isinstance(item, int)]
        if described["kind"] != "tuple" or not 0 < len(texts) == len(described["items"]) <= 4:
            return None
        return f"({', '.join(texts)}{',' * (len(texts) == 1)})"


def pairs(described: HeapObject) -> Iterator[tuple[Value, Value]]:
    items = described["items"]
    return zip(items[::2], items[1::2], strict=True)


def values(described: HeapObject) -> list[Value]:
    return (
        described["items"][1::2] if described["kind"] in ("dict", "object") else described["items"]
    )
