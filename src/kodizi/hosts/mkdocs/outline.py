"""Takes MkDocs through a build as far as a check needs: the menu, then one page at a time.

With the site's own plugins and settings, so that a check and a build cannot disagree.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from kodizi.course.problems import Place, Problem
from kodizi.hosts.mkdocs.edition import Edition
from kodizi.hosts.mkdocs.languages import choose_language, other_languages
from kodizi.hosts.mkdocs.notebooks import NotebookFile
from kodizi.hosts.mkdocs.plugin import KodiziPlugin


class Outline:
    """Its editions are open, and have run nothing, until it is closed."""

    def __init__(self, config_file: Path) -> None:
        self.editions: list[Edition] = []
        self._config_file, self._exits = config_file, ExitStack()
        self._converted_pages: dict[File, tuple[list[Problem], list[str]]] = {}  # with warnings
        with self._exits:
            site_dir = self._exits.enter_context(TemporaryDirectory(prefix="kodizi-"))
            with _warnings() as warnings:
                first = self._open(site_dir, None, warnings)
                for language in other_languages(first.config):
                    self._open(site_dir, language, warnings)
            self._exits = self._exits.pop_all()
        self.problems = [Problem(Place(config_file.name, 1), text) for text in warnings]
        for build in (each.build for each in self.editions):
            self.problems += [p for p in build.problems if p not in build.unreadable.values()]

    def convert(self, edition: Edition, name: str) -> list[Problem]:
        """Returns all that `mkdocs build --strict` would hold against the page."""
        build, file = edition.build, edition.page_files[name]
        page = self._converted(edition, file)
        found, texts = self._converted_pages[file]
        if (level := edition.config.validation.links.anchors) >= logging.WARNING:
            for target in filter(File.is_documentation_page, page.links_to_anchors or ()):
                self._converted(edition, target)
            with _warnings() as warnings:
                page.validate_anchor_links(files=edition.files, log_level=level)
            texts = texts + warnings
        document = build.pages[name].document
        problems = list(found)
        for text in texts:
            places = (link.place for link in document.links if f"'{link.target}'" in text)
            problems.append(Problem(next(places, Place(name, 1)), text))
        return problems

    def close(self) -> None:
        self._exits.close()

    def _open(self, site_dir: str, language: str | None, warnings: list[str]) -> Edition:
        try:
            config = load_config(str(self._config_file), site_dir=site_dir)
            plugin = _own_plugin(config)
            if language:
                choose_language(config, language)
            events = config.plugins
            events.on_startup(command="build", dirty=False)
            self._exits.callback(events.on_shutdown)
            config = events.on_config(config)
            events.on_pre_build(config=config)
            self.editions.append(edition := self._exits.enter_context(plugin.checking()))
            files = get_files(config)
            files.add_files_from_theme(config.theme.get_env(), config)
            files = events.on_files(files, config=config)
            set_exclusions(files, config)
            events.on_nav(get_navigation(files, config), config=config, files=files)
            # A plugin may rewrite a page, and its blocks with it. A notebook would have to run.
            for file in edition.page_files.values():
                if not isinstance(file, NotebookFile):
                    _markdown_of(file.page or Page(None, file, config), edition)
        except MkDocsException as error:
            if isinstance(error.__context__, Problem):
                raise error.__context__ from None
            cause = "\n".join([*warnings, error.message])
            raise Problem(Place(self._config_file.name, 1), cause) from None
        return edition

    def _converted(self, edition: Edition, file: File) -> Page:
        config, files = edition.config, edition.files
        page = file.page or Page(None, file, config)
        if file not in self._converted_pages:
            before = len(edition.build.problems)
            with _warnings() as warnings:
                page.markdown = _markdown_of(page, edition)
                edition.add_generated_files(page)
                page.render(config, files)
                config.plugins.on_page_content(
                    page.content or "", page=page, config=config, files=files
                )
            self._converted_pages[file] = edition.build.problems[before:], warnings
        return page


def _markdown_of(page: Page, edition: Edition) -> str:
    config, files = edition.config, edition.files
    config._current_page = page  # as MkDocs does, for `!relative` in mkdocs.yml
    page = config.plugins.on_pre_page(page, config=config, files=files)
    page.read_source(config)
    return config.plugins.on_page_markdown(
        page.markdown or "", page=page, config=config, files=files
    )


def _own_plugin(config: MkDocsConfig) -> KodiziPlugin:
    """A course that only Zensical builds need not list it."""
    if "kodizi" not in config.plugins:
        config.plugins["kodizi"] = KodiziPlugin()
    plugin = config.plugins["kodizi"]
    assert isinstance(plugin, KodiziPlugin)
    return plugin


@contextmanager
def _warnings() -> Iterator[list[str]]:
    texts: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            texts.append(record.getMessage())

    logger, collector = logging.getLogger("mkdocs"), Collector(logging.WARNING)
    logger.addHandler(collector)
    try:
        yield texts
    except MkDocsException as error:
        texts.append(error.message)
    finally:
        logger.removeHandler(collector)
