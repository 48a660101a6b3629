"""A cell in a page's text."""

from markdown import Markdown
from markdown_exec import base_format

from kodizi.blocks.cell.html import cell_frame, render_output
from kodizi.blocks.program import ProgramBlock
from kodizi.blocks.trace.html import render_error
from kodizi.render.page import Page
from kodizi.runtime.protocol import Result


class CellBlock(ProgramBlock):
    NAME = "edit"
    OPTIONS = ProgramBlock.OPTIONS | {"edit"}

    def prepare(self) -> None:
        super().prepare()
        self.program["trace"] = False  # its notes wait for "Step through this"
        self.program["is_cell"] = True

    def shown_value(self, result: Result) -> object:
        """Tables and the like. A picture's bytes differ from one machine to the next."""
        rich = [text for stream, text in result["output"] if stream == "image" and text[0] == "<"]
        return rich or None

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        def convert(text: str) -> str:
            with page.nested_markdown(self.place):
                return base_format(language="python", run=lambda *_, **__: text, code="", md=md)

        language, error = self.course.language, result["error"]
        opening, closing = cell_frame(
            self.program,
            key=self.saved_as if self.runs_in_browser else "",
            title=self.options.get("title", ""),
            membership=self.membership,
            error=render_error(error, language) if error else "",
        )
        return opening + render_output(result["output"], language, convert) + closing
