"""`/// steps`: a numbered list that is revealed item by item."""

import re
from xml.etree.ElementTree import Element, SubElement

from kodizi.blocks.box import Box
from kodizi.course.problems import Place, Problem, did_you_mean
from kodizi.document.lines import Line, width_of, without_prefix
from kodizi.document.nodes import Container, Prose
from kodizi.document.options import OPTION_LINE
from kodizi.render.page import Page

MODES = ("replace", "accumulate")
ITEM = re.compile(r" {0,3}\d+\. ")
ONE_OPTION = "the one option is `mode: accumulate`, indented by four spaces."


def check_mode(mode: str, place: Place) -> None:
    if mode not in MODES:
        raise Problem(place, f"unknown mode '{mode}'. {did_you_mean(mode, MODES)}")


class StepsBox(Box):
    NAME = "steps"
    TAKES_TITLE = True

    def prepare(self, options: list[Line], container: Container) -> None:
        self._mode = MODES[0]
        for line in options:
            option = OPTION_LINE.fullmatch(line.text)
            if not option or option[1].lower() != "mode":
                raise Problem(line.place, ONE_OPTION)
            self._mode = option[2].strip(" '\"").lower()
            check_mode(self._mode, line.place)
        self._check_items(width_of(container.prefix))

    def _check_items(self, width: int) -> None:
        """Markdown takes a number right under a step's later paragraph for more of it."""
        for node in self.content:
            paragraph_start = ""
            for line in node.lines if isinstance(node, Prose) else ():
                text = (without_prefix(line.text, width) or "").expandtabs(4).rstrip()
                if line is self.content[0].lines[0] and text.startswith("mode:"):
                    raise Problem(line.place, ONE_OPTION)
                if ITEM.match(text) and paragraph_start and not ITEM.match(paragraph_start):
                    message = "this step would join the text above it. Put an empty line before it."
                    raise Problem(line.place, message)
                paragraph_start = text and (paragraph_start or text)

    def create(self, page: Page) -> Element:
        return Element("kodizi-steps", {"class": "kz-card", "data-mode": self._mode})

    def finish(self, element: Element, title: str) -> None:
        if not len(element) or element[-1].tag != "ol":
            raise Problem(
                self.place,
                "a steps block ends with a numbered list, one item a step. "
                "Start each step with `1.` and indent the rest of it by four spaces.",
            )
        *lead, steps = element
        if any(part.tag == "ol" for part in lead):
            message = "text at the margin cuts these steps in two. Indent it by four spaces."
            raise Problem(self.place, message)
        steps.set("class", "kz-steps")
        for step in steps:
            step.set("data-part", "step")
        element[:] = []
        if title:
            SubElement(element, "p", {"data-part": "title"}).text = title
        if lead:
            SubElement(element, "div", {"data-part": "lead"}).extend(lead)
        element.append(steps)
