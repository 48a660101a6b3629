"""The MkDocs plugin: hands MkDocs' events to the edition that is being built."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory

from kodizi.course.problems import Problem, report
from kodizi.course.settings import CACHE_FOLDER
from kodizi.hosts.mkdocs import assets, languages, material, navigation, search
from kodizi.hosts.mkdocs.copying import reuse_copies
from kodizi.hosts.mkdocs.edition import Edition
from kodizi.hosts.mkdocs.notebooks import add_notebook_pages
from kodizi.hosts.mkdocs.preview import Preview
from kodizi.hosts.mkdocs.stylesheets import trim_stylesheets
from kodizi.hosts.mkdocs.templates import compile_ahead, reuse_templates
from kodizi.run.cache import Cache
from kodizi.run.garbage_collection import collect_less
from kodizi.site.build import summary
from kodizi.site.iis import write_web_config
from kodizi.site.large_files import LargeFiles
from kodizi.site.maths_font import cut_maths_font
from kodizi.site.offline import prepare_offline

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("kodizi")
FIRST, LAST = event_priority(110), event_priority(-110)  # other plugins keep within ±100


class NoOptions(Config):  # type: ignore[no-untyped-call]
    """Settings go under `extra.kodizi`, where every host and the checks can read them."""


class KodiziPlugin(BasePlugin[NoOptions]):  # type: ignore[no-untyped-call]
    """MkDocs keeps one instance for all the builds of a process."""

    _env: Environment

    def __init__(self) -> None:
        self._open: list[Edition] = []  # a translation is built inside the first one's last event
        self._finished: list[Edition] = []
        self._checked: list[Edition] = []
        self._preview: Preview | None = None
        self._is_dirty = False
        self._large_files: LargeFiles | None = None
        self._inputs: tuple[set[Path], float] = set(), 0  # of the latest build, and its start

    def edition(self, config: MkDocsConfig) -> Edition:
        return next(e for e in (*reversed(self._open), *self._checked) if e.config is config)

    @contextmanager
    def checking(self) -> Iterator[Edition]:
        """Keeps the edition that has just begun open, whatever else the process builds."""
        self._checked.append(edition := self._open.pop())
        edition.is_building = False
        try:
            yield edition
        finally:
            self._checked.remove(edition)
            edition.build.close()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._preview = Preview(dirty) if command == "serve" else None
        self._is_dirty = dirty
        collect_less()

    @event_priority(50)  # the search plugin uses templates while it is being configured
    def on_config(self, config: MkDocsConfig) -> None:
        reuse_templates(config.theme, _cache(config, "templates"))
        if "kodizi" not in config.markdown_extensions:
            config.markdown_extensions.append("kodizi")
        assets.add_to_theme(config)
        material.list_under_own_names(config)
        languages.present_as_material(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if not self._open:
            self._finished = []
            self._large_files = LargeFiles(Path(config.site_dir), _cache(config, "site"))
            if not (self._is_dirty and self._preview):
                self._large_files.set_aside()
            if self._is_dirty and not self._preview:
                # --dirty would keep deleted files, and pages whose code has changed.
                clean_directory(config.site_dir)
        try:
            self._open.append(edition := Edition(config, shows_drafts=bool(self._preview)))
        except Problem as problem:
            raise PluginError(str(problem)) from None
        search.reuse_entries(config, edition.build.memo.remember)

    @FIRST
    def _leave_out_private(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.edition(config).leave_out_private(files)

    @LAST
    def _add_notebooks(self, files: Files, /, *, config: MkDocsConfig) -> None:
        add_notebook_pages(files, config)

    on_files = CombinedEvent(_leave_out_private, _add_notebooks)

    @FIRST  # a plugin that arranges the navigation has the last word
    def _sort(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if not config.nav:
            self.edition(config).sorted_nav = navigation.sort_by_number(nav)

    @LAST
    def _read_pages(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        edition = self.edition(config)
        edition.sorted_nav = nav if nav is edition.sorted_nav else None
        edition.read_pages(nav, files)
        if edition.build.runs.runner.has_started and not self._preview:
            compile_ahead(config.theme)
        if self._preview:
            self._preview.begin(edition)

    on_nav = CombinedEvent(_sort, _read_pages)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        edition = self.edition(config)
        edition.enter_page(edition.name_of(page.file))

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        return self.edition(config).source_of(page.file)

    @LAST
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> None:
        edition = self.edition(config)
        edition.adopt(page, markdown)
        if edition.is_building:
            edition.add_generated_files(page)
        if self._preview:
            self._preview.reuse_or_record(edition, page)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> str:
        return self.edition(config).after_converting(page, html)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._env, edition = env, self.edition(config)
        edition.enter_page("")
        edition.leave_out_unused()
        if self._large_files:
            reuse_copies(files, config, self._large_files)
        if edition.sorted_nav:
            navigation.title_sections(edition.sorted_nav.items)
        if problems := edition.build.problems:
            if not self._preview:
                raise PluginError(report(problems))
            log.error(report(problems))

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._finish(self.edition(config).with_site_data(page, output), page.url, config)

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        return self._finish(output, None, config) if template_name == "404.html" else output

    @LAST
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._close()
        if not self._open:
            if self._preview:
                self._preview.remove_stale_files(self._finished)
            else:
                last = self._finished[-1]
                trim_stylesheets(Path(config.site_dir), last.build.shipped_code)
                cut_maths_font(Path(config.site_dir), last.course.root)
            prepare_offline(Path(config.site_dir), self._close_large_files())
            write_web_config(Path(config.site_dir))
            log.info(summary([each.build for each in self._finished]))

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        while self._open:
            self._close()
        self._close_large_files()

    @FIRST  # before another plugin has asked MkDocs' own observer to watch something
    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        from kodizi.hosts.mkdocs.watching import follow  # a build needs no web server

        follow(server, config, self._finished[-1].course.code_dir, lambda: self._inputs)

    def _close(self) -> None:
        self._finished.append(edition := self._open.pop())
        edition.build.close()
        if self._preview and not self._open:
            self._inputs = (
                set().union(*(each.build.inputs() for each in self._finished)),
                edition.began,
            )

    def _close_large_files(self) -> dict[str, str]:
        large_files, self._large_files = self._large_files, None
        return large_files.close() if large_files else {}

    def _finish(self, html: str, page_url: str | None, config: MkDocsConfig) -> str:
        html = assets.link_from(html, assets.site_root(page_url, config), self._env)
        return search.with_turkish_search(html, config)


def _cache(config: MkDocsConfig, name: str) -> Cache:
    return Cache(Path(config.config_file_path).parent.resolve() / CACHE_FOLDER / name)
