"""Builds the site, and keeps the pages that a handout is made of."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from kodizi.course.problems import Place, Problem
from kodizi.hosts.mkdocs.plugin import NoOptions


@dataclass(frozen=True)
class BuiltPage:
    source: str  # relative to docs/
    url: str  # relative to the site's root
    file: Path
    title: str
    sections: list[str]  # the titles of the navigation's sections around it, innermost first
    html: str  # without the theme around it
    is_appendix: bool  # it is added to any handout that links to it


@dataclass(frozen=True)
class Site:
    folder: Path
    name: str
    url: str
    language: str
    pages: list[BuiltPage]  # in the order of the navigation


def title_of(pages: list[BuiltPage]) -> str:
    """The innermost section that holds all the pages; of a single page, its own title."""
    first, *others = pages
    shared = (title for title in first.sections if all(title in p.sections for p in others))
    return next(shared, first.title) if others else first.title


class KeepNavigation(BasePlugin[NoOptions]):  # type: ignore[no-untyped-call]
    navigation: Navigation

    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self.navigation = nav


def build_site(config_file: Path, folder: Path, language: str) -> Site:
    keeper = KeepNavigation()
    try:
        config = load_config(str(config_file), site_dir=str(folder))
        config.plugins["kodizi-handout"] = keeper
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    except MkDocsException as error:
        message = "the site does not build, so there is no handout. Fix what is listed above."
        raise Problem(Place(config_file.name, 1), message) from error
    pages = [
        BuiltPage(
            page.file.src_uri,
            page.url,
            Path(page.file.abs_dest_path),
            str(page.title),
            [str(section.title) for section in page.ancestors],
            page.content or "",
            page.meta.get("handout") == "appendix",
        )
        for page in {each.url: each for each in keeper.navigation.pages}.values()
        if _is_wanted(page)
    ]
    return Site(folder, config.site_name, config.site_url or "", language, pages)


def _is_wanted(page: Page) -> bool:
    wanted = page.meta.get("handout", True)
    if not isinstance(wanted, bool) and wanted != "appendix":
        place = Place(page.file.src_uri, 1)
        raise Problem(place, f"`handout` cannot be '{wanted}'. Write true, false or appendix.")
    return bool(wanted)
