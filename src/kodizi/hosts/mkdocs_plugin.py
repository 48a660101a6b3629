"""The MkDocs plugin: only what the Markdown extension cannot do."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from kodizi.hosts.build import Build
from kodizi.parse.course import course_from
from kodizi.parse.problems import Problem, report

log = get_plugin_logger("kodizi")


class NoOptions(Config):
    """Settings go under `extra.kodizi`, where every host and the checks can read them."""


class KodiziPlugin(BasePlugin[NoOptions]):  # type: ignore[no-untyped-call]
    _build: Build
    _is_serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        if "kodizi" not in config.markdown_extensions:
            config.markdown_extensions.append("kodizi")

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        try:
            course = course_from(config, Path(config.config_file_path).parent.resolve())
        except Problem as problem:
            raise PluginError(str(problem)) from None
        self._build = Build(course, Path(config.site_dir))
        config.mdx_configs["kodizi"] = course.extensions["kodizi"] = {"build": self._build}

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        # MkDocs would stop at a page in the wrong encoding; the extension reports it with the rest.
        return "…" if self._name_of(page) in self._build.plan.unreadable else None

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._build.current_page = self._name_of(page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._build.problems:
            if not self._is_serving:
                raise PluginError(report(self._build.problems))
            log.error(report(self._build.problems))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._build.close()

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if hasattr(self, "_build"):
            self._build.close()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        mimetypes.add_type("application/wasm", ".wasm")  # Windows may not know it
        if self._build.course.code_dir.is_dir():
            server.watch(str(self._build.course.code_dir))

    def _name_of(self, page: Page) -> str:
        return self._build.course.name_of(self._build.course.docs_dir / page.file.src_uri)
