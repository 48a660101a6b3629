"""What an author says about slides: breaks, speaker notes and text for the page only."""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from mkdocs.utils.meta import get_data
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from kodizi.course.problems import Place, Problem, closest
from kodizi.document.page import Fence, scan
from kodizi.render.page import Page

BREAK = re.compile(r"<!--\s*+slide\s*+(?::(.*?))?-->", re.IGNORECASE)
OPENING = re.compile(r"([ \t>]*+)(/{3,}+) *([\w-]+) *(.*)")


class SpeakerNotes(Block):
    NAME = "speaker-notes"

    def on_create(self, parent: Element) -> Element:
        # `no-tooltip`: a glossary term's one link belongs in the text that students see.
        marks = {"data-speaker-notes": "", "data-search-exclude": "", "class": "no-tooltip"}
        return SubElement(parent, "aside", marks, hidden="hidden")

    def on_markdown(self) -> str:
        return "block"


class PageOnly(Block):
    NAME = "page-only"

    def on_create(self, parent: Element) -> Element:
        return SubElement(parent, "div", {"class": "page-only"})

    def on_markdown(self) -> str:
        return "block"


NAMES = (SpeakerNotes.NAME, PageOnly.NAME)


class CheckBlocks(Preprocessor):
    """pymdownx.blocks would publish a misspelt note, and hide all that follows an open one."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self._page = page

    def run(self, lines: list[str]) -> list[str]:
        if not any("///" in line for line in lines):
            return lines
        written = [line.expandtabs(4).rstrip() for line in self._page.written]
        for source in list(scan(written)):
            if isinstance(source, Fence):
                written[source.start : source.end] = [""] * (source.end - source.start)
        for index, line in enumerate(written):
            opening = OPENING.fullmatch(line)
            if opening and (fault := _fault(opening, written[index + 1 :])):
                self._page.report(Problem(Place(self._page.name, index + 1), fault))
        return lines


def _fault(opening: re.Match[str], following: list[str]) -> str | None:
    prefix, slashes, name, rest = opening.groups()
    meant = SpeakerNotes.NAME if name.lower() == "notes" else closest(name.lower(), NAMES, 0.7)
    if not meant:
        return None
    if name.lower() != meant:
        return f"unknown block '{name}'. Did you mean '{meant}'?"
    if rest:
        return f"this block takes no title. Put its text on the lines below `{slashes} {meant}`."
    if following and following[0].startswith(f"{prefix}    "):
        return "indented text right below this line is read as options. Remove the indentation."
    body = (line[len(prefix) :] for line in following)
    if next((line for line in body if re.match(f"{slashes}(?!/)", line)), None) != slashes:
        return (
            f"this block never ends. Close it with {slashes}, indented alike; "
            "around another block, use more slashes than that one has."
        )
    return None


class MarkSlides(Postprocessor):
    """Comments become elements, which survive a minifier."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self._page = page

    def run(self, text: str) -> str:
        text = BREAK.sub(_break_element, text)
        _, settings = get_data("\n".join(self._page.written))
        wanted = settings.get("slides", True)
        if not isinstance(wanted, bool):
            message = f"`slides` cannot be '{wanted}'. Write true or false."
            self._page.report(Problem(self._page.place_of("slides:"), message))
        return text if wanted else f"{text}\n<div hidden data-no-slides></div>"


def _break_element(comment: re.Match[str]) -> str:
    return f'<div hidden data-slide-break="{escape((comment[1] or "").strip())}"></div>'


class SlidesExtension(BlocksExtension):
    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        block_mgr.register(SpeakerNotes, {})
        block_mgr.register(PageOnly, {})


def extend(md: Markdown, page: Page) -> None:
    SlidesExtension().extendMarkdown(md)
    if not page.is_nested:
        md.preprocessors.register(CheckBlocks(md, page), "kodizi_slides", 32.4)
        md.postprocessors.register(MarkSlides(md, page), "kodizi_slides", 5)
