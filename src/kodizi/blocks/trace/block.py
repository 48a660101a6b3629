"""A traced block: the stepper."""

from markdown import Markdown
from markdown_exec import base_format

from kodizi.blocks.program import ProgramBlock
from kodizi.blocks.trace.html import render_trace
from kodizi.blocks.trace.note_markup import note_markup
from kodizi.course.problems import Problem
from kodizi.render.page import Page
from kodizi.runtime.protocol import Result


class TraceBlock(ProgramBlock):
    NAME = "trace"
    OPTIONS = ProgramBlock.OPTIONS | {"trace"}

    def prepare(self) -> None:
        super().prepare()
        self.markups: list[str] = []
        for note, (_, place) in zip(self.program["notes"], self.example.notes(), strict=True):
            try:
                markup = None if "kind" in note else note_markup(note["text"])
            except ValueError as error:
                raise Problem(place, str(error)) from None
            if markup is not None:
                note["markup"] = len(self.markups)
                self.markups.append(markup)

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        def run(*_: object, **__: object) -> str:
            return render_trace(
                self.program,
                result,
                markups=self.markups,
                key=self.saved_as,
                membership=self.membership,
                title=self.options.get("title"),
                editable=self.runs_in_browser,
                language=self.course.language,
                publish=page.publish,
            )

        return base_format(language="python", run=run, code=self.example.listing, md=md, html=True)
