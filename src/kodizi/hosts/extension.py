"""What `kodizi` under `markdown_extensions` loads. It asks the host which page this is."""

from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from kodizi.markdown.extension import PageExtension


class KodiziExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        """MkDocs' plugin passes those of a PageExtension. Zensical has no plugin to do so."""
        super().__init__()
        self._settings = settings

    def extendMarkdown(self, md: Markdown) -> None:
        if self._settings:
            PageExtension(**self._settings).extendMarkdown(md)
        elif "rendering_context" in md.preprocessors:
            from kodizi.hosts.zensical.adapter import extend

            extend(md)
        else:  # MkDocs tries each extension out before any plugin runs
            md.preprocessors.register(MissingPlugin(md), "kodizi", 0)


class MissingPlugin(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        raise SystemExit("kodizi's plugin is missing. Add `kodizi` under `plugins` in mkdocs.yml.")
