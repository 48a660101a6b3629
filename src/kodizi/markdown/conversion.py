"""The conversion of one text: what each stage of stages.py does."""

import re
from html import escape
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from markdown import Markdown

from kodizi.course.problems import Place, Problem
from kodizi.document.document import Document
from kodizi.document.lines import Line
from kodizi.document.scanner import scan
from kodizi.markdown.annotations import move_annotations
from kodizi.markdown.boxes import Boxes
from kodizi.markdown.glossary import TermLinker, anchor_terms
from kodizi.markdown.listings import reuse_listings
from kodizi.markdown.stash import Stash
from kodizi.markdown.writer import Writer
from kodizi.render.page import Page, render_problem
from kodizi.site.build import Build
from kodizi.site.page import CoursePage
from kodizi.site.progress import progress_sections
from kodizi.site.theme_files import ON_DEMAND, asset

# "page" is the whole of one. "part" is whatever another plugin converts while it is being built,
# which is the page too if it has the page's text. "printed" is a block's output.
Role = Literal["page", "part", "printed"]
DIAGRAM = re.compile(r'(?=<\w+ class="mermaid\b)')
TO_A_PAGE = re.compile(r"[^#?]*\.md(?:[#?]|$)")
SLIDE_BREAK = re.compile(r"<!--\s*+slide\s*+(?::(.*?))?-->", re.IGNORECASE)


class Conversion:
    def __init__(
        self,
        md: Markdown,
        build: Build,
        name: str,
        role: Role,
        place: Place | None,
        outer: Markdown | None,
    ) -> None:
        self._md, self._build, self._role, self._outer = md, build, role, outer
        self._place = place or Place(name, 1)
        self._page = Page(
            build.course,
            name,
            build.publish,
            build.problems.append,
            build.memo.remember,
            self._progress,
            {"build": build, "page": name, "role": "printed", "outer": outer or md},
        )
        self.stash, self.boxes = Stash(md), Boxes(self._page)
        self._whole: CoursePage | None = None  # if the text is a whole page

    def write_document(self, lines: list[str]) -> list[str]:
        build, name = self._build, self._page.name
        reuse_listings(self._md, build.memo.remember)
        try:
            source = self._read(lines)
        except Problem as problem:
            build.problems.append(problem)
            return [self.stash.block(render_problem(problem), problem.place)]
        self._whole = source if source is build.pages.get(name) else None
        build.problems += [*source.problems, *build.publishing.link_problems(source.document)]
        writer = Writer(source, self._page, build, self._md, self.stash, self.boxes)
        return writer.write(source.document.nodes).split("\n")

    def _read(self, lines: list[str]) -> CoursePage:
        build, name = self._build, self._page.name
        if self._role == "printed":  # it includes no snippet, and all of it stands at its block
            nodes = scan([Line(text, self._place) for text in lines])
            return CoursePage(build.course, Document(name, {}, (), nodes))
        if name in build.unreadable:
            raise build.unreadable[name]
        source = build.page_as(name, lines)
        if self._role == "page":
            build.adopt(source)
        return source

    def restore_code(self, root: Element) -> None:
        self._build.problems += self.stash.restore_code(root)

    def move_annotations(self, root: Element) -> None:
        move_annotations(root, self._md)

    def anchor_terms(self, root: Element) -> None:
        if self._flag("glossary"):
            anchor_terms(root)

    def check_anchors(self, root: Element) -> None:
        anchors = self._whole.anchors() if self._whole else {}
        for element in root.iter() if anchors else ():
            if (name := element.get("id")) in anchors:
                other = "a heading" if re.fullmatch("h[1-6]", element.tag) else "another element"
                message = f"{other} has the anchor '{name}' too. Give this exercise another id."
                self._build.problems.append(Problem(anchors[name], message))

    def link_terms(self, root: Element) -> None:
        if self._whole and self._flag("glossary") is None and (glossary := self._build.glossary):
            TermLinker(self._md, glossary, self._page.name).visit(root)

    def resolve_printed_links(self, root: Element) -> None:
        """MkDocs does so only in a page's own text. Other addresses stay, as in markdown-exec."""
        if self._outer and "relpath" in self._outer.treeprocessors:
            links = Element("div")
            links.extend(a for a in root.iter("a") if TO_A_PAGE.match(a.get("href", "")))
            self._outer.treeprocessors["relpath"].run(links)

    def mark_slides(self, html: str) -> str:
        """Comments become elements, which survive a minifier."""

        def element(comment: re.Match[str]) -> str:
            return f'<div hidden data-slide-break="{escape((comment[1] or "").strip())}"></div>'

        html = SLIDE_BREAK.sub(element, html) if self._role != "printed" else html
        return (
            f"{html}\n<div hidden data-no-slides></div>" if self._flag("slides") is False else html
        )

    def add_site_data(self, html: str) -> str:
        if self._role != "printed" and DIAGRAM.search(html):
            script = self._build.publish(".js", asset(ON_DEMAND).read_bytes())
            html = DIAGRAM.sub(f'<div hidden data-kodizi-diagrams="{script}"></div>', html, 1)
        if self._whole and "<kodizi-" in html:
            return f"{html}\n{self._build.site_data(self._page.name)}"
        return html

    def _flag(self, name: str) -> object:
        return self._whole.document.meta.get(name) if self._whole else None

    def _progress(self, folder: Path) -> list[Element]:
        build, counted = self._build, self._build.course.name_of(folder)
        return list(progress_sections(build.pages.values(), build.runs, self._page.name, counted))
