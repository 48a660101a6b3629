"""`/// progress`: the course's exercises as links, which the browser marks with a reader's work."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element

from kodizi.blocks.box import Box
from kodizi.course.problems import Problem
from kodizi.document.lines import Line
from kodizi.document.nodes import Container
from kodizi.render.page import Page


class Progress(Box):
    """Its title names a folder of the docs, whose exercises alone are then counted."""

    NAME = "progress"
    TAKES_TITLE = True

    def prepare(self, options: list[Line], container: Container) -> None:
        super().prepare(options, container)
        name = self.title.written
        self._folder = Path(os.path.normpath(self.course.docs_dir / name.strip("/")))
        if not self._folder.is_dir():
            cause = f"the docs have no folder '{name}'. Name one, or remove the name."
            raise Problem(self.place, cause)

    def create(self, page: Page) -> Element:
        element = Element("kodizi-progress", {"data-search-exclude": ""})
        element.extend(page.progress(self._folder))
        return element


KINDS = [Progress]
