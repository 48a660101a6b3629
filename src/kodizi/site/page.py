"""A page of the course: its Document, and the block that each part of it asks for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from kodizi.blocks.block import Block, ContainerBlock
from kodizi.blocks.box import Box
from kodizi.blocks.cell.notebook import cell_keys
from kodizi.blocks.value import ValueBlock
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.document import Document
from kodizi.document.inline import Value
from kodizi.document.nodes import Container, Fence, Node, Prose
from kodizi.document.notebook import read_notebook
from kodizi.site.kinds import Listing, container_kind, read_fence

Source = Fence | Container | Value
S = TypeVar("S", bound=Source)
Reading = Block | Box | Listing | Problem
# The first line of a block that asks to run, where Markdown sees no fence.
ASKS_TO_RUN = r"""\s*\{?\.?\w+\s[^`]*\bexec=["']?(?:on|1|yes|true)\b[^`]*"""
STRAY_FENCE = rf"(?<![`~])(`{{3,}}|~{{3,}}){ASKS_TO_RUN}$|^[\s>]*```{ASKS_TO_RUN}```\s*$"


class CoursePage:
    def __init__(
        self,
        course: Course,
        document: Document,
        is_draft: bool = False,
        earlier: "CoursePage | None" = None,
    ) -> None:
        """A block that is written as in the `earlier` reading of the page is that very block."""
        self.document, self.is_draft, self._course = document, is_draft, course
        self.readings: dict[Source, Reading] = {}
        self.problems: list[Problem] = []  # those that belong to no block
        self._session = ""
        self._earlier: defaultdict[str, list[Block]] = defaultdict(list)
        for source, reading in earlier.readings.items() if earlier else ():
            if isinstance(reading, Block):
                self._earlier[source.written].append(reading)
        self._read(document.nodes, owns_values=True)

    def blocks(self) -> Iterator[Block]:
        return (reading for reading in self.readings.values() if isinstance(reading, Block))

    def saved_keys(self) -> list[str]:
        """Of all that students can work on in the page."""
        keys, name = (
            [block.saved_as for block in self.blocks() if block.saved_as],
            self.document.name,
        )
        if name.endswith(".ipynb"):
            with suppress(Problem):  # its own page reports it
                keys += cell_keys(read_notebook(self._course.root / name, name), name).values()
        return keys

    def anchors(self) -> dict[str, Place]:
        return {b.id: b.id_place for b in self.blocks() if isinstance(b, ContainerBlock)}

    def _read(self, nodes: Sequence[Node], owns_values: bool) -> None:
        is_in_unclosed = False  # then its values would only fail for want of its names
        for node in nodes:
            if isinstance(node, Prose):
                self._refuse_stray_fences(node)
                for value in node.values if owns_values and not is_in_unclosed else ():
                    self._add(value, lambda value: ValueBlock(self._course, value, self._session))
            elif isinstance(node, Fence):
                reading = self._add(node, lambda fence: read_fence(self._course, fence))
                if isinstance(reading, Block):
                    self._session = reading.session or self._session
                elif reading is None:
                    self._refuse_stray_fences(node)
            elif isinstance(node, Container):
                reading = self._add(node, self._container)
                if isinstance(reading, Box):
                    self._read([reading.title, *reading.content], owns_values)
                elif isinstance(reading, ContainerBlock):
                    self._read(reading.content, owns_values=False)
                elif reading is None:
                    self._read([node.opening, *node.children], owns_values)
                else:  # it has failed, but later blocks may need a session that begins in it
                    inner = [
                        c
                        for c in node.children
                        if "exec=" in c.lines[0].text or isinstance(c, Container)
                    ]
                    self._read(inner, owns_values=False)
                is_in_unclosed = reading is not None and not node.is_closed

    def _container(self, container: Container) -> ContainerBlock | Box | None:
        kind = container_kind(self._course, container)
        if kind and issubclass(kind, Box):
            return kind(self._course, container)
        if kind and issubclass(kind, ContainerBlock):
            return kind.on_page(self.document.meta)(self._course, container, self._session)
        return None

    def _add(self, source: S, read: Callable[[S], Reading | None]) -> Reading | None:
        try:
            same = self._earlier.get(source.written) if self._earlier else None
            reading = same.pop(0) if same else read(source)
        except Problem as problem:
            reading = problem.shown_at(source.place)
        if reading is not None:
            self.readings[source] = reading
        return reading

    def _refuse_stray_fences(self, node: Prose | Fence) -> None:
        for text, place in node.body if isinstance(node, Fence) else node.lines:
            if "exec=" not in text or not (stray := re.search(STRAY_FENCE, text)):
                continue
            if isinstance(node, Prose):
                message = "this block would not run. Give each of its fences a line of its own."
                self.problems.append(Problem(place, message))
            elif stray[1] == node.marker and not stray.start():
                message = f"this block would not run, because the fence at {node.place} is open."
                self.problems.append(Problem(place, f"{message} Close that with {node.marker}."))
