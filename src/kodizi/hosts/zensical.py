"""Does under Zensical, which runs no plugins, what the plugin does under MkDocs."""

import atexit
import os
import sys
from functools import reduce
from pathlib import Path
from typing import Any, NoReturn

from markdown import Markdown
from markdown.postprocessors import Postprocessor

from kodizi.hosts.build import Build
from kodizi.hosts.zensical_preview import is_serving, restart_on_change
from kodizi.parse.course import course_from
from kodizi.parse.problems import Problem, report

# Zensical caches a page by its own text, though it also depends on code and on other pages, and
# the files that it publishes are made as it is converted. There is no switch for that cache, but
# Zensical converts again a page whose entry it cannot read, and it reads only 128 levels of JSON.
NEVER_CACHED: object = reduce(lambda inner, _: [inner], range(128), list[object]())


def build_of(md: Markdown) -> Build | None:
    """None under MkDocs. Raises a Problem if a course that is being served has a bad setting."""
    if "rendering_context" not in md.preprocessors:
        return None
    context: Any = md.preprocessors["rendering_context"]
    context.page.meta["kodizi_never_cached"] = NEVER_CACHED
    # Zensical converts one page at a time, and reads its configuration anew for each build.
    config = context.config
    if "kodizi_build" not in config:
        config["kodizi_build"] = _start(config)
    build: ZensicalBuild = config["kodizi_build"]
    if not build.is_converting:
        build.current_page = build.course.name_of(build.course.docs_dir / context.page.path)
        md.postprocessors.register(ReportProblems(md, build), "kodizi_report", -1)
    return build


class ZensicalBuild(Build):
    def __init__(self, config: dict[str, Any]) -> None:
        root = Path(config["root_dir"]).resolve()
        course = course_from(config, root)
        if is_serving():
            restart_on_change(config, [course.docs_dir, course.code_dir], self.close)
        super().__init__(course, root / config["site_dir"])
        course.extensions["kodizi"] = {"build": self}
        self.problems += self.plan.unreadable.values()
        self._pages_left = self.plan.pages.keys() - self.plan.unreadable.keys()

    def page_converted(self) -> None:
        if self.current_page in self._pages_left:
            self._pages_left.remove(self.current_page)
            if not is_serving():
                if not self._pages_left and self.problems:
                    self.end()  # before any page is written
            elif self.problems:
                print(report(self.problems), file=sys.stderr, flush=True)
                self.problems.clear()

    def end(self) -> None:
        self.close()
        if self.problems:
            _abort(self.problems)


class ReportProblems(Postprocessor):
    def __init__(self, md: Markdown, build: ZensicalBuild) -> None:
        super().__init__(md)
        self._build = build

    def run(self, text: str) -> str:
        self._build.page_converted()
        return text


def _start(config: dict[str, Any]) -> ZensicalBuild:
    # Zensical lists SuperFences itself, so the extension would leave it as it is.
    config["mdx_configs"].setdefault("pymdownx.superfences", {}).setdefault("preserve_tabs", True)
    if is_serving():
        return ZensicalBuild(config)
    try:
        build = ZensicalBuild(config)
    except Problem as problem:
        _abort([problem])
    atexit.register(build.end)  # also for a build whose last page never reaches Markdown
    return build


def _abort(problems: list[Problem]) -> NoReturn:
    """Zensical would wrap any exception, SystemExit too, in two tracebacks."""
    sys.stdout.flush()
    print(report(problems), file=sys.stderr, flush=True)
    os._exit(1)
