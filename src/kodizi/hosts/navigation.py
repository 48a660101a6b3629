"""Arranges the navigation of a course that lists no `nav`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page


def sort_by_number(nav: Navigation) -> None:
    """Puts `bolum2` before `bolum10`, and otherwise keeps MkDocs' order."""
    _sort(nav.items, 0)
    nav.pages[:] = _pages(nav.items)
    for before, after in pairwise([None, *nav.pages, None]):
        if before:
            before.next_page = after
        if after:
            after.previous_page = before


def title_sections(items: list[StructureItem]) -> None:
    """Names each folder after its index page, once the pages have been read."""
    for section in items:
        if isinstance(section, Section):
            titles = (p.title for p in section.children if isinstance(p, Page) and p.is_index)
            section.title = next(titles, None) or section.title
            title_sections(section.children)


def _sort(items: list[StructureItem], depth: int) -> None:
    def key(item: StructureItem) -> tuple[bool, bool, list[str | int]]:
        page = next(_pages([item]))
        name = page.file.name if item is page else page.file.src_uri.split("/")[depth]
        parts = [
            int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d+)", name))
        ]
        return item is not page, not (item is page and page.is_index), parts

    items.sort(key=key)
    for section in items:
        if isinstance(section, Section):
            _sort(section.children, depth + 1)


def _pages(items: list[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Section):
            yield from _pages(item.children)
        elif isinstance(item, Page):
            yield item
