"""Runs programs as a build does, without any page around them."""

import time
from contextlib import closing
from textwrap import dedent

from kodizi.course.settings import load_course
from kodizi.run.runner import Runner

# A file that changed just before a run may have changed during it, and that run is not cached.
SETTLE_SECONDS = 0.03


def program(code, **more):
    cell = {"kind": "program", "code": dedent(code).strip(), "path": "course_code/main.py"}
    return [cell | {"cwd": ".", "answers": [], "trace": False, "notes": []} | more]


def build(folder, *jobs):
    """For each job, its last result, and whether that came from the cache."""
    time.sleep(SETTLE_SECONDS)
    with closing(Runner(load_course(folder.root / "mkdocs.yml"))) as runner:
        started = [(results := runner.submit(job), results.done()) for job in jobs]
        return [(results.result()[-1], is_cached) for results, is_cached in started]


def shown(result):
    """All that a reader would see of it."""
    text = "".join(text for stream, text in result["output"] if stream != "image")
    error = result["error"]["traceback"] if result["error"] else ""
    return (text + error + (result["stop"] or "")).strip()


def run(folder, code, **more):
    return shown(build(folder, program(code, **more))[0][0])


def is_cached(folder, code, **more):
    return build(folder, program(code, **more))[0][1]
