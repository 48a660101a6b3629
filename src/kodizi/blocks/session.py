"""What the browser needs to run a session's blocks in order. web/src/session/ reads it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NotRequired, TypedDict

from kodizi.runtime.protocol import Cell


class Step(TypedDict):
    """A block that the page runs without having an element for it."""

    cell: Cell
    mayFail: bool  # its error is the lesson, and the session goes on
    key: NotRequired[str]  # students can edit it, on another page


class Membership(TypedDict):
    name: str
    position: int
    mayFail: bool
    before: list[Step]  # since the page's previous member
    files: NotRequired[str]  # a published archive of files that lie outside the code folder


def numbered_keys(keys: Iterable[str]) -> Iterator[str]:
    """`print(x)` may stand twice in a session, and an edit belongs to only one of the two."""
    seen = Counter[str]()
    for key in keys:
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}#{seen[key]}"
