"""Python's own files: what is fetched when, and what the browser keeps of them."""

import re
from shutil import copytree

import pytest
from playwright.sync_api import expect

from support.student import app_fence, fence, press, trace, write

STORED = """async () => {
    const found = [];
    for (const name of await caches.keys())
        for (const { url } of await (await caches.open(name)).keys()) found.push([name, url]);
    return found;
}"""
DAMAGE = """async ([name, url]) => {
    const cache = await caches.open(name);
    const response = await cache.match(url);
    const bytes = new Uint8Array(await response.arrayBuffer());
    bytes[bytes.length >> 1] ^= 1;
    await cache.put(url, new Response(bytes, response));
}"""
DICE = """\
import random
from kodizi.kit.app import App
from kodizi.kit.controls import button, status

def throw(last, action):
    return str(2**64 + random.getrandbits(64))

app = App("", throw, lambda last: (status(last), button("At", "throw")))
"""
FIRST_FILES = 6  # two scripts, the WebAssembly, two archives and the snapshot


@pytest.fixture(scope="module")
def server(build_course, start_server):
    pages = {"docs/index.md": fence("print(1)", 'title="Toplam"'), "docs/zar.md": app_fence(DICE)}
    site = build_course(pages)
    copytree(site, site / "komsu")
    return start_server(site)


def run(page, code="print(6 * 7)", expected="42"):
    write(trace(page), code)
    press(trace(page), "Çalıştır")
    expect(trace(page).locator('[data-part="output"]')).to_have_text(expected)


def wait_until_stored(page, root):
    for _ in range(1200):
        stored = page.evaluate(STORED)
        own = [url for _, url in stored if url.startswith(f"{root}assets/")]
        if len(own) >= FIRST_FILES and not any("0123456789" in url for url in own):
            return stored
        page.wait_for_timeout(50)
    raise AssertionError(f"Only these were stored: {stored}")


def visit_anew(page, server):
    page.goto("about:blank")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.requests.clear()
    page.goto(server.url)


def fetched(server):
    """But for the workers' few kilobytes of script."""
    return [path for path, _ in server.requests if re.search("/(pyodide|python)-(?!worker)", path)]


def test_python_is_fetched_once_and_again_only_where_it_is_damaged(page, server):
    page.goto(server.url)
    run(page)
    stored = wait_until_stored(page, server.url)
    with page.expect_worker(lambda worker: "/python-worker-" in worker.url):  # ahead of any press
        visit_anew(page, server)
    run(page)
    assert fetched(server) == []
    page.evaluate(DAMAGE, next(entry for entry in stored if entry[1].endswith(".zip.xz")))
    page.evaluate(DAMAGE, next(entry for entry in stored if "snapshot?" in entry[1]))
    visit_anew(page, server)
    run(page)
    (again,) = fetched(server)
    assert "/python-start-" in again


def test_an_old_runtime_is_dropped_and_another_courses_is_kept(page, server):
    page.goto(server.url + "komsu/")
    run(page)
    theirs = wait_until_stored(page, server.url + "komsu/")
    name = theirs[0][0].replace("komsu/", "")
    old = f"{server.url}assets/kodizi/pyodide-0123456789.wasm.xz"
    put = "async ([name, url]) => (await caches.open(name)).put(url, new Response('old'))"
    page.evaluate(put, [name, old])
    page.goto(server.url)
    run(page)
    stored = wait_until_stored(page, server.url)
    assert [name, old] not in stored
    assert all(entry in stored for entry in theirs)


def test_a_stored_snapshot_repeats_no_random_numbers_and_no_time_zone(page, server):
    page.goto(server.url)
    run(page)
    wait_until_stored(page, server.url)
    drawn = set()
    for _ in range(2):
        page.goto(server.url + "zar/")
        app = page.locator("kodizi-app:defined")
        press(app, "At")
        expect(app).to_contain_text(re.compile(r"\d{9}"))
        drawn.add(re.findall(r"\d{9,}", app.inner_text())[0])
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
    assert len(drawn) == 2
    zone = {"timezoneId": "Pacific/Marquesas"}
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    page.goto(server.url)
    run(page, "import time; print(time.timezone)", "34200")


@pytest.mark.parametrize(
    "script",
    [
        "Cache.prototype.put = async () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(self, 'caches', { get() { throw new DOMException('blocked') } })",
    ],
    ids=["full", "blocked"],
)
def test_python_runs_without_storage(page, server, script):
    page.add_init_script(script)
    page.goto(server.url)
    run(page)


def test_the_rest_of_the_webassembly_comes_only_for_a_program_that_calls_it(page, server):
    visit_anew(page, server)
    common = "import asyncio, csv, datetime, hashlib, pickle, shutil, tempfile, uuid, zlib"
    run(page, f"{common}; yaş = 42; print(yaş, len(hashlib.sha256().digest()))", "42 32")
    assert not any("pyodide-rest" in path for path in fetched(server))
    # No part of the library stands before these, so only the missing functions can tell.
    code = "try: import _codecs_jp as jp\nexcept: jp = None\n"
    run(
        page,
        code + "print('bir'); print(jp.getcodec('euc_jp').encode('日本')[0].hex())",
        "bir c6fccbdc",
    )
    assert any("pyodide-rest" in path for path in fetched(server))
