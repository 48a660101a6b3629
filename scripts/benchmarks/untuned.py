"""Inputs unlike the lecture's, built and then run in the browser."""

from collections.abc import Iterator

from playwright.sync_api import BrowserContext

from benchmarks.bench import Bench
from benchmarks.browser import in_page, new_profile, serving
from benchmarks.course import OURS, Course
from benchmarks.seeking import FRAME_MS, SEEK, open_slowed, random_steps
from benchmarks.table import Row

PROGRAMS = {
    "A list of a million, changed 2,000 times": """\
sayilar = list(range(1_000_000))
for i in range(2000):
    sayilar[i * 499] += 1
""",
    "A table of 200 × 200, filled": """\
tablo = [[0] * 200 for _ in range(200)]
for i in range(1, 200):
    for j in range(1, 200):
        tablo[i][j] = (tablo[i - 1][j] + tablo[i][j - 1] + 1) % 97
""",
    "Recursion 900 deep": """\
def derin(n):
    return 0 if n == 0 else 1 + derin(n - 1)

print(derin(900))
""",
    "50,000 lines of output": """\
for i in range(50_000):
    print("satır", i)
""",
}
MOST_SECONDS = {"A table of 200 × 200, filled": 0.68, "50,000 lines of output": 0.57}
RUN = """
await start("print('hazır')");
await until(() => printed().includes("hazır") && !buttons().run.hidden);
await new Promise((wake) => setTimeout(wake, 1000)); // a student edits before the next run
const begin = performance.now();
await start(`${code}print("bitti")`);
await until(() => !buttons().run.hidden);
await painted();
const seconds = (performance.now() - begin) / 1000;
if (!printed().includes("bitti")) throw new Error(`Unfinished: ${trace().innerText.slice(-500)}`);
return seconds;
"""
READY = """
const all = () => [...document.querySelectorAll("kodizi-trace")];
await until(() => all().length === count && all().every((each) => each.stepper));
await painted();
return performance.now() / 1000;
"""
BLOCKS = 40
# So that a slow program gives a figure, where the default limit would fail the build.
SETTINGS = OURS + "extra: {kodizi: {limits: {seconds: 120}}}\n"


def _course(bench: Bench, *programs: str) -> Course:
    fences = "".join(f'```python exec="on" trace="on"\n{code}```\n\n' for code in programs)
    return Course(bench.folder, {"mkdocs.yml": SETTINGS, "docs/index.md": f"# Ders\n\n{fences}"})


def _seeking(name: str, course: Course, browser: BrowserContext) -> Row:
    with serving(course.site) as server:
        page, _ = open_slowed(browser, server.url, rate=4)
        times = in_page(page, SEEK, steps=random_steps(page, 100))
        page.close()
    return Row(f"{name}: a move, CPU slowed four times", times, unit="ms", at_most=FRAME_MS)


def measure(bench: Bench) -> Iterator[Row]:
    plain = _course(bench, "print(1)\n")
    plain.build()

    def cold_build(name: str, course: Course) -> Row:
        ours, baseline = bench.in_turns(1, course.build_cold, plain.build_cold)
        return Row(f"{name}: cold build (peer: `print(1)`)", ours, baseline)

    with new_profile() as browser:
        with serving(plain.site) as server:
            for name, code in PROGRAMS.items():
                course = _course(bench, code)
                yield cold_build(name, course)
                yield _seeking(name, course, browser)
                page = browser.new_page()
                page.goto(server.url)
                seconds = in_page(page, RUN, code=code)
                yield Row(f"{name}: run in the browser", [seconds], at_most=MOST_SECONDS.get(name))
                page.close()
        loop = "toplam = {}\nfor i in range(20):\n    toplam += i\nprint(toplam)\n"
        many = _course(bench, *map(loop.format, range(BLOCKS)))
        yield cold_build("Forty traces on a page", many)
        with serving(many.site) as server:
            page = browser.new_page()
            page.goto(server.url, wait_until="commit")
            yield Row("Forty traces on a page: ready to step", [in_page(page, READY, count=BLOCKS)])
