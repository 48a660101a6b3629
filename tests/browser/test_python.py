"""Real Pyodide in Chromium: it prints what CPython prints, and keeps to itself."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kodizi.document.example import read_example
from kodizi.run.verdict import comparable

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.py"))
BLOCK = '```python exec="on" trace="on" {}\n{}\n```\n\n'
FILES = {
    "docs/index.md": BLOCK.format('file="ilk bölüm/ana.py"', ""),
    "docs/ornekler.md": "".join(BLOCK.format(f'file="{path.name}"', "") for path in CASES),
    "course_code/ilk bölüm/ana.py": "print('derlemede')",
    "course_code/ilk bölüm/kardeş.py": "AD = 'kardeş'",
    "course_code/ilk bölüm/veri.txt": "ışık",
    "course_code/ortak.py": "AD = 'ortak'",
    **{f"course_code/{path.name}": path.read_bytes() for path in CASES},
}


@pytest.fixture(scope="module")
def server(build_course, start_server):
    return start_server(build_course(FILES))


def rerun(trace):
    """Runs the example from its first step, and returns all that the page then shows as output."""
    trace.get_by_role("button", name="Çalıştır").click()
    expect(trace.get_by_role("button", name="Durdur")).to_be_hidden()
    expect(trace.get_by_role("button", name="İleri", exact=True)).to_be_disabled()
    return "".join(trace.locator('[data-part="output"] [data-stream="out"]').all_text_contents())


@pytest.fixture
def run(page, server):
    page.goto(server.url)
    trace = page.locator("kodizi-trace")

    def run(code):
        trace.get_by_role("button", name="Düzenle").click()
        trace.get_by_role("textbox").fill(code)
        return rerun(trace)

    return run


def test_every_sample_program_gives_its_output(page, server):
    page.goto(server.url + "ornekler/")
    traces = page.locator("kodizi-trace")
    expect(traces).to_have_count(len(CASES))
    for index, path in enumerate(CASES):
        expected = comparable("\n".join(read_example(path, path.name).expects.output[0].values()))
        assert comparable(rerun(traces.nth(index))) == expected, path.name
        expect(traces.nth(index).locator('[data-part="error"]')).to_be_hidden()


def test_sibling_modules_and_data_files_are_there(run):
    code = "import kardeş, ortak; print(kardeş.AD, ortak.AD, open('veri.txt').read(), __name__)"
    assert run(code) == "kardeş ortak ışık __main__\n"


def test_nothing_passes_from_one_run_to_the_next(run):
    code = (
        "import os, ortak; print(ortak.AD, open('veri.txt').read(), os.listdir('/tmp')); "
        "ortak.AD = 1; open('veri.txt', 'w').write('x'); open('/tmp/iz', 'w')"
    )
    assert run(code) == run(code) == "ortak ışık []\n"


def test_unseeded_randomness_is_fresh_each_run(run):
    code = "import random; print(random.random())"
    assert float(run(code)) != float(run(code))


def test_the_rest_of_the_standard_library_comes_on_demand(run, server):
    def fetched():
        return {
            match[1] for path, _ in server.requests if (match := re.search(r"python-(\w+)-", path))
        }

    server.requests.clear()
    assert run("print(1)") == "1\n"
    assert fetched() - {"tools"} == {"start", "worker"}
    code = (
        "print('önce'); import statistics, sqlite3, xml.dom.minidom; print(statistics.mean([1, 2]))"
    )
    assert run(code) == "önce\n1.5\n"
    assert fetched() == {"start", "worker", "tools", "common", "rest"}


def test_a_plain_run_does_not_wait_for_the_tools_and_an_error_does(run, page):
    held = []
    page.context.route("**/python-tools-*", lambda route: held.append(route))
    assert run("print(1)") == "1\n"
    trace = page.locator("kodizi-trace")
    trace.get_by_role("button", name="Düzenle").click()
    trace.get_by_role("textbox").fill("print('önce'); 1 / 0")
    trace.get_by_role("button", name="Çalıştır").click()
    expect(trace.locator('[data-part="output"]')).to_have_text("önce")
    (route,) = held
    route.continue_()
    expect(trace.locator(".kz-notices")).to_contain_text("ZeroDivisionError")
    expect(trace.locator('[data-part="output"] [data-stream="out"]')).to_have_text("önce")


def test_once_python_has_loaded_further_runs_need_no_network(run, page):
    with page.expect_worker(lambda worker: worker.url.startswith("blob:")):
        assert [run("print(1)"), run("print(2)")] == ["1\n", "2\n"]
    page.context.route(re.compile("^http"), lambda route: route.abort())
    assert [run(f"print({n})") for n in (3, 4, 5)] == ["3\n", "4\n", "5\n"]


def test_python_starts_whatever_type_the_server_gives_its_webassembly(run, page):
    def as_plain_bytes(route):
        route.fulfill(body=route.fetch().body(), content_type="application/octet-stream")

    page.context.route("**/*.xz", as_plain_bytes)
    assert run("print(1)") == "1\n"


def test_time_zones_come_on_demand(run):
    code = (
        "import datetime, zoneinfo; zone = zoneinfo.ZoneInfo('Europe/Istanbul'); "
        "print(datetime.datetime(2015, 1, 1, tzinfo=zone), 'UTC' in zoneinfo.available_timezones())"
    )
    assert run(code) == "2015-01-01 00:00:00+02:00 True\n"


def test_a_program_that_starts_over_for_a_module_keeps_its_past(run, page):
    held = []
    page.context.route("**/python-rest-*", lambda route: held.append(route))
    trace = page.locator("kodizi-trace")
    trace.get_by_role("button", name="Düzenle").click()
    trace.get_by_role("textbox").fill(
        "import time; print(time.time()); import sqlite3; print('son')"
    )
    with page.expect_request("**/python-rest-*"):
        trace.get_by_role("button", name="Çalıştır").click()
    output = trace.locator('[data-part="output"]')
    expect(output).to_contain_text(".")
    before = output.inner_text()
    held[0].continue_()
    expect(output).to_have_text(f"{before} son")


def test_the_recursion_limit_is_whole(run):
    code = "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(2))"
    assert run(code) == "1000\n"


def test_asyncio_sleeps_in_order(run):
    code = (
        "import asyncio\nasync def f(n): await asyncio.sleep(n / 10); print(n)\n"
        "async def g(): await asyncio.gather(f(2), f(1))\nasyncio.run(g())"
    )
    assert run(code) == "1\n2\n"


def test_the_worker_has_no_network_and_no_storage(run, page):
    code = "import importlib.util as u; print(u.find_spec('js'), u.find_spec('pyodide_js'))"
    assert run(code) == "None None\n"
    names = ["fetch", "XMLHttpRequest", "WebSocket", "indexedDB", "caches", "navigator", "Worker"]
    with page.expect_worker() as started:
        run("print(1)")
    left = """async names => {
        for (let tries = 0; tries < 600 && "fetch" in self; tries++)
            await new Promise(resume => setTimeout(resume, 50));
        return names.filter(name => name in self);
    }"""
    worker = page.workers[-1] if page.workers else started.value
    assert worker.evaluate(left, [*names, "postMessage"]) == ["postMessage"]


def test_reading_and_stepping_load_no_python(page, server):
    server.requests.clear()
    page.goto(server.url)
    page.get_by_role("button", name="İleri", exact=True).click()
    expect(page.locator('[data-part="output"]')).to_contain_text("derlemede")
    assert [path for path, _ in server.requests if re.search(r"pyodide|python-|\.zip", path)] == []
