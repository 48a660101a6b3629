"""The Markdown extension: all of kodizi that both MkDocs and Zensical run."""

import pkgutil
from dataclasses import replace
from importlib import import_module
from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from kodizi.hosts import zensical
from kodizi.hosts.build import Build
from kodizi.hosts.preprocessors import RunBlocks, StashBlocks
from kodizi.hosts.progress import ProgressExtension
from kodizi.render import extensions
from kodizi.render.page import Page

# Loaded unless the course lists them itself, so that its mkdocs.yml can be short.
COMPANIONS: dict[str, dict[str, Any]] = {
    "abbr": {},
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "md_in_html": {},
    "tables": {},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {"preserve_tabs": True},
    "pymdownx.tabbed": {"alternate_style": True},
}
ELEMENTS = ["kodizi-trace", "kodizi-steps", "kodizi-app", "kodizi-exercise", "kodizi-progress"]
SYNTAX = [f"{extensions.__name__}.{m.name}" for m in pkgutil.iter_modules(extensions.__path__)]


class KodiziExtension(Extension):
    """The MkDocs plugin passes its `build`; `outer` is the page whose block printed this text."""

    def __init__(self, build: Build | None = None, outer: Page | None = None) -> None:
        super().__init__()
        self._build, self._outer = build, outer

    def extendMarkdown(self, md: Markdown) -> None:
        build = self._build or zensical.build_of(md)
        if build is None:  # MkDocs tries each extension out before any plugin runs
            md.preprocessors.register(MissingPlugin(md), "kodizi", 33)
            return
        page = self._outer or build.page(build.current_page)
        if self._outer or build.is_converting:
            page = replace(page, is_nested=True)

        listed = {name.removeprefix("markdown.extensions.") for name in build.course.extensions}
        if self._outer:
            listed |= {"pymdownx.highlight", "pymdownx.superfences"}
        md.registerExtensions([name for name in COMPANIONS if name not in listed], COMPANIONS)
        md.block_level_elements += ELEMENTS

        blocks = RunBlocks(md, build, page)
        md.preprocessors.register(blocks, "kodizi", 33)
        md.preprocessors.register(StashBlocks(md, blocks), "kodizi_stash", 29)
        for name in SYNTAX:
            import_module(name).extend(md, page)
        ProgressExtension(build.plan, page).extendMarkdown(md)
        if not page.is_nested:
            md.postprocessors.register(FinishPage(md, build, page), "kodizi", 0)


class MissingPlugin(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        raise SystemExit("kodizi's plugin is missing. Add `kodizi` under `plugins` in mkdocs.yml.")


class FinishPage(Postprocessor):
    def __init__(self, md: Markdown, build: Build, page: Page) -> None:
        super().__init__(md)
        self._build, self._page = build, page

    def run(self, text: str) -> str:
        self._build.is_converting = False
        if "<kodizi-" not in text:
            return text
        return f"{text}\n{self._build.site_data(self._page.name)}"
