"""Puts the results of a page's blocks in their places, before Markdown touches any text."""

import re

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markupsafe import Markup

from kodizi.blocks.reading import Found, find_blocks
from kodizi.course.problems import Problem
from kodizi.document.page import Fence, scan
from kodizi.hosts.build import Build
from kodizi.render.page import Page, render_problem

# Markdown's own placeholders do not survive its whitespace pass, which comes between our two.
MARK = "\ufdd0"
MARKED = re.compile(f"{MARK}(\\d+){MARK}")
SWITCHED_OFF = re.compile(
    r"""\s(exec|trace|browser|file|session|source|result)=("[^"]*"|'[^']*')"""
)


class RunBlocks(Preprocessor):
    def __init__(self, md: Markdown, build: Build, page: Page) -> None:
        super().__init__(md)
        self._build, self._page = build, page
        self.html: list[str] = []

    def run(self, lines: list[str]) -> list[str]:
        page, plan = self._page, self._build.plan
        if page.is_nested:
            found = find_blocks(page.course, lines, [page.place_of("")] * len(lines))
        else:
            self._build.is_converting = True
            self._switch_off_snippets()
            try:
                if page.name in plan.unreadable:
                    raise plan.unreadable[page.name]
                lines = plan.snippets.include(lines, page.written, page.name)
            except Problem as problem:
                return [self._failed(problem)]
            found = plan.convert(page.name, page.written, lines)
        lines = lines.copy()
        for each, text in reversed([(each, self._render(each)) for each in found]):
            source = each.source
            if isinstance(source, Fence):
                gap = [""] if "".join(lines[source.end : source.end + 1]).strip() else []
                block = ["", *text.split("\n"), *gap]
                lines[source.start : source.end] = [source.prefix + line for line in block]
            else:
                line, (start, end) = lines[source.start], source.columns
                lines[source.start] = line[:start] + text + line[end:]
        return _show_switched_off_blocks(lines)

    def _switch_off_snippets(self) -> None:
        """They are included here, once: a printed `--8<--` line must not include a file."""
        if "snippet" in self.md.preprocessors:
            self.md.preprocessors["snippet"].run = list  # type: ignore[method-assign,assignment]

    def _render(self, found: Found) -> str:
        try:
            result = self._build.plan.result(found.block)
            assert not isinstance(found.block, Problem)
            text = found.block.render(result, self._page, self.md)
        except Problem as problem:
            return self._failed(problem)
        return self._mark(text) if isinstance(text, Markup) and text else str(text)

    def _failed(self, problem: Problem) -> str:
        self._page.report(problem)
        return self._mark(render_problem(problem))

    def _mark(self, html: str) -> str:
        self.html.append(html)
        return f"{MARK}{len(self.html) - 1}{MARK}"


class StashBlocks(Preprocessor):
    def __init__(self, md: Markdown, blocks: RunBlocks) -> None:
        super().__init__(md)
        self._html = blocks.html

    def run(self, lines: list[str]) -> list[str]:
        def stash(mark: re.Match[str]) -> str:
            return self.md.htmlStash.store(self._html[int(mark[1])])

        return [MARKED.sub(stash, line) if MARK in line else line for line in lines]


def _show_switched_off_blocks(lines: list[str]) -> list[str]:
    """SuperFences would not see a fence in a Python block that says exec="off"."""
    if any("exec=" in line for line in lines):
        for source in scan(lines):
            if isinstance(source, Fence) and re.match(r"\s*py\w*\s.*\bexec=", source.header):
                lines[source.start] = SWITCHED_OFF.sub("", lines[source.start])
    return lines
