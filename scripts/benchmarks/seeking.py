"""Moving among 10,000 steps with the scrubber."""

import random
from collections.abc import Iterator
from statistics import quantiles

from benchmarks.bench import Bench
from benchmarks.browser import in_page, new_profile, serving
from benchmarks.course import OURS, Course
from benchmarks.recording import STEPS, TEN_THOUSAND_STEPS
from benchmarks.table import Row

FRAME_MS = 16.7
SEEK = """
const scrubber = await until(() => trace()?.querySelector('input[type="range"]'));
await until(() => scrubber.max >= last);
const times = [];
for (const step of steps) {
  await painted();
  const begin = performance.now();
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  document.body.offsetHeight; // style and layout are part of the move
  times.push(performance.now() - begin);
  const counter = trace().querySelector('[data-part="counter"]').textContent;
  if (parseInt(counter) !== step + 1) throw new Error(`Step ${step} shows ${counter}`);
}
return times;
"""


def measure(bench: Bench) -> Iterator[Row]:
    text = f'# Adımlar\n\n```python exec="on" trace="on"\n{TEN_THOUSAND_STEPS}```\n'
    course = Course(bench.folder, {"mkdocs.yml": OURS, "docs/index.md": text})
    course.build()
    steps = random.Random(0).sample(range(STEPS), 40 if bench.is_quick else 100)
    with serving(course.site) as server, new_profile() as browser:
        for rate, where in [(1, ""), (4, ", CPU slowed four times")]:
            page = browser.new_page()
            page.goto(server.url)
            browser.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
            times = in_page(page, SEEK, steps=steps, last=STEPS - 1)
            page.close()
            name = f"Moving to any of 10,000 steps{where}"
            yield Row(name, times, unit="ms", at_most=FRAME_MS)
            slow = quantiles(times, n=20)[-1]
            yield Row(f"{name}: 95th percentile", [slow], unit="ms", at_most=FRAME_MS)
