"""Remembers highlighted listings between builds. SuperFences has no interface for that."""

from typing import Any

from markdown import Markdown
from markdown.util import STX

from kodizi.render.listing import LINE_IDS
from kodizi.run.memo import Remember


def reuse_listings(md: Markdown, remember: Remember) -> None:
    """Once all extensions are loaded."""
    name = "fenced_code_block"
    fences: Any = md.preprocessors[name] if name in md.preprocessors else None  # noqa: SIM401
    if not hasattr(fences, "extension"):  # Markdown's own has the same name
        return
    plain, highlight = fences.extension.superfences[0], fences.highlight
    if plain["formatter"] != highlight:
        return

    def formatter(*, md: Markdown, **fence: Any) -> str:
        settings, made = fences.highlight_ext.getConfigs(), list[str]()

        def make() -> str | None:
            made.append(highlight(md=md, **fence))
            return None if STX in made[0] else made[0]  # a part of it is in this page's stash

        if any(map(settings.get, LINE_IDS)):
            return make() or made[0]
        return remember(["listing", fence, settings, fences.css_class], make) or made[0]

    plain["formatter"] = formatter
