"""Work from the end of a build, done early while the build would only wait for examples.

Each result goes into a cache that checks its inputs, so work done in vain changes nothing.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page


class Meanwhile:
    def __init__(
        self, config: MkDocsConfig, nav: Navigation, files: Files, index: Callable[[Page], object]
    ) -> None:
        self._config, self._nav, self._files, self._index = config, nav, files, index
        self._chores: deque[Callable[[], object]] = deque([partial(self._compile, "404.html")])
        self._has_page = False

    def before_converting(self, page: Page, would_wait: Callable[[], bool]) -> None:
        while self._chores and would_wait():
            with suppress(Exception):  # MkDocs reports it, if it fails again in its own turn
                self._chores.popleft()()
        if not self._has_page:
            self._chores.append(partial(self._compile, "main.html", page))
            self._has_page = True
        self._chores.append(partial(self._index, page))

    def _compile(self, template: str, page: Page | None = None) -> None:
        """Only rendering tells which of a theme's many parts a template includes."""
        context = get_context(self._nav, self._files, self._config, page)
        self._config.theme.get_env().get_template(template).render(context)
