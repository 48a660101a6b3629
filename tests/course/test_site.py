"""The published course, page by page, in Chromium."""

import re
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations

DOCS = Path(__file__).parents[2] / "docs"
# The source pages differ only in length, and axe is slow on thousands of highlighted words.
PATTERNS = ["*.md", "bolum11/*.md", "bolum11/*.ipynb", "kod/veri.md"]
SOURCES = [path for pattern in PATTERNS for path in DOCS.glob(pattern)]
PAGES = sorted(
    (path.relative_to(DOCS).with_suffix("").as_posix() + "/").removesuffix("index/")
    for path in SOURCES
)


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(
    ("scheme", "device"), [("light", PHONE), ("dark", {})], ids=["light", "dark"]
)
def test_a_page_meets_wcag_and_fits_the_screen(new_page, own_url, path, scheme, device):
    page = new_page(color_scheme=scheme, reduced_motion="reduce", **device)
    assert page.goto(own_url + path, wait_until="networkidle").ok
    expect(page.locator("body")).to_have_attribute(
        "data-md-color-scheme", "slate" if scheme == "dark" else "default"
    )
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("query", "target"),
    [
        ("kiskancsizlik", "bolum11/pasta/"),
        ("EŞİTLİK", "bolum11/olcutler/"),
        ("esitlik", "bolum11/olcutler/"),
        ("eşitliğin", "bolum11/olcutler/"),
    ],
)
def test_search_finds_the_chapters_pages(page, own_url, query, target):
    page.goto(own_url)
    page.locator(".md-search__input").press_sequentially(query)
    page.keyboard.press("End")  # Material waits for a key, and Turkish letters arrive without one
    expect(page.locator(f'.md-search-result__link[href*="{target}"]').first).to_be_attached()


def test_search_gives_the_definition_then_the_lesson_then_the_source(page, own_url):
    page.goto(own_url)
    page.locator(".md-search__input").press_sequentially("Lipschitz")
    titles = page.locator(".md-search-result__item h1")
    expect(titles).to_contain_text(["Sözlük", "Adalet ölçütleri", "Kaynaklar"])
    expect(titles.first).to_have_text("Sözlük")


def test_every_link_within_the_course_has_its_page_and_anchor(own_site):
    dead = []
    for path in PAGES:
        html = (own_site / path / "index.html").read_text("utf-8")
        article = html[html.index("<article") : html.rindex("</article>")]
        for link in set(re.findall(r'<a [^<>]*href="([^":]*)"', article)):
            url = urlsplit(urljoin(f"/{path}", link))
            file = own_site / unquote(url.path[1:])
            file = file / "index.html" if file.is_dir() else file
            anchor = f' id="{unquote(url.fragment)}"'.encode() if url.fragment else b""
            if not file.is_file() or anchor not in file.read_bytes():
                dead.append((path, link))
    assert dead == []
