"""Material's search: its box, a worker that knows Turkish (web/src/search/), and its index."""

import re
from copy import copy
from functools import cache

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from kodizi.messages import interface_language
from kodizi.run.memo import Remember
from kodizi.site.search import as_indexed
from kodizi.site.theme_files import ASSETS, asset

STOCK_WORKER = re.compile(r'("search": ?"[^"]*?)assets/javascripts/workers/search\.[^"]+')
STOCK_FORM = '<form class="md-search__form" name="search"'
DEFINITION_BOOST = 4  # above any other section that has the term in its title


def with_turkish_search(html: str, config: MkDocsConfig) -> str:
    is_turkish = interface_language(config.theme.get("language") or "en") == "tr"
    is_offline = "material/offline" in config.plugins  # a page from disk can fetch nothing
    if not is_turkish or is_offline or STOCK_FORM not in html:
        return html
    html, is_replaced = STOCK_WORKER.subn(rf"\1{ASSETS}/{_worker()}", html)
    # Material fetches the whole index with every page that has a form named "search".
    renamed = STOCK_FORM.replace('name="search"', 'name="kodizi-search"')
    return html.replace(STOCK_FORM, renamed, 1) if is_replaced else html


@cache
def _worker() -> str:
    return asset("search-worker-*.js").name


def reuse_entries(config: MkDocsConfig, remember: Remember) -> None:
    """Material parses each page's HTML for the index, which takes as long as converting it did.

    It has no event for that, so the index's method is wrapped.
    """
    index = getattr(config.plugins.get("material/search"), "search_index", None)
    if index is None:
        return
    add_page = index.add_entry_from_context

    def entries_of(page: Page) -> list[object]:
        def parse() -> list[object]:
            start = len(index.entries)
            plain = copy(page)
            plain.content, terms = as_indexed(page.content or "")
            add_page(plain)
            made = [index.entries.pop(start) for _ in index.entries[start:]]
            for entry in made if page.meta.get("glossary") else ():
                if entry["location"].partition("#")[2] in terms:
                    entry["boost"] = entry.get("boost", 1) * DEFINITION_BOOST
            return made

        inputs = [page.content, page.url, page.title, page.meta, str(page.toc), index.config]
        entries: list[object] = remember(["search", *inputs], parse)
        return entries

    index.add_entry_from_context = lambda page: index.entries.extend(entries_of(page))
