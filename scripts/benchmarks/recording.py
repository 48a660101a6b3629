"""The cost of recording steps, in CPython."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.bench import Bench
from benchmarks.course import Course
from benchmarks.table import Row

STEPS = 10_000
# Eight steps a round: five over the limit, so that snoop, which has none, does no more work.
TEN_THOUSAND_STEPS = """\
def pay(n):
    kalan = n % 7
    return kalan * 2

toplam, sayim, sonlar = 0, {}, [0] * 10
for i in range(1250):
    p = pay(i)
    toplam += p
    sayim[p] = sayim.get(p, 0) + 1
    sonlar[i % 10] = toplam
print(toplam)
"""
# The rest runs in a frame that was being recorded, and in new ones. It times itself.
PAST_THE_LIMIT = """\
import time

def pay(n):
    return n % 7

def ana():
    toplam = 0
    for i in range(10_000):
        toplam += pay(i)
    baslangic = time.process_time()
    for i in range(3_000_000):
        toplam += pay(i)
    print(time.process_time() - baslangic)

ana()
"""


def record(bench: Bench, mode: str, code: str) -> dict[str, Any]:
    folder = Course(bench.folder, {"program.py": code})
    program, report = folder.root / "program.py", folder.root / "report.json"
    folder.time("python", "-m", "benchmarks.record_once", mode, str(program), str(report))
    found: dict[str, Any] = json.loads(report.read_text("utf-8"))
    if found.get("error"):
        raise RuntimeError(f"The program failed: {found['error']}")
    return found


def _at_the_limit(bench: Bench, mode: str, code: str) -> dict[str, Any]:
    found = record(bench, mode, code)
    if mode != "untraced" and found["steps"] < STEPS:
        raise RuntimeError(f"Only {found['steps']} steps were recorded in the mode {mode}.")
    return found


def measure(bench: Bench) -> Iterator[Row]:
    def compare(code: str, other: str) -> list[list[dict[str, Any]]]:
        sides = [partial(_at_the_limit, bench, mode, code) for mode in ("traced", other)]
        return bench.in_turns(3, *sides)

    ours, snoop = (
        [run["seconds"] * 1000 for run in runs] for runs in compare(TEN_THOUSAND_STEPS, "snoop")
    )
    yield Row("Recording 10,000 steps (peer: snoop)", ours, snoop, "ms", ratio_at_most=0.5)
    traced, untraced = (
        [float(run["output"]) * 1000 for run in runs]
        for runs in compare(PAST_THE_LIMIT, "untraced")
    )
    yield Row("Past the step limit (peer: untraced)", traced, untraced, "ms", ratio_at_most=1.2)
