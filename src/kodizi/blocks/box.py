"""A container that runs no code: an element around the author's Markdown."""

from abc import ABC, abstractmethod
from typing import ClassVar
from xml.etree.ElementTree import Element

from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.lines import Line
from kodizi.document.nodes import Container, Prose
from kodizi.document.options import option_lines
from kodizi.render.page import Page


class Box(ABC):
    NAME: ClassVar[str]
    MISTAKEN_NAMES: ClassVar[tuple[str, ...]] = ()  # besides those that are spelt much like it
    TAKES_TITLE: ClassVar[bool] = False

    def __init__(self, course: Course, container: Container) -> None:
        self.course, self.place = course, container.place
        opening, heading = f"{container.marker} {self.NAME}", container.heading
        if heading and not self.TAKES_TITLE:
            remedy = f"Put its text on the lines below `{opening}`."
            raise Problem(self.place, f"this block takes no title. {remedy}")
        if heading and not heading.startswith("|"):
            raise Problem(self.place, f"a title follows a bar. Write `{opening} | {heading}`.")
        self.title = Prose((Line(heading[1:].strip(), self.place),))
        options, self.content = option_lines(container)
        self.prepare(options, container)

    def prepare(self, options: list[Line], container: Container) -> None:
        if options:
            message = "indented text right below this line is read as options."
            raise Problem(self.place, f"{message} Remove the indentation.")

    @abstractmethod
    def create(self, page: Page) -> Element:
        """The element that Markdown then fills."""

    def finish(self, element: Element, title: str) -> None:  # noqa: B027 (most need nothing)
        """May rearrange the filled element, or raise a Problem."""
