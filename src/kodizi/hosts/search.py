"""Material's search: its box, a worker that knows Turkish (web/src/search/), and its index."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from kodizi.hosts.assets import ASSETS, THEME
from kodizi.messages import interface_language
from kodizi.run.memory import Remember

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


def reuse_entries(config: MkDocsConfig, remember: Remember) -> None:
    """Material parses each page's HTML for the index, which takes as long as converting it did."""
    index = getattr(config.plugins.get("material/search"), "search_index", None)
    if index is None:
        return
    add_page = index.add_entry_from_context

    def add_or_recall(page: Page) -> None:
        def entries() -> list[object]:
            start = len(index.entries)
            add_page(page)
            return [index.entries.pop(start) for _ in index.entries[start:]]

        inputs = [page.content, page.url, page.title, page.meta, str(page.toc), index.config]
        index.entries += remember(["search", *inputs], entries)

    index.add_entry_from_context = add_or_recall
