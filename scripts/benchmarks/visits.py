"""From navigation to the output of an edited program, beside markdown-exec's `pyodide` fence."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.bench import Bench
from benchmarks.browser import Server, in_page, new_profile, serving
from benchmarks.course import OURS, PEER, Course
from benchmarks.peer_files import localise
from benchmarks.table import Row

BITS_PER_SECOND = 10_000_000
PROGRAM = """\
def kok(hedef, tur):
    alt, ust = 0, hedef
    for _ in range(tur):
        orta = (alt + ust) / 2
        if orta * orta < hedef:
            alt = orta
        else:
            ust = orta
    return orta
print("kök:", round(kok({square}, 20)))"""
RUN_OURS = """
await start(code);
await until(() => printed().includes(expected));
return performance.now() / 1000;
"""
RUN_PEER = """
const run = await until(() => document.querySelector("[id$='--run']"));
await until(() => run.onclick);
ace.edit(document.querySelector(".pyodide-editor")).setValue(code);
run.click();
await until(() => document.querySelector(".pyodide-output").textContent.includes(expected));
return performance.now() / 1000;
"""
STOP = """
await start("print('sonsuz')\\nwhile True:\\n    pass");
await until(() => printed().includes("sonsuz"));
const pressed = performance.now() / 1000;
buttons().stop.click();
await until(() => !buttons().run.hidden);
return pressed;
"""


def _run(page: Page, script: str, root: int) -> float:
    code = PROGRAM.format(square=root * root)
    return float(in_page(page, script, code=code, expected=f"kök: {root}"))


def _visit(server: Server, script: str) -> dict[str, float]:
    found: dict[str, float] = {}
    with new_profile() as browser:
        server.requests.clear()
        page = browser.new_page()
        page.goto(server.url, wait_until="commit")
        found["first"] = _run(page, script, 3)
        found["bytes"] = sum(size for _, size in server.requests) / 1e6
        page.wait_for_timeout(1000)  # lets the browser finish writing its caches
        page.close()
        page = browser.new_page()
        page.goto(server.url, wait_until="commit")
        found["later"] = _run(page, script, 4)
        if script == RUN_OURS:
            pressed = in_page(page, STOP)
            found["stop"] = _run(page, script, 5) - pressed
    return found


def _site(bench: Bench, settings: str, fence: str) -> Course:
    page = f"# Kök\n\n```{fence}\n{PROGRAM.format(square=4)}\n```\n"
    course = Course(bench.folder, {"mkdocs.yml": settings, "docs/index.md": page})
    course.build()
    return course


def measure(bench: Bench) -> Iterator[Row]:
    our_site = _site(bench, OURS, 'python exec="on" trace="on"').site
    peer_site = _site(bench, PEER, "pyodide").site
    localise(peer_site)
    with serving(our_site, BITS_PER_SECOND) as one, serving(peer_site, BITS_PER_SECOND) as other:
        sides = partial(_visit, one, RUN_OURS), partial(_visit, other, RUN_PEER)
        ours, peer = (
            {name: [visit[name] for visit in visits] for name in visits[0]}
            for visits in bench.in_turns(5, *sides)
        )
    yield Row("First visit, 10 Mbit/s", ours["first"], peer["first"], ratio_at_most=0.6)
    yield Row("Downloaded by then", ours["bytes"], peer["bytes"], unit="MB")
    yield Row("Later visit", ours["later"], peer["later"], ratio_at_most=0.4)
    name = "From Durdur to the next run's output (peer: our later visit)"
    yield Row(name, ours["stop"], ours["later"], ratio_at_most=1)
