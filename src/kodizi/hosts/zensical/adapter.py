"""Does under Zensical, which runs no plugins, what the plugin does under MkDocs."""

import atexit
import os
import shutil
import sys
from contextlib import suppress
from functools import reduce
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from mkdocs.utils import write_file

from kodizi.course.files import visible_files
from kodizi.course.problems import Problem, report
from kodizi.course.settings import course_from, place_of_setting
from kodizi.course.stamps import Stamps, stamps_of
from kodizi.hosts.zensical.pages import address_in_copy, read_pages
from kodizi.hosts.zensical.preview import is_serving, refresh_on_change
from kodizi.markdown.extension import PageExtension
from kodizi.site.build import Build, summary
from kodizi.site.iis import write_web_config
from kodizi.site.maths_font import cut_maths_font
from kodizi.site.offline import prepare_offline
from kodizi.site.theme_files import ASSETS, LEFT_OUT, THEME

# Zensical caches a page by its own text, though it also depends on code and on other pages, and
# the files that it publishes are made as it is converted. There is no switch for that cache, but
# Zensical converts again a page whose entry it cannot read, and it reads only 128 levels of JSON.
NEVER_CACHED: object = reduce(lambda inner, _: [inner], range(128), list[object]())


def extend(md: Markdown) -> None:
    context: Any = md.preprocessors["rendering_context"]
    # Zensical has several threads, but lets one at a time convert a page.
    if "kodizi_site" not in context.config:
        context.config["kodizi_site"] = Site(context.config)
    site: Site = context.config["kodizi_site"]
    # A page's own converter comes first; another extension may make more, for parts of it.
    is_page = "kodizi_never_cached" not in context.page.meta
    context.page.meta["kodizi_never_cached"] = NEVER_CACHED
    if is_page:
        site.follow_changes()
    name = site.build.course.name_of(site.build.course.docs_dir / context.page.path)
    PageExtension(site.build, name, "page" if is_page else "part").extendMarkdown(md)
    if is_page:
        md.postprocessors.register(EndPage(md, site, name), "kodizi_end", 0)


class Site:
    """Lasts as long as Zensical's configuration: for one build, or for all those of a preview."""

    def __init__(self, config: dict[str, Any]) -> None:
        if THEME not in map(Path, config["theme_dirs"]):
            cause = "under Zensical, widgets need kodizi's theme. Set theme.name to kodizi."
            _abort([Problem(place_of_setting("theme", Path(config["root_dir"])), cause)])
        # Zensical lists SuperFences itself, so the extension would leave it as it is.
        fences = config["mdx_configs"].setdefault("pymdownx.superfences", {})
        fences.setdefault("preserve_tabs", True)
        self._config = config
        self._inputs: set[Path] = set()  # outside the docs and the code folder
        self._start_build()
        if is_serving():
            Thread(target=self._refresh_pages, daemon=True).start()
        else:
            atexit.register(self._finish)  # Zensical gives no other sign that it has finished

    def follow_changes(self) -> None:
        if is_serving() and self._current_stamps() != self._stamps:
            self.build.close()
            self._start_build()

    def end_page(self, name: str) -> None:
        problems = self.build.problems
        self._pages_left.discard(name)
        self._made |= self.build.generated_files(name)
        if is_serving():
            self._write_made_files()
            self._stamps |= stamps_of([], self.build.inputs() - self._inputs)
            self._inputs |= self.build.inputs()
            if news := [problem for problem in problems if str(problem) not in self._reported]:
                print(report(news), file=sys.stderr, flush=True)
                self._reported.update(map(str, news))
        elif not self._pages_left:
            self._copy_notebooks()
            if problems:
                self._finish()  # before any page is written

    def _start_build(self) -> None:
        root = Path(self._config["root_dir"]).resolve()
        try:
            course = course_from(self._config, root)
        except Problem as problem:
            _abort([problem])
        build = self.build = Build(course, root / self._config["site_dir"])
        self._stamps = self._current_stamps()
        read_pages(build, self._config)
        build.start(list(build.pages), with_notebooks=not is_serving())
        self._pages_left = build.pages.keys() - build.unreadable.keys() - build.notebooks.keys()
        self._reported: set[str] = set()
        self._made: dict[str, bytes] = {}  # by their paths in the site

    def _current_stamps(self) -> Stamps:
        course = self.build.course
        return stamps_of([course.docs_dir, course.code_dir], list(self._inputs))

    def _refresh_pages(self) -> None:
        from zensical.config import get_config

        announced = self._stamps

        def has_changed() -> bool:
            nonlocal announced
            before, announced = announced, self._current_stamps()
            return before != announced

        refresh_on_change(self.build.course, has_changed, lambda: get_config() is self._config)
        self.build.close()

    def _copy_notebooks(self) -> None:
        """Zensical makes no page of one, and copies it without the code that it imports."""
        build = self.build
        while build.notebooks:
            name, notebook = build.notebooks.popitem()
            inside = (build.course.root / name).relative_to(build.course.docs_dir)
            try:
                copy = notebook.download(build.publishing, address_in_copy(inside, self._config))
                self._made[inside.as_posix()] = copy
            except Problem as problem:
                build.problems.append(problem)

    def _write_made_files(self) -> None:
        for name, data in self._made.items():
            (self.build.site_dir / name).unlink(missing_ok=True)  # it may be a link to the source
            write_file(data, str(self.build.site_dir / name))

    def _finish(self) -> None:
        build, site_dir = self.build, self.build.site_dir
        self._copy_notebooks()
        self._remove_what_is_left_out()
        build.close()
        if build.problems:
            _abort(build.problems)
        self._write_made_files()
        cut_maths_font(site_dir, build.course.root)
        prepare_offline(site_dir)
        write_web_config(site_dir)
        print(summary([build]))

    def _remove_what_is_left_out(self) -> None:
        """Zensical has copied the docs whole, and the theme too."""
        build, site_dir, docs_dir = self.build, self.build.site_dir, self.build.course.docs_dir
        private = filter(build.publishing.reason, visible_files(docs_dir))
        for path in private:
            copy = site_dir / path.relative_to(docs_dir)
            copy.unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs(copy.parent)
        # The theme's own package would make site/ a rival of Python's `site`.
        left_out = [path for pattern in LEFT_OUT for path in (site_dir / ASSETS).glob(pattern)]
        for path in (site_dir / "__init__.py", *left_out):
            path.unlink(missing_ok=True)
        for folder in list(site_dir.rglob("__pycache__")):
            shutil.rmtree(folder, ignore_errors=True)


class EndPage(Postprocessor):
    def __init__(self, md: Markdown, site: Site, name: str) -> None:
        super().__init__(md)
        self._site, self._name = site, name

    def run(self, text: str) -> str:
        self._site.end_page(self._name)
        return text


def _abort(problems: list[Problem]) -> NoReturn:
    """Zensical would wrap any exception, SystemExit too, in two tracebacks."""
    sys.stdout.flush()
    print(report(problems), file=sys.stderr, flush=True)
    os._exit(1)
