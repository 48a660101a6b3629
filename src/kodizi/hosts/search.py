"""Gives Material's search box a worker that knows Turkish: web/src/search/worker.ts."""

import re

from mkdocs.config.defaults import MkDocsConfig

from kodizi.hosts.assets import ASSETS, THEME
from kodizi.messages import interface_language

STOCK_WORKER = re.compile(r'("search": ?"[^"]*?)assets/javascripts/workers/search\.[^"]+')
STOCK_FORM = '<form class="md-search__form" name="search"'


def show_search_box(config: MkDocsConfig) -> None:
    """Material's header looks for the plugin under its own name."""
    if plugin := config.plugins.get("kodizi/search"):
        # Plain assignment would register its events a second time.
        dict.__setitem__(config.plugins, "material/search", plugin)


def with_turkish_search(html: str, config: MkDocsConfig) -> str:
    is_turkish = interface_language(config.theme.get("language") or "en") == "tr"
    is_offline = "material/offline" in config.plugins  # a page from disk can fetch nothing
    if not is_turkish or is_offline or STOCK_FORM not in html:
        return html
    worker = next((THEME / ASSETS).glob("search-worker-*.js"))
    html, is_replaced = STOCK_WORKER.subn(rf"\1{ASSETS}/{worker.name}", html)
    # Material fetches the whole index with every page that has a form named "search".
    renamed = STOCK_FORM.replace('name="search"', 'name="kodizi-search"')
    return html.replace(STOCK_FORM, renamed, 1) if is_replaced else html
