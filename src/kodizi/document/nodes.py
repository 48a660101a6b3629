"""What a page is made of. Every node keeps its lines as written, each with its true place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from kodizi.course.problems import Place
from kodizi.document.inline import Formula, Link, Span, Value, read_spans
from kodizi.document.lines import Line


@dataclass(frozen=True, eq=False)
class Lines:
    lines: tuple[Line, ...]

    @property
    def place(self) -> Place:
        return self.lines[0].place

    @property
    def written(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Comment(Lines):
    """An HTML comment of several lines, in which nothing counts."""


@dataclass(frozen=True, eq=False)
class Prose(Lines):
    @cached_property
    def spans(self) -> tuple[Span, ...]:
        return tuple(read_spans(self.lines))

    @property
    def values(self) -> list[Value]:
        inner = (span.parts if isinstance(span, Formula | Link) else [span] for span in self.spans)
        return [part for parts in inner for part in parts if isinstance(part, Value)]


@dataclass(frozen=True, eq=False)
class Fence(Lines):
    prefix: str  # the indentation, quote marks and list marker before it
    marker: str
    header: str
    body: tuple[Line, ...]  # without the prefix
    is_closed: bool


@dataclass(frozen=True, eq=False)
class Container(Lines):
    """`/// word | title`, up to the line that closes it. An unclosed one has no children."""

    prefix: str
    marker: str
    word: str  # in lower case
    heading: str  # all that follows the word
    children: "tuple[Node, ...]" = ()
    is_closed: bool = False
    height: int = 0  # how many containers deep its children go

    @cached_property
    def opening(self) -> Prose:
        """Its first line as text, which it is if nobody knows its word."""
        return Prose(self.lines[:1])


Node = Comment | Prose | Fence | Container


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Container):
            yield from walk(node.children)


def with_prose(found: Sequence[Node | Line]) -> tuple[Node, ...]:
    nodes: list[Node] = []
    for _, group in groupby(found, lambda item: isinstance(item, Line)):
        items = list(group)
        lines = tuple(item for item in items if isinstance(item, Line))
        nodes += [Prose(lines)] if lines else [i for i in items if not isinstance(i, Line)]
    return tuple(nodes)
