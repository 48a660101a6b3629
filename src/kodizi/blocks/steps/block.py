"""A block whose output is revealed step by step."""

from markdown import Markdown
from markdown_exec import base_format
from markupsafe import Markup

from kodizi.blocks.block import FenceBlock
from kodizi.blocks.steps.box import MODES, check_mode
from kodizi.course.problems import Problem
from kodizi.kit.html import raw, tag
from kodizi.kit.steps import SEPARATOR
from kodizi.render.page import Page
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run
from kodizi.runtime.protocol import Result, printed
from kodizi.runtime.screen import shown_text


class StepsBlock(FenceBlock):
    NAME = "steps"
    OPTIONS = FenceBlock.OPTIONS | {"steps", "mode", "session", "title"}

    def prepare(self) -> None:
        self.mode = self.options.get("mode", MODES[0])
        check_mode(self.mode, self.place)
        self.session = self.options.get("session", "")
        self.cell = program = make_program(self.course, self.example, self.path, trace=False)
        if self.path is None:
            program["cwd"] = "."

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course)
        check_output(self.example, result)
        steps = printed(result).split(SEPARATOR)[1:]
        if not steps:
            raise Problem(
                self.place, "this block made no step. Call `step(…)` from kodizi.kit.steps."
            )
        for number, text in enumerate(steps, 1):
            if not text.strip():
                raise Problem(self.place, f"step {number} is empty. Give `step(…)` what it shows.")

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        output = shown_text(printed(result))
        with page.nested_markdown(self.place):
            html = base_format(language="python", run=lambda *_, **__: output, code="", md=md)
        lead, *steps = str(html).split(SEPARATOR)
        if len(steps) != output.count(SEPARATOR):
            raise Problem(self.place, "a step leaves a code fence open. Close it in the same step.")
        title = self.options.get("title")
        return Markup(
            tag.kodizi_steps(
                tag.p(title, data_part="title") if title else None,
                tag.div(raw(lead), data_part="lead") if lead.strip() else None,
                tag.ol((tag.li(raw(step), data_part="step") for step in steps), class_="kz-steps"),
                class_="kz-card",
                data_mode=self.mode,
            )
        )
