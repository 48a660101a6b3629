"""A Python block with markdown-exec's own options: it shows what it prints."""

import re
from typing import Any

from markdown import Markdown
from markdown_exec import base_format, code_block, validator

from kodizi.blocks.block import FenceBlock
from kodizi.blocks.trace.html import render_figures
from kodizi.course.files import find_inside
from kodizi.course.problems import Problem, did_you_mean
from kodizi.render.listing import LINE_IDS
from kodizi.render.page import Page
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run
from kodizi.runtime.protocol import Result, printed
from kodizi.runtime.screen import shown_html, shown_text

LISTING_OPTIONS = {"title", "title_mode", "hl_lines", "linenums"}
FLAGS = {"html", "updatetoc", "interactive"}
VALUES = {"source", "result", "session", "tabs", "idprefix", "workdir", "width", "returncode"}
SOURCE_PLACES = {"above", "below", "block", "material-block", "console"}
SOURCE_PLACES |= {"tabbed-left", "tabbed-right"}
UNCOLOURED = ("ansi", "text", "txt", "plain", "output", "console")  # the program's colours show
COLOURED_LINE = "\ufdd2"  # holds its place while markdown-exec lays the block out


class OutputBlock(FenceBlock):
    OPTIONS = FenceBlock.OPTIONS | LISTING_OPTIONS | FLAGS | VALUES
    LANGUAGE = "python"

    def prepare(self) -> None:
        options, course = self.options, self.course
        for name in FLAGS:
            options.flag(name)
        if (source := options.get("source")) and source not in SOURCE_PLACES:
            raise Problem(self.place, f'source="{source}"? {did_you_mean(source, SOURCE_PLACES)}')
        if "|" not in options.get("tabs", "|").replace(r"\|", ""):
            raise Problem(self.place, '`tabs` takes two titles. Write tabs="Code|Result".')
        self.session = options.get("session", "")
        self.status = options.number("returncode")
        self.listing = self.example.listing
        self.cell = self.program = make_program(course, self.example, self.path, trace=False)
        if "workdir" in options:
            folder = find_inside(course.root, options["workdir"], self.place)
            self.program["cwd"] = course.name_of(folder)
        elif self.path is None:
            self.program["cwd"] = "."
        if width := options.number("width"):
            self.program["width"] = width

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course, self.status)
        check_output(self.example, result)

    def output(self, result: Result) -> str:
        return shown_text(printed(result))

    def render(self, result: Result, page: Page, md: Markdown) -> list[str]:
        settings = self._settings(md)
        output = self.output(result)
        is_text = bool(settings["result"] or settings["source"] == "console")
        if is_text:
            traceback = result["error"]["traceback"] if result["error"] else ""
            output = (output + traceback).removesuffix("\n")
        elif result["error"]:
            output += "\n\n" + code_block("pytb", result["error"]["traceback"].rstrip())
        coloured = _coloured_lines(result) if settings["result"] in UNCOLOURED else []
        if coloured:
            output = "\n".join(
                [COLOURED_LINE] * len(coloured) + output.split("\n")[len(coloured) :]
            )
        if coloured or settings["result"] == "ansi":
            settings["result"] = "text"
        only_fences = is_text and not settings["html"] and self._has_no_ids

        def convert() -> str:
            with page.nested_markdown(self.place, only_fences):
                return base_format(
                    language=self.LANGUAGE,
                    run=lambda *_, **__: output,
                    code=self.listing,
                    md=md,
                    **settings,
                )

        inputs: list[object] = [
            self.LANGUAGE,
            self.listing,
            output,
            settings,
            self.course.extensions,
        ]
        html = page.remember(inputs, convert) if only_fences else convert()
        if coloured:
            lines = iter(coloured)
            html = re.sub(COLOURED_LINE, lambda _: next(lines, ""), html)
        figures = render_figures(result["output"], self.course.language)
        return [html, figures and f"<p>{figures}</p>"]

    def _settings(self, md: Markdown) -> dict[str, Any]:
        settings: dict[str, Any] = {}
        validator("python", {**self.options, "exec": "on"}, settings, {}, md)
        settings["extra"] = {k: v for k, v in self.options.items() if k in LISTING_OPTIONS}
        settings["workdir"] = settings["width"] = None  # the run had them, not this process
        return settings

    @property
    def _has_no_ids(self) -> bool:
        """Tabs and line anchors are numbered through the site, so their HTML cannot be reused."""
        highlight = self.course.extensions.get("pymdownx.highlight", {})
        anchors = any(map(highlight.get, LINE_IDS))
        return not (anchors or "tabbed" in self.options.get("source", ""))


def _coloured_lines(result: Result) -> list[str]:
    """As HTML, or none if the program printed no colour."""
    html = shown_html(printed(result)) if "\x1b" in printed(result) else ""
    return re.sub(r"\n(?=(</span>)?\Z)", "", html).split("\n") if "<span" in html else []
