"""From navigation to the output of an edited program, beside markdown-exec's `pyodide` fence."""

import random
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Page

from benchmarks.bench import Bench
from benchmarks.browser import Server, in_page, new_profile, serving
from benchmarks.course import OURS, PEER, Course
from benchmarks.peer_files import localise
from benchmarks.table import Row

BITS_PER_SECOND = 10_000_000
TRACE = 'python exec="on" trace="on"'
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
print(round(kok(4, 20)))"""
TYPED = "\nprint('kök:', round(kok({square}, 20)))"
# Scripts only look. The mouse and the keyboard do the rest, as soon as the page is ready for them.
MIDDLE = """
const target = await until(() => {find});
target.scrollIntoView({{ block: "nearest" }});
const {{ x, y, width, height }} = target.getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""
STOP = """
await start("print('sonsuz')\\nwhile True:\\n    pass");
await until(() => printed().includes("sonsuz"));
const pressed = performance.now() / 1000;
buttons().stop.click();
await until(() => !buttons().run.hidden);
await start("print('yine')");
await until(() => printed().includes("yine"));
return performance.now() / 1000 - pressed;
"""
RUNTIME = re.compile(r"assets/kodizi/(pyodide|python|xz)-")
DATA_BYTES = 20_000_000


class Controls(NamedTuple):
    """JavaScript expressions. The first three are falsy until the page is ready."""

    edit: str
    focused: str
    run: str
    output: str


OUR_CONTROLS = Controls(
    edit="buttons()?.edit",
    focused='document.activeElement.matches(".cm-content")',
    run="buttons().run",
    output="printed()",
)
PEER_CONTROLS = Controls(
    edit='document.querySelector(".ace_line") && document.querySelector(".ace_scroller")',
    focused='document.activeElement.matches(".ace_text-input")',
    run="""[...document.querySelectorAll("[id$='--run']")].find((run) => run.onclick)""",
    output='document.querySelector(".pyodide-output").textContent',
)


def _edit_and_run(page: Page, server: Server, controls: Controls, root: int) -> float:
    server.requests.clear()
    page.goto(server.url, wait_until="commit")
    page.mouse.click(*in_page(page, MIDDLE.format(find=controls.edit)))
    in_page(page, f"await until(() => {controls.focused});")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(TYPED.format(square=root * root))
    page.mouse.click(*in_page(page, MIDDLE.format(find=controls.run)))
    wait = f"await until(() => {controls.output}.includes('kök: {root}'));"
    return float(in_page(page, wait + "return performance.now() / 1000;"))


def _settled_bytes(page: Page, server: Server) -> float:
    """With what follows a run in the background. Meanwhile the browser writes its caches."""
    page.wait_for_timeout(1000)
    return sum(size for _, size in server.requests) / 1e6


def _visits(server: Server, controls: Controls) -> dict[str, float]:
    with new_profile() as browser:
        page = browser.new_page()
        found = {"first": _edit_and_run(page, server, controls, 3)}
        found["bytes"] = _settled_bytes(page, server)
        page.close()
        page = browser.new_page()
        found["later"] = _edit_and_run(page, server, controls, 4)
        if controls == OUR_CONTROLS:
            found["stop"] = in_page(page, STOP)
            browser.new_cdp_session(page).send("Network.clearBrowserCache")
            page.close()
            page = browser.new_page()
            _edit_and_run(page, server, controls, 5)
            _settled_bytes(page, server)
            found["again"] = sum(n for path, n in server.requests if RUNTIME.match(path)) / 1e3
    return found


def _bytes_beside_data(bench: Bench) -> float:
    data = random.Random(0)
    files = {
        f"course_code/veri/{number}.csv": data.randbytes(size // 2).hex("\n", 40)
        for number, size in enumerate([DATA_BYTES // 2, *[DATA_BYTES // 400] * 200])
    }
    site = _site(bench, OURS, TRACE, files).site
    with serving(site) as server, new_profile() as browser:
        page = browser.new_page()
        _edit_and_run(page, server, OUR_CONTROLS, 3)
        return _settled_bytes(page, server)


def _site(bench: Bench, settings: str, fence: str, files: dict[str, str]) -> Course:
    page = f"# Kök\n\n```{fence}\n{PROGRAM}\n```\n"
    course = Course(bench.folder, {"mkdocs.yml": settings, "docs/index.md": page, **files})
    course.build()
    return course


def measure(bench: Bench) -> Iterator[Row]:
    our_site = _site(bench, OURS, TRACE, {}).site
    peer_site = _site(bench, PEER, "pyodide", {}).site
    localise(peer_site)
    with serving(our_site, BITS_PER_SECOND) as one, serving(peer_site, BITS_PER_SECOND) as other:
        sides = partial(_visits, one, OUR_CONTROLS), partial(_visits, other, PEER_CONTROLS)
        ours, peer = (
            {name: [visit[name] for visit in visits] for name in visits[0]}
            for visits in bench.in_turns(5, *sides)
        )
    yield Row("First visit, 10 Mbit/s", ours["first"], peer["first"], ratio_at_most=0.45)
    yield Row("Downloaded in it", ours["bytes"], peer["bytes"], unit="MB")
    name = "Downloaded beside 20 MB of unread data (peer: without the data)"
    yield Row(name, [_bytes_beside_data(bench)], ours["bytes"], unit="MB", ratio_at_most=1.01)
    yield Row("Later visit", ours["later"], peer["later"], ratio_at_most=0.33)
    name = "Python's files fetched after the HTTP cache is emptied"
    yield Row(name, ours["again"], unit="KB", at_most=50)
    name = "From Durdur to the next run's output (peer: our later visit)"
    yield Row(name, ours["stop"], ours["later"], ratio_at_most=1)
