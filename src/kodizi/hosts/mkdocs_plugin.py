"""The MkDocs plugin: only what the Markdown extension cannot do."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from kodizi.course.problems import Problem, report
from kodizi.course.settings import CACHE_FOLDER, course_from
from kodizi.hosts import assets, navigation, search
from kodizi.hosts.build import Build
from kodizi.hosts.meanwhile import Meanwhile
from kodizi.hosts.notebooks import Notebooks
from kodizi.hosts.offline import prepare_offline
from kodizi.hosts.preview import Preview
from kodizi.hosts.templates import reuse_templates
from kodizi.run.cache import Cache
from kodizi.run.collector import collect_less

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("kodizi")


class NoOptions(Config):  # type: ignore[no-untyped-call]
    """Settings go under `extra.kodizi`, where every host and the checks can read them."""


class KodiziPlugin(BasePlugin[NoOptions]):  # type: ignore[no-untyped-call]
    _build: Build
    _notebooks: Notebooks
    _nav: Navigation
    _env: Environment
    _files: Files
    _meanwhile: Meanwhile
    _preview: Preview | None = None  # only while serving
    _is_dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._preview = Preview() if command == "serve" else None
        self._is_dirty = dirty
        collect_less()

    @event_priority(50)  # the search plugin uses templates while it is being configured
    def on_config(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path).parent.resolve()
        reuse_templates(config.theme, Cache(root / CACHE_FOLDER / "templates"))
        if "kodizi" not in config.markdown_extensions:
            config.markdown_extensions.append("kodizi")
        assets.add_to_theme(config)
        search.show_search_box(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        try:
            course = course_from(config, Path(config.config_file_path).parent.resolve())
        except Problem as problem:
            raise PluginError(str(problem)) from None
        self._build = Build(course, Path(config.site_dir))
        config.mdx_configs["kodizi"] = course.extensions["kodizi"] = {"build": self._build}
        index = search.reuse_entries(config, self._build.memo.remember)
        self._meanwhile = Meanwhile(self._build.plan, config, index)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._notebooks = Notebooks(self._build, config, files)
        if self._preview:
            self._preview.begin(self._build, config, files)
        # With --dirty, MkDocs skips a page whose own file is unchanged, whatever its code does now.
        for file in files.documentation_pages() if self._is_dirty else ():
            if not self._preview or self._preview.is_stale(self._build, self._name_of(file)):
                file.is_modified = lambda: True  # type: ignore[method-assign]

    @event_priority(50)  # a plugin that arranges the navigation has the last word
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav, self._files = nav, files
        if not config.nav:
            navigation.sort_by_number(nav)

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        if page.file in self._notebooks:
            return self._notebooks.markdown_of(page.file)
        # MkDocs would stop at a page in the wrong encoding; the extension reports it with the rest.
        return "…" if self._name_of(page.file) in self._build.plan.unreadable else None

    @event_priority(-100)  # after every plugin that changes the text
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        name = self._build.current_page = self._name_of(page.file)
        self._meanwhile.before_converting(page, name, self._nav, self._files)
        if self._preview and page.file not in self._notebooks:
            self._preview.reuse_or_record(self._build, page, name, markdown)

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        return self._notebooks.with_cells(page.file, html) if page.file in self._notebooks else html

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._env = env
        if not config.nav:
            navigation.title_sections(self._nav.items)
        if self._build.problems:
            if not self._preview:
                raise PluginError(report(self._build.problems))
            log.error(report(self._build.problems))

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._finish(output, page.url, config)

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        return self._finish(output, None, config) if template_name == "404.html" else output

    @event_priority(-100)  # after every plugin that writes a file
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._build.close()
        prepare_offline(self._build.site_dir)

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if hasattr(self, "_build"):
            self._build.close()

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        from kodizi.hosts.live_reload import prepare_server  # a build needs no web server

        prepare_server(server, self._build.course.code_dir)

    def _finish(self, html: str, page_url: str | None, config: MkDocsConfig) -> str:
        html = assets.link_from(html, assets.site_root(page_url, config), self._env)
        return search.with_turkish_search(html, config)

    def _name_of(self, file: File) -> str:
        return self._build.course.name_of(self._build.course.docs_dir / file.src_uri)
