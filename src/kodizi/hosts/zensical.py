"""Does under Zensical, which runs no plugins, what the plugin does under MkDocs."""

import atexit
import os
import shutil
import sys
from functools import reduce
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

from markdown import Markdown
from markdown.postprocessors import Postprocessor

from kodizi.course.problems import Problem, report
from kodizi.course.settings import course_from, place_of_setting
from kodizi.hosts.build import Build
from kodizi.hosts.offline import prepare_offline
from kodizi.hosts.stamps import stamps_of
from kodizi.hosts.zensical_notebooks import NotebookDownloads
from kodizi.hosts.zensical_preview import is_serving, refresh_on_change
from kodizi.run.fingerprints import PACKAGE

# Zensical caches a page by its own text, though it also depends on code and on other pages, and
# the files that it publishes are made as it is converted. There is no switch for that cache, but
# Zensical converts again a page whose entry it cannot read, and it reads only 128 levels of JSON.
NEVER_CACHED: object = reduce(lambda inner, _: [inner], range(128), list[object]())


def build_of(md: Markdown) -> Build | None:
    """None under MkDocs."""
    if "rendering_context" not in md.preprocessors:
        return None
    context: Any = md.preprocessors["rendering_context"]
    context.page.meta["kodizi_never_cached"] = NEVER_CACHED
    # Zensical has several threads, but lets one at a time convert a page.
    if "kodizi_site" not in context.config:
        context.config["kodizi_site"] = Site(context.config)
    site: Site = context.config["kodizi_site"]
    if not site.build.is_converting:
        site.begin_page(context.page.path)
        md.postprocessors.register(EndPage(md, site), "kodizi_end", -1)
    return site.build


class Site:
    """Lasts as long as Zensical's configuration: for one build, or for all those of a preview."""

    def __init__(self, config: dict[str, Any]) -> None:
        if PACKAGE / "theme" not in map(Path, config["theme_dirs"]):
            cause = "under Zensical, widgets need kodizi's theme. Set theme.name to kodizi."
            _abort([Problem(place_of_setting("theme", Path(config["root_dir"])), cause)])
        # Zensical lists SuperFences itself, so the extension would leave it as it is.
        fences = config["mdx_configs"].setdefault("pymdownx.superfences", {})
        fences.setdefault("preserve_tabs", True)
        self._config = config
        self._start_build()
        if is_serving():
            Thread(target=self._follow_changes, daemon=True).start()
        else:
            self._notebooks = NotebookDownloads(
                self.build, config["site_url"], config["use_directory_urls"]
            )
            atexit.register(self._finish)  # Zensical gives no other sign that it has finished

    def begin_page(self, path: str) -> None:
        if is_serving() and stamps_of(self.build.course) != self._stamps:
            self.build.close()
            self._start_build()
        self.build.current_page = self.build.course.name_of(self.build.course.docs_dir / path)

    def end_page(self) -> None:
        problems = self.build.problems
        self._pages_left.discard(self.build.current_page)
        if is_serving():
            if news := [problem for problem in problems if str(problem) not in self._reported]:
                print(report(news), file=sys.stderr, flush=True)
                self._reported.update(map(str, news))
        elif not self._pages_left:
            self._notebooks.wait()
            if problems:
                self._finish()  # before any page is written

    def _start_build(self) -> None:
        root = Path(self._config["root_dir"]).resolve()
        try:
            course = course_from(self._config, root)
        except Problem as problem:
            _abort([problem])
        self._stamps = stamps_of(course)
        build = self.build = Build(course, root / self._config["site_dir"])
        course.extensions["kodizi"] = {"build": build}
        build.problems += build.plan.unreadable.values()
        self._pages_left = build.plan.pages.keys() - build.plan.unreadable.keys()
        self._reported: set[str] = set()

    def _follow_changes(self) -> None:
        from zensical.config import get_config

        refresh_on_change(self.build.course, self._stamps, lambda: get_config() is self._config)
        self.build.close()

    def _finish(self) -> None:
        self._notebooks.wait()
        self.build.close()
        if self.build.problems:
            _abort(self.build.problems)
        self._notebooks.replace_originals()
        # Zensical copies a theme whole, and these would make site/ a rival of Python's `site`.
        (self.build.site_dir / "__init__.py").unlink(missing_ok=True)
        shutil.rmtree(self.build.site_dir / "__pycache__", ignore_errors=True)
        prepare_offline(self.build.site_dir)


class EndPage(Postprocessor):
    def __init__(self, md: Markdown, site: Site) -> None:
        super().__init__(md)
        self._site = site

    def run(self, text: str) -> str:
        self._site.end_page()
        return text


def _abort(problems: list[Problem]) -> NoReturn:
    """Zensical would wrap any exception, SystemExit too, in two tracebacks."""
    sys.stdout.flush()
    print(report(problems), file=sys.stderr, flush=True)
    os._exit(1)
