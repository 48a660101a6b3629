"""Runs programs straight through and by replay, on clocks that move only when they are told to.

Run in a scratch folder, it reads a JSON list of [code, answers], and prints what each way gave.
"""

import builtins
import io
import json
import os
import sys
import tempfile
import time
from pathlib import Path

WAIT_SECONDS = 7  # for each answer
clock = {"passed": 0, "worked": 0, "slept": 0}


def spend(seconds, on):
    for name in ("passed", on):
        clock[name] += max(round(seconds * 1e9), 1)


def simulate(name, source, origin):
    setattr(time, f"{name}_ns", lambda: origin * 10**9 + clock[source])
    setattr(time, name, lambda: origin + clock[source] / 1e9)


simulate("time", "passed", 1_800_000_000)
simulate("monotonic", "passed", 50)
simulate("perf_counter", "passed", 9)
simulate("process_time", "worked", 0)
time.sleep = lambda seconds: spend(seconds, "slept")
builtins.work = lambda seconds: spend(seconds, "worked")

from kodizi.course.settings import DEFAULT_LIMITS  # noqa: E402 (they take the clocks above)
from kodizi.runtime.execute import execute  # noqa: E402
from kodizi.runtime.interpreter import seed_randomness  # noqa: E402


def in_a_child(function, *arguments):
    reader, writer = os.pipe()
    if not (child := os.fork()):
        os.chdir(tempfile.mkdtemp(dir=os.curdir))

        def give(value):
            os.write(writer, json.dumps([value, clock["slept"]]).encode())
            os._exit(0)

        function(give, str(Path.cwd()), *arguments)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        value = json.load(pipe)
    os.waitpid(child, 0)
    return value


def straight(give, folder, code, answers):
    class Keyboard:
        def readline(self):
            clock["passed"] += WAIT_SECONDS * 10**9
            print(answers[0])
            return answers.pop(0) + "\n"

    sys.stdin, sys.stdout = Keyboard(), io.StringIO()
    seed_randomness(1)
    # These two read the system's clock from C, past the simulation.
    code = code.replace("datetime.now()", "datetime.fromtimestamp(time.time())")
    exec(code.replace("time.ctime()", "time.ctime(time.time())"), {})
    give(sys.stdout.getvalue())


def one_start(give, folder, code, answers, journal):
    clock["passed"] = clock["worked"] = len(answers) * 123 * 10**9  # each worker has its own origin
    resume = {"journal": journal, "waited": WAIT_SECONDS if answers else 0}
    program = {"kind": "program", "code": code, "path": "main.py", "cwd": ".", "notes": []}
    program |= {"answers": answers, "resume": resume, "trace": True}
    job = {"cells": [program], "root": folder, "code_dir": ".", "seed": 1, "language": "en"}
    job |= {"decimal": ".", "percent": "#%", "limits": DEFAULT_LIMITS}
    execute(job, lambda event: event["type"] == "result" and give(event["result"]), folder)


def replayed(code, answers):
    journal, slept = "", 0
    for count in range(len(answers) + 1):
        result, nanoseconds = in_a_child(one_start, code, answers[:count], journal)
        slept += nanoseconds
        if result["stop"] != "input":
            break
        journal = result["question"]["journal"]
    return ["".join(text for _, text in result["output"]) + str(result["error"] or ""), slept]


if __name__ == "__main__":
    cases = json.load(sys.stdin)
    print(json.dumps([[in_a_child(straight, *case), replayed(*case)] for case in cases]))
