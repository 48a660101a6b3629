"""Prints a document with Chromium, which sees the built site and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
from playwright.sync_api import Browser, Error, Route, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from kodizi.cli.handout.links import ROOT
from kodizi.run.chromium import find_chromium

NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
WAIT_MS = 300_000
FILL_IN = """(spaces, pages) => spaces.forEach((space) => {
  space.textContent = pages[space.dataset.pageOf] ?? "";
})"""
READ_ENTRIES = """(links) => links.map(
  (link) => [link.dataset.level, link.hash.slice(1), link.firstElementChild.innerText]
)"""


@contextmanager
def open_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=NO_NETWORK)
        except Error as error:
            raise click.ClickException(
                f"cannot start a browser: {error.message.splitlines()[0]}\n"
                "Install Chrome or Chromium, run `python -m playwright install chromium`, "
                "or set KODIZI_BROWSER to a browser's path."
            ) from None
        yield browser


def print_pdf(browser: Browser, html: str, site: Path) -> tuple[bytes, list[str]]:
    """Returns the PDF, and the addresses of what could not be loaded into it."""
    missing: list[str] = []

    def answer(route: Route) -> None:
        url = route.request.url
        file = (site / unquote(urlsplit(url).path).lstrip("/")).resolve()
        if url == ROOT:
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        elif url.startswith(ROOT) and file.is_relative_to(site.resolve()) and file.is_file():
            route.fulfill(path=file)
        else:
            missing.append(url.removeprefix(ROOT))
            route.abort()

    # Without scripts, every widget is what the build wrote: all its steps, or its first view.
    page = browser.new_page(java_script_enabled=False)
    page.set_default_timeout(WAIT_MS)
    page.route("**/*", answer)
    page.emulate_media(media="print")
    page.goto(ROOT)
    # CSS cannot ask on which page an anchor stands, but a first printing tells.
    draft = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
    numbers = {
        name.lstrip("/"): (draft.get_destination_page_number(destination) or 0) + 1
        for name, destination in draft.named_destinations.items()
    }
    page.locator("[data-page-of]").evaluate_all(FILL_IN, numbers)
    entries = page.locator(".kz-contents a").evaluate_all(READ_ENTRIES)
    return _with_outline(page.pdf(prefer_css_page_size=True), entries), missing


def _with_outline(pdf: bytes, entries: list[list[str]]) -> bytes:
    """Chromium's own outline says a heading twice if it opens a page."""
    reader = PdfReader(BytesIO(pdf))
    writer = PdfWriter(clone_from=reader)
    destinations, parent = reader.named_destinations, None
    for level, name, title in entries:
        place = destinations.get(f"/{name}")
        if place is None:  # a style sheet hides that heading
            continue
        item = writer.add_outline_item(
            title=title,
            page_number=reader.get_destination_page_number(place),
            parent=parent if level != "h1" else None,
            fit=Fit.xyz(top=place.top),
        )
        parent = item if level == "h1" else parent
    writer.write(result := BytesIO())
    return result.getvalue()
