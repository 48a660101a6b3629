"""Has pymdownx.blocks fill each Box, since it knows how Markdown nests in lists and quotes."""

from xml.etree.ElementTree import Element

from markdown import Markdown
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from kodizi.blocks.box import Box
from kodizi.course.problems import Problem
from kodizi.document.nodes import Container
from kodizi.render.page import Page

NAME = "kodizi-box"
FEWEST_SLASHES = 12  # more than any other container has


class Boxes(BlocksExtension):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.opened: list[tuple[Box, str]] = []  # with its title

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        block_mgr.register(BoxSyntax, {"boxes": self})

    def edges(self, box: Box, title: str, container: Container) -> tuple[str, str]:
        """Its first and last line. One inside another has fewer slashes, as the library wants."""
        self.opened.append((box, title))
        slashes = "/" * (FEWEST_SLASHES + container.height)
        closing = container.lines[-1].text.replace(container.marker, slashes)
        return f"{container.prefix}{slashes} {NAME} | {len(self.opened) - 1}", closing


class BoxSyntax(Block):
    NAME = NAME
    ARGUMENT = True

    def on_create(self, parent: Element) -> Element:
        self._boxes: Boxes = self.config["boxes"]
        self._box, self._title = self._boxes.opened[int(self.argument or 0)]
        element: Element = self._box.create(self._boxes.page)
        parent.append(element)
        return element

    def on_markdown(self) -> str:
        return "block"

    def on_end(self, block: Element) -> None:
        try:
            self._box.finish(block, self._title)
        except Problem as problem:
            self._boxes.page.report(problem)
