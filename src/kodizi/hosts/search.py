"""Material's search: its box, a worker that knows Turkish (web/src/search/), and its index."""

import re
from collections.abc import Callable
from copy import copy

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from kodizi.hosts.assets import ASSETS, THEME
from kodizi.messages import interface_language
from kodizi.run.memo import Remember

STOCK_WORKER = re.compile(r'("search": ?"[^"]*?)assets/javascripts/workers/search\.[^"]+')
STOCK_FORM = '<form class="md-search__form" name="search"'
LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
COLOURED = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')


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


def reuse_entries(config: MkDocsConfig, remember: Remember) -> Callable[[Page], object]:
    """Material parses each page's HTML for the index, which takes as long as converting it did.

    Returns a function that does so for a page ahead of time.
    """
    index = getattr(config.plugins.get("material/search"), "search_index", None)
    if index is None:
        return lambda page: None
    add_page = index.add_entry_from_context

    def entries_of(page: Page) -> list[object]:
        def parse() -> list[object]:
            start = len(index.entries)
            add_page(_without_colours(page))
            return [index.entries.pop(start) for _ in index.entries[start:]]

        inputs = [page.content, page.url, page.title, page.meta, str(page.toc), index.config]
        entries: list[object] = remember(["search", *inputs], parse)
        return entries

    index.add_entry_from_context = lambda page: index.entries.extend(entries_of(page))
    return entries_of


def _without_colours(page: Page) -> Page:
    """Most of a page's tags only colour its code, and the index drops them one at a time."""
    plain = copy(page)
    plain.content = LISTING.sub(lambda code: COLOURED.sub(r"\1", code[0]), page.content or "")
    return plain
