"""Work from the end of a build, done early while the build would only wait for examples.

Each result goes into a cache that checks its inputs, so work done in vain changes nothing.
"""

from collections.abc import Callable
from contextlib import suppress

from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from kodizi.blocks.plan import Plan

KNOWN_THEMES = ("kodizi", "material")


class Meanwhile:
    def __init__(self, plan: Plan, config: MkDocsConfig, index: Callable[[Page], object]) -> None:
        self._plan, self._config, self._index = plan, config, index
        self._unindexed: list[Page] = []
        self._converted: Page | None = None
        # Rendering an unknown template an extra time could have effects of its own.
        self._may_compile = config.theme.name in KNOWN_THEMES and not config.theme.custom_dir

    def before_converting(self, page: Page, name: str, nav: Navigation, files: Files) -> None:
        with suppress(Exception):  # MkDocs reports it, if it fails again in its own turn
            while self._unindexed and self._plan.unfinished(name):
                self._index(self._unindexed.pop())
            # The last long example usually leaves a core free, and this is kept for that moment.
            runs = self._plan.unfinished(name) if self._may_compile else []
            if any(map(self._plan.runner.frees_a_core_before, runs)):
                self._may_compile = False
                self._compile_templates(nav, files)
        self._unindexed.append(page)
        self._converted = page

    def _compile_templates(self, nav: Navigation, files: Files) -> None:
        """Only rendering tells which of a theme's many parts a page includes."""
        context = get_context(nav, files, self._config, self._converted)
        template = "main.html" if self._converted else "404.html"
        self._config.theme.get_env().get_template(template).render(context)
