"""`/// steps`: a numbered list that is revealed item by item."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block, type_string

from kodizi.course.problems import Place, Problem, closest, did_you_mean
from kodizi.document.page import Fence, scan
from kodizi.render.page import Page

MODES = ("replace", "accumulate")
OPENING = re.compile(r"([ \t>]*+)(/{3,}+) *([\w-]+) *(.*)")
ITEM = re.compile(r" {0,3}\d+\. ")
OPTION = re.compile(r" {4,}([\w-]+) *:(.*)")


def check_mode(mode: str, place: Place) -> None:
    if mode not in MODES:
        raise Problem(place, f"unknown mode '{mode}'. {did_you_mean(mode, MODES)}")


class Steps(Block):
    NAME = "steps"
    ARGUMENT = None
    OPTIONS = {"mode": (MODES[0], type_string)}  # noqa: RUF012

    def on_create(self, parent: Element) -> Element:
        self._place = next(self.config["places"], self.config["page"].place_of("/// steps"))
        attributes = {"class": "kz-card", "data-mode": self.options["mode"]}
        return SubElement(parent, "kodizi-steps", attributes)

    def on_markdown(self) -> str:
        return "block"

    def on_end(self, block: Element) -> None:
        if not len(block) or block[-1].tag != "ol":
            message = (
                "a steps block ends with a numbered list, one item a step. "
                "Start each step with `1.` and indent the rest of it by four spaces."
            )
            self.config["page"].report(Problem(self._place, message))
            return
        *lead, steps = block
        if any(part.tag == "ol" for part in lead):
            message = "text at the margin cuts these steps in two. Indent it by four spaces."
            self.config["page"].report(Problem(self._place, message))
        steps.set("class", "kz-steps")
        for step in steps:
            step.set("data-part", "step")
        block[:] = []
        if self.argument:
            SubElement(block, "p", {"data-part": "title"}).text = self.argument
        if lead:
            SubElement(block, "div", {"data-part": "lead"}).extend(lead)
        block.append(steps)


class CheckSteps(Preprocessor):
    """pymdownx.blocks would publish a faulty block as plain text, and knows no line numbers."""

    def __init__(self, md: Markdown, page: Page, config: dict[str, Any]) -> None:
        super().__init__(md)
        self._page, self._config = page, config

    def run(self, lines: list[str]) -> list[str]:
        if not self._page.is_nested and any("///" in line for line in lines):
            self._config["places"] = iter(list(self._sound_blocks()))
        return lines

    def _sound_blocks(self) -> Iterator[Place]:
        lines = [line.expandtabs(4).rstrip() for line in self._page.written]
        for source in list(scan(lines)):
            if isinstance(source, Fence):
                lines[source.start : source.end] = [""] * (source.end - source.start)
        for index, line in enumerate(lines):
            opening = OPENING.fullmatch(line)
            if opening and closest(opening[3].lower(), [Steps.NAME], 0.75):
                place = Place(self._page.name, index + 1)
                try:
                    _check_block(opening, lines[index + 1 :], place)
                    yield place
                except Problem as problem:
                    self._page.report(problem)


def _check_block(opening: re.Match[str], following: list[str], place: Place) -> None:
    prefix, slashes, name, rest = opening.groups()
    if name.lower() != Steps.NAME:
        raise Problem(place, f"unknown block '{name}'. Did you mean 'steps'?")
    if rest and not rest.startswith("|"):
        raise Problem(place, f"a title follows a bar. Write `{slashes} steps | {rest}`.")
    body = [line[len(prefix) :] for line in following]
    for number, line in enumerate(body, place.line + 1):
        if not line.startswith("    ") and not line.lstrip().startswith("mode:"):
            break
        option, here = OPTION.fullmatch(line), Place(place.file, number)
        if not option or option[1] != "mode" or not option[2].startswith(" "):
            raise Problem(here, "the one option is `mode: accumulate`, indented by four spaces.")
        check_mode(option[2].strip(" '\""), here)
    end = next((i for i, line in enumerate(body) if re.match(f"{slashes}(?!/)", line)), None)
    if end is None or body[end] != slashes:
        raise Problem(place, f"this block never ends. Close it with {slashes}, indented alike.")
    _check_items(body[:end], place)


def _check_items(body: list[str], place: Place) -> None:
    """Markdown takes a number right under a step's later paragraph for more of that paragraph."""
    paragraph_start = ""
    for number, line in enumerate(body, place.line + 1):
        if ITEM.match(line) and paragraph_start and not ITEM.match(paragraph_start):
            if not OPTION.fullmatch(paragraph_start) or number > place.line + 2:
                message = "this step would join the text above it. Put an empty line before it."
                raise Problem(Place(place.file, number), message)
            paragraph_start = line
        paragraph_start = line and (paragraph_start or line)


class StepsExtension(BlocksExtension):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        config = {"page": self._page, "places": iter(())}
        block_mgr.register(Steps, config)
        md.preprocessors.register(CheckSteps(md, self._page, config), "kodizi_steps", 32.5)


def extend(md: Markdown, page: Page) -> None:
    StepsExtension(page).extendMarkdown(md)
