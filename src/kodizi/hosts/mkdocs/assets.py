"""Brings kodizi's script and stylesheet to a site that has another theme or its own main.html."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import get_relative_url

from kodizi.site.theme_files import ASSETS, THEME

LANGUAGE = re.compile(r"""<html\b[^>]*\slang=["']?(\w+)""")


def add_to_theme(config: MkDocsConfig) -> None:
    """As the last folder, so that every template of the site's own comes first."""
    if THEME not in map(Path, config.theme.dirs):
        config.theme.dirs.append(str(THEME))


def site_root(page_url: str | None, config: MkDocsConfig) -> str:
    """The way from a page to the site's root. The 404 page has no address of its own."""
    if page_url is None:
        return urlsplit(config.site_url or "/").path
    return get_relative_url(".", page_url)


def link_from(html: str, root: str, env: Environment) -> str:
    head, end, _ = html.partition("</head>")
    if not end or f"{ASSETS}/kodizi-" in head:
        return html
    declared = LANGUAGE.search(head)
    tags = env.get_template("partials/kodizi-assets.html").render(
        page=None, base_url=root, page_language=declared[1] if declared else "en"
    )
    # Right after the theme's stylesheets, so that the site's `extra_css` can restyle the widgets.
    theme_sheet = max(head.rfind(f"assets/stylesheets/{name}.") for name in ("main", "palette"))
    position = head.index(">", theme_sheet) + 1 if theme_sheet >= 0 else len(head)
    return html[:position] + tags + html[position:]
