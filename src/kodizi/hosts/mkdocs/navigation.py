"""Arranges the navigation of a course that lists no `nav`."""

from collections.abc import Iterator
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from kodizi.site.order import place_in_menu


def sort_by_number(nav: Navigation) -> Navigation:
    """Puts `bolum2` before `bolum10`, and otherwise keeps MkDocs' order."""
    _sort(nav.items)
    nav.pages[:] = _pages(nav.items)
    for before, after in pairwise([None, *nav.pages, None]):
        if before:
            before.next_page = after
        if after:
            after.previous_page = before
    return nav


def title_sections(items: list[StructureItem]) -> None:
    """Names each folder after its index page, once the pages have been read."""
    for section in items:
        if isinstance(section, Section):
            titles = (p.title for p in section.children if isinstance(p, Page) and p.is_index)
            section.title = next(titles, None) or section.title
            title_sections(section.children)


def _sort(items: list[StructureItem]) -> None:
    items.sort(key=lambda item: min(place_in_menu(page.file.src_uri) for page in _pages([item])))
    for section in items:
        if isinstance(section, Section):
            _sort(section.children)


def _pages(items: list[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Section):
            yield from _pages(item.children)
        elif isinstance(item, Page):
            yield item
