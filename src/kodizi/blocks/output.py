"""A Python block with markdown-exec's own options: it shows what it prints."""

from typing import Any

from markdown import Markdown
from markdown_exec import base_format, code_block, validator
from markupsafe import Markup

from kodizi.blocks.block import FenceBlock
from kodizi.course.files import find_inside
from kodizi.course.problems import Problem, did_you_mean
from kodizi.render.page import Page
from kodizi.render.trace import render_figures
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run
from kodizi.runtime.protocol import Result, printed

LISTING_OPTIONS = {"title", "hl_lines", "linenums"}
FLAGS = {"html", "updatetoc", "interactive"}
VALUES = {"source", "result", "session", "tabs", "idprefix", "workdir", "width", "returncode"}
SOURCE_PLACES = (
    "above",
    "below",
    "block",
    "material-block",
    "tabbed-left",
    "tabbed-right",
    "console",
)


class OutputBlock(FenceBlock):
    OPTIONS = FenceBlock.OPTIONS | LISTING_OPTIONS | FLAGS | VALUES

    def prepare(self) -> None:
        options, course = self.options, self.course
        for name in FLAGS:
            options.flag(name)
        if (source := options.get("source")) and source not in SOURCE_PLACES:
            raise Problem(self.place, f'source="{source}"? {did_you_mean(source, SOURCE_PLACES)}')
        if "|" not in options.get("tabs", "|").replace(r"\|", ""):
            raise Problem(self.place, '`tabs` takes two titles. Write tabs="Kod|Çıktı".')
        self.session = options.get("session", "")
        self.status = options.number("returncode")
        self.cell = program = make_program(course, self.example, self.path, trace=False)
        if "workdir" in options:
            folder = find_inside(course.root, options["workdir"], self.place)
            program["cwd"] = course.name_of(folder)
        elif self.path is None:
            program["cwd"] = "."
        if width := options.number("width"):
            program["width"] = width

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course.limits, self.status)
        check_output(self.example, result)

    @property
    def _has_no_ids(self) -> bool:
        """Tabs and line anchors are numbered through the site, so their HTML cannot be reused."""
        highlight = self.course.extensions.get("pymdownx.highlight", {})
        anchors = any(map(highlight.get, ("anchor_linenums", "line_anchors", "line_spans")))
        return not (anchors or "tabbed" in self.options.get("source", ""))

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        settings: dict[str, Any] = {}
        inputs = {name: value for name, value in self.options.items() if name in self.OPTIONS}
        validator("python", {**inputs, "exec": "on"}, settings, {}, md)
        settings["extra"] = {name: inputs[name] for name in inputs if name in LISTING_OPTIONS}
        settings["workdir"] = settings["width"] = None  # the run had them, not this process
        output = printed(result)
        is_text = bool(settings["result"] or settings["source"] == "console")
        if is_text:
            traceback = result["error"]["traceback"] if result["error"] else ""
            output = (output + traceback).removesuffix("\n")
        elif result["error"]:
            output += "\n\n" + code_block("pytb", result["error"]["traceback"].rstrip())

        only_fences = is_text and not settings["html"] and self._has_no_ids

        def convert() -> str:
            with page.nested_markdown(only_fences):
                return base_format(
                    language="python",
                    run=lambda *_, **__: output,
                    code=self.example.listing,
                    md=md,
                    **settings,
                )

        if only_fences:
            extensions = {**self.course.extensions, "kodizi": None}
            inputs_of_html: list[object] = [
                "output",
                self.example.listing,
                output,
                settings,
                extensions,
            ]
            shown: str = Markup(page.remember(inputs_of_html, convert))
        else:
            shown = convert()
        figures = render_figures(result["output"], self.course.language)
        # Markup stays Markup, and Markdown stays Markdown.
        return type(shown)(f"{shown}\n\n<p>{figures}</p>") if figures else shown
