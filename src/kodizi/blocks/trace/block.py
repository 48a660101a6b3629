"""A traced block: the stepper."""

from markdown import Markdown
from markdown_exec import base_format

from kodizi.blocks.block import FenceBlock
from kodizi.blocks.trace.html import render_trace
from kodizi.blocks.trace.note_markup import note_markup
from kodizi.course.problems import Problem
from kodizi.render.page import Page
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run
from kodizi.runtime.protocol import Result


class TraceBlock(FenceBlock):
    NAME = "trace"
    OPTIONS = FenceBlock.OPTIONS | {"trace", "browser", "title"}

    def prepare(self) -> None:
        self.cell = self.program = make_program(self.course, self.example, self.path, trace=True)
        self.id = self.options.get("id", "")
        self.saved_as = self.key
        self.runs_in_browser = self.options.flag("browser", default=True)
        self.markups: list[str] = []
        for note, (_, place) in zip(self.program["notes"], self.example.notes(), strict=True):
            try:
                markup = None if "kind" in note else note_markup(note["text"])
            except ValueError as error:
                raise Problem(place, str(error)) from None
            if markup is not None:
                note["markup"] = len(self.markups)
                self.markups.append(markup)

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course)
        check_output(self.example, result)

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        def run(*_: object, **__: object) -> str:
            return render_trace(
                self.program,
                result,
                markups=self.markups,
                key=self.key,
                title=self.options.get("title"),
                editable=self.runs_in_browser,
                language=self.course.language,
                publish=page.publish,
            )

        return base_format(language="python", run=run, code=self.example.listing, md=md, html=True)
