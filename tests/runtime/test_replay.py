"""A program cannot tell that it starts over for each answer."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from support.replay import output

SIMULATION = Path(__file__).parents[1] / "support" / "simulated_time.py"
START = """
import os, random, secrets, sys, time, uuid
from datetime import datetime
from time import perf_counter, sleep
seen, began = [], time.monotonic()
"""
STATEMENTS = [
    "seen.append(input('? '))",
    "seen.append(sys.stdin.readline())",
    "sleep({seconds})",
    "time.sleep(random.randint(1, 9) / 10)",
    "work({seconds})",
    "seen.append(round(time.time(), 2))",
    "seen.append(round(time.time_ns(), -7))",
    "seen.append(round(perf_counter(), 2))",
    "seen.append(round(time.process_time(), 2))",
    "seen.append(round(time.monotonic() - began, 2))",
    "seen.append(datetime.now().strftime('%d %H:%M'))",
    "seen.append(time.ctime()[:16])",
    "random.seed(round(time.time(), 1))",
    "random.seed()",
    "seen.append((random.random(), random.Random().random(), secrets.token_hex(2), uuid.uuid4()))",
    "with open('log', 'a+') as f: f.write('x'); f.seek(0); seen.append(f.read())",
    "end = time.monotonic() + {seconds} + .005\nwhile time.monotonic() < end: print(work(0.1))",
    "for _ in range(2): print(input(), round(perf_counter(), 2)); sleep({seconds})",
    "print(seen[-1:])",
]


def generated(seed):
    chance = random.Random(seed)
    statements = [*chance.choices(STATEMENTS, k=16), *STATEMENTS[:1] * 2]
    chance.shuffle(statements)
    lines = [each.format(seconds=chance.randint(1, 20) / 10) for each in statements]
    return START + "\n".join(lines) + "\nprint(seen)", [f"yanıt {n}" for n in range(40)]


def test_replay_gives_what_running_straight_through_gives(tmp_path):
    cases = json.dumps([generated(seed) for seed in range(25)])
    printed = subprocess.check_output(
        [sys.executable, SIMULATION], input=cases, text=True, cwd=tmp_path
    )
    for seed, (straight, replayed) in enumerate(json.loads(printed)):
        assert "yanıt 1" in straight[0]
        assert replayed[0] == straight[0], seed
        assert replayed[1] == pytest.approx(straight[1], abs=1e6), f"slept again: {seed}"


@pytest.mark.parametrize(
    "reading",
    [
        "random.seed(time.time()) or random.random()",
        "time.perf_counter_ns(), time.thread_time(), time.monotonic()",
        "datetime.datetime.now(), datetime.datetime.today(), datetime.datetime.now(datetime.UTC)",
        "timeit.timeit('1', number=9)",
        "logging.makeLogRecord({}).created, logging.Formatter().converter(0)",
        "open('a', 'w').close(), os.path.getmtime('a'), os.stat('a').st_mtime_ns",
    ],
)
def test_what_the_real_clocks_said_is_said_again(attempt, reading):
    imports = "import datetime, logging, os, random, time, timeit"
    results = attempt(f"{imports}\nprint({reading})\ninput()\ninput()", ["a", "b"])
    assert results[-1]["error"] is None
    assert len({output(result).split("\n")[0] for result in results}) == 1


@pytest.mark.parametrize("call", ["time(1)", "sleep(-1)", "sleep('1')", "strftime()", "ctime('a')"])
def test_a_wrong_call_raises_what_it_always_does(run, attempt, call):
    (students,), built = attempt(f"import time\ntime.{call}", []), run(f"import time\ntime.{call}")
    assert students["error"] == built["error"] is not None


def test_dates_and_times_all_follow_the_wait(attempt):
    code = """
        import datetime, time
        def years():
            written = time.strftime("%Y"), time.asctime()[-4:], time.ctime()[-4:]
            dates = datetime.date.today(), datetime.datetime.now(), datetime.datetime.utcnow()
            return {*map(int, written), time.gmtime().tm_year, *(date.year for date in dates)}
        before = years()
        input()
        print(min(years()) - max(before) > 5, type(datetime.datetime.now()))
    """
    result = attempt(code, [""], waited=10 * 365 * 86400)[-1]
    assert output(result) == "\nTrue <class 'datetime.datetime'>\n"
