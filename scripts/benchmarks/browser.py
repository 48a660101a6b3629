"""The tests' server and Chromium, and timing from inside the page."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from playwright.sync_api import BrowserContext, Page, sync_playwright

from kodizi.run.chromium import find_chromium
from support.browser import LOOPBACK_ONLY  # type: ignore[import-not-found]
from support.server import SiteServer  # type: ignore[import-not-found]

PATIENCE_MS = 120_000
# Playwright's own waits look only every 100 to 500 ms, so the page does the waiting.
HELPERS = f"""
const until = async (find) => {{
  for (const end = performance.now() + {PATIENCE_MS}; performance.now() < end; ) {{
    const found = find();
    if (found) return found;
    await new Promise((wake) => setTimeout(wake, 4));
  }}
  throw new Error(`Waited in vain for ${{find}}`);
}};
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const trace = () => document.querySelector("kodizi-trace");
const buttons = () => trace()?.workbench?.actions.buttons;
const printed = () => trace().querySelector('[data-part="output"]')?.textContent ?? "";
const start = async (code) => {{
  (await until(buttons)).edit.click();
  await trace().workbench.setCode(code);
  buttons().run.click();
}};
"""


class Server(Protocol):
    url: str
    requests: list[tuple[str, int]]


@contextmanager
def serving(site: Path, bits_per_second: int | None = None) -> Iterator[Server]:
    server = SiteServer(site, bits_per_second=bits_per_second)
    try:
        if bits_per_second:
            server.compress_ahead()
        yield server
    finally:
        server.stop()


@contextmanager
def new_profile() -> Iterator[BrowserContext]:
    """A profile on disk: a private window would not keep caches as a student's browser does."""
    with TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), args=LOOPBACK_ONLY
        )
        with closing(context):
            context.set_default_timeout(PATIENCE_MS)
            yield context


def in_page(page: Page, body: str, **values: object) -> Any:
    """Runs the body of an async function that sees `values` and the helpers above."""
    return page.evaluate(f"async ({{{', '.join(values)}}}) => {{{HELPERS}{body}}}", values)
