"""Makes the anchors and links of several pages work in one document."""

import ipaddress
import re
from html import unescape
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from bs4 import Tag

from kodizi.cli.handout.site import BuiltPage

# The address at which the browser is given the built site. No request leaves the browser.
ROOT = "http://handout.invalid/"
SVG_REFERENCE = re.compile(r"url\(#([^)]+)\)")


def join_pages(parts: list[tuple[BuiltPage, Tag]], site_url: str) -> None:
    """Gives every id a new, unique name, and points each link at it or at the published site."""
    names: dict[tuple[str, str], str] = {}
    for number, (page, content) in enumerate(parts):
        address = _normal(ROOT + page.url)
        for count, named in enumerate(content.select("[id]")):
            # Plain ASCII, which a PDF's table of destinations keeps as it is.
            named["id"] = names.setdefault((address, str(named["id"])), f"p{number}-{count}")
        content["id"] = names[address, ""] = f"p{number}"
    for page, content in parts:
        _relink(content, ROOT + page.url, names, site_url)


def _relink(content: Tag, base: str, names: dict[tuple[str, str], str], site_url: str) -> None:
    def own(name: str) -> str:
        return names.get((_normal(base), name), name)

    for tag in content.find_all(True):
        for key, value in list(tag.attrs.items()):
            if not isinstance(value, str):
                continue
            if key in ("href", "xlink:href") and tag.name != "a" and value.startswith("#"):
                tag[key] = f"#{own(value[1:])}"
            elif key == "for":
                tag[key] = own(value)
            elif key == "src":
                tag[key] = urljoin(base, value)
            elif "url(#" in value:
                tag[key] = SVG_REFERENCE.sub(lambda found: f"url(#{own(found[1])})", value)
    for link in content.select("a[href]"):
        url = urljoin(base, str(link["href"]))
        address, fragment = _normal(url), unquote(urldefrag(url).fragment)
        if name := names.get((address, fragment)) or names.get((address, "")):
            link["href"] = f"#{name}"
            continue
        if url.startswith(ROOT):
            url = site_url + url.removeprefix(ROOT) if site_url else ""
        if is_public(url):
            link["href"] = url
        else:
            link.unwrap()


def _normal(url: str) -> str:
    return unquote(urldefrag(url).url).partition("?")[0].removesuffix("index.html")


def is_public(url: str) -> bool:
    """Whether the address means the same on a reader's machine."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if not host:
        return parts.scheme in ("mailto", "tel")
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
    return not (number.is_loopback or number.is_unspecified)


def appendices(pages: list[BuiltPage], site: list[BuiltPage]) -> list[BuiltPage]:
    """Those that the pages cite, and do not hold."""
    cited = {
        _normal(urljoin(ROOT + page.url, unescape(address)))
        for page in pages
        for address in re.findall(r'<a [^<>]*href="([^"]*)"', page.html)
    }
    others = (page for page in site if page.is_appendix and page not in pages)
    return [page for page in others if _normal(ROOT + page.url) in cited]
