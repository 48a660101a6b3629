"""Moving among 10,000 steps with the scrubber. The program's list is drawn as a picture."""

import random
from collections.abc import Iterator
from statistics import quantiles

from playwright.sync_api import BrowserContext, CDPSession, Page

from benchmarks.bench import Bench
from benchmarks.browser import in_page, new_profile, serving
from benchmarks.course import OURS, Course
from benchmarks.recording import STEPS, TEN_THOUSAND_STEPS
from benchmarks.table import Row

FRAME_MS = 16.7
LAST_STEP = """
await until(() => trace()?.stepper);
await trace().ready;
return trace().stepper.timeline.last;
"""
SEEK = """
const scrubber = trace().querySelector('input[type="range"]');
const times = [];
let wasDrawn = false;
for (const step of steps) {
  await painted();
  const begin = performance.now();
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  document.body.offsetHeight; // style and layout are part of the move
  times.push(performance.now() - begin);
  wasDrawn ||= Boolean(trace().querySelector("[data-picture]"));
  const counter = trace().querySelector('[data-part="counter"]').textContent;
  if (parseInt(counter) !== step + 1) throw new Error(`Step ${step} shows ${counter}`);
}
if (trace().stepper.timeline.trace.pictures && !wasDrawn) throw new Error("No picture was drawn");
return times;
"""
# Slowly enough for the loop table to follow each move, and too quickly for it to be completed.
WANDER = """
const scrubber = trace().querySelector('input[type="range"]');
for (const step of steps) {
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((wake) => setTimeout(wake, 150));
}
"""
WORK = {"ScriptDuration", "RecalcStyleDuration", "LayoutDuration"}


def _work_ms(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * float(sum(each["value"] for each in metrics if each["name"] in WORK))


def open_slowed(browser: BrowserContext, url: str, rate: int) -> tuple[Page, CDPSession]:
    page = browser.new_page()
    page.goto(url)
    session = browser.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    return page, session


def random_steps(page: Page, count: int, at_least: int = 0) -> list[int]:
    steps = in_page(page, LAST_STEP) + 1
    if steps < at_least:
        raise RuntimeError(f"The trace has {steps} steps, not {at_least}.")
    return random.Random(0).sample(range(steps), count)


def measure(bench: Bench) -> Iterator[Row]:
    text = f'# Adımlar\n\n```python exec="on" trace="on"\n{TEN_THOUSAND_STEPS}```\n'
    course = Course(bench.folder, {"mkdocs.yml": OURS, "docs/index.md": text})
    course.build()
    with serving(course.site) as server, new_profile() as browser:
        for rate, where in [(1, ""), (4, ", CPU slowed four times")]:
            page, session = open_slowed(browser, server.url, rate)
            steps = random_steps(page, 40 if bench.is_quick else 300, at_least=STEPS)
            times = in_page(page, SEEK, steps=steps)
            session.send("Performance.enable")
            before = _work_ms(session)
            in_page(page, WANDER, steps=steps[:40])
            with_table = (_work_ms(session) - before) / 40
            page.close()
            name = f"Moving to any of 10,000 steps{where}"
            yield Row(name, times, unit="ms", at_most=FRAME_MS)
            slow = quantiles(times, n=20)[-1]
            yield Row(f"{name}: 95th percentile", [slow], unit="ms", at_most=FRAME_MS)
            yield Row(f"{name}: with the loop table's own frame", [with_table], unit="ms")
