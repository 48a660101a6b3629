"""Writes a Document out for Markdown, with a token in the place of all that is kodizi's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from html import escape
from itertools import groupby, pairwise
from textwrap import indent
from typing import TYPE_CHECKING

from markdown import Markdown
from markupsafe import Markup

from kodizi.blocks.block import Block, ContainerBlock, FenceBlock, Passage
from kodizi.blocks.box import Box
from kodizi.blocks.value import changeable_value
from kodizi.course.problems import Problem
from kodizi.document.commonmark import NotebookText
from kodizi.document.inline import Formula, Link, Span, Value
from kodizi.document.lines import has_list_marker, unindented
from kodizi.document.nodes import Container, Fence, Node, Prose
from kodizi.document.options import split_header
from kodizi.markdown.boxes import Boxes
from kodizi.markdown.maths import ShownValue, macros_in, render_formula
from kodizi.markdown.stash import Piece, Stash
from kodizi.render.listing import render_diagram
from kodizi.render.page import Page, render_problem
from kodizi.site.build import Build
from kodizi.site.kinds import Listing, custom_fences
from kodizi.site.page import CoursePage

if TYPE_CHECKING:
    from kodizi.markdown.notebook_text import NotebookTrees


class Gap(str):
    """An empty line beside a block, with its prefix."""


class Writer:
    def __init__(
        self, source: CoursePage, page: Page, build: Build, md: Markdown, stash: Stash, boxes: Boxes
    ) -> None:
        self._readings, self._page, self._build = source.readings, page, build
        self._md, self._stash, self._boxes = md, stash, boxes
        self._macros: Mapping[str, str] = {}  # that the formulas so far have defined

    @cached_property
    def _notebook_trees(self) -> "NotebookTrees":
        from kodizi.markdown.notebook_text import NotebookTrees  # slow to import

        return NotebookTrees(self._md, self._stash, self._page)

    def write(self, nodes: Sequence[Node], passage: Passage | None = None) -> str:
        """`passage` has the inline values, if a block around the nodes computed them."""
        texts = [text for node in nodes for text in self._node(node, passage)]
        # An empty line does what a gap is for, and two together end a footnote or open a paragraph.
        kept: list[str] = []
        for text, after in pairwise([*texts, ""]):
            neighbours = (kept[-1].rpartition("\n")[2] if kept else "", after.partition("\n")[0])
            if not isinstance(text, Gap) or all(map(str.strip, neighbours)):
                kept.append(text)
        return "\n".join(kept)

    def _node(self, node: Node, passage: Passage | None) -> Iterator[str]:
        if isinstance(node, Prose):
            text = "".join(self._span(span, passage) for span in node.spans)
            if isinstance(node, NotebookText):
                text = f"\n{self._stash.tree(partial(self._notebook_trees.elements, text))}\n"
            yield text
        elif isinstance(node, Fence | Container):
            try:
                yield from list(self._block(node, passage))
            except Problem as problem:
                self._page.report(problem)
                yield from self._set_apart(node, [render_problem(problem)])
        else:
            yield node.written

    def _block(self, node: Fence | Container, passage: Passage | None) -> Iterator[str]:
        reading = self._readings.get(node)
        if isinstance(reading, Problem):
            raise reading
        if isinstance(reading, FenceBlock):
            html = reading.render(self._build.result(reading), self._page, self._md)
            yield from self._set_apart(node, [html] if isinstance(html, str) else html)
        elif isinstance(reading, ContainerBlock):
            yield from self._composed(reading, node)
        elif isinstance(node, Container):
            first, last = node.lines[0].text, node.lines[-1].text
            content = reading.content if isinstance(reading, Box) else node.children
            if isinstance(reading, Box):
                title = self.write([reading.title], passage)
                first, last = self._boxes.edges(reading, title, node)
                first += "\n" + _continued(node.prefix)  # or indented text would be its options
            yield first if reading else self.write([node.opening], passage)
            yield from (text for child in content for text in self._node(child, passage))
            yield from [last] if node.is_closed else []
        elif isinstance(reading, Listing):
            yield node.prefix + node.marker + reading
            yield from (line.text for line in node.lines[1:])
        elif self._is_diagram(node):
            yield from self._set_apart(
                node, [render_diagram("\n".join(line.text for line in node.body))]
            )
        else:
            yield node.written

    def _is_diagram(self, fence: Fence) -> bool:
        is_ours = "mermaid" not in custom_fences(self._page.course)
        return fence.is_closed and split_header(fence.header)[0] == "mermaid" and is_ours

    def _composed(self, block: ContainerBlock, node: Fence | Container) -> list[str]:
        pieces = block.compose(self._build.result(block), self._page)
        paragraphs = []
        for is_html, run in groupby(pieces, lambda piece: isinstance(piece, Markup)):
            if is_html:
                paragraphs.append(self._stash.block("".join(map(str, run)), node.place))
            else:
                texts = (self.write(each.nodes, each) for each in run if isinstance(each, Passage))
                paragraphs += [unindented(text, node.prefix) for text in texts]
        return _paragraphs(paragraphs, node.prefix)

    def _set_apart(self, node: Fence | Container, pieces: Sequence[str]) -> list[str]:
        tokens = [self._stash.block(html, node.place) for html in pieces if html]
        if has_list_marker(node.prefix):
            return [node.prefix + "".join(tokens)]
        return _paragraphs(tokens, node.prefix)

    def _span(self, span: Span, passage: Passage | None) -> str:
        if isinstance(span, str):
            return span
        if isinstance(span, Link):
            return "".join(self._span(part, passage) for part in span.parts)
        if isinstance(span, Value):
            text, html = self._value(span, passage)
            return self._stash.inline(
                Piece(lambda: html or text, text, html or escape(text), escape(text))
            )
        return self._formula(span, passage)

    def _formula(self, formula: Formula, passage: Passage | None) -> str:
        inner = [part for part in formula.parts if isinstance(part, Value)]
        values = {value: self._value(value, passage) for value in inner}
        text = raw = formula.written
        for value, shown in values.items():
            text = text.replace(value.written, shown.text, 1)
            raw = raw.replace(value.written, escape(shown.text), 1)
        if "pymdownx.arithmatex" in self._page.course.extensions:
            return text.replace("\n", "\n" + formula.prefix)
        render = partial(render_formula, formula, values, self._macros, self._page.report)
        self._macros = {**self._macros, **found} if (found := macros_in(text)) else self._macros
        return self._stash.inline(Piece(render, text, raw, raw))

    def _value(self, value: Value, passage: Passage | None) -> ShownValue:
        if passage and value.field in passage.values:
            text = passage.values[value.field]
            return ShownValue(
                text, changeable_value(value.field, text) if passage.can_change else None
            )
        reading = self._readings.get(value)
        if not isinstance(reading, Block | Problem):
            return ShownValue(value.written)  # the block around it has failed
        try:
            return ShownValue(self._build.result(reading)["value"].replace("\n", " "))
        except Problem as problem:
            self._page.report(problem)
            return ShownValue("?", Markup("<code data-kodizi-problem>{}</code>").format(problem))


def _continued(prefix: str) -> str:
    return re.sub(r"[^\s>]", " ", prefix)


def _paragraphs(texts: list[str], prefix: str) -> list[str]:
    if not texts:
        return [Gap(prefix)]
    return [Gap(prefix), indent("\n\n".join(texts), prefix, lambda _: True), Gap(prefix)]
