"""The process of one job. It reports through a file, one JSON line at a time.

A long trace follows its result on the same line, after a tab, so that it need not be parsed.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from io import FileIO
from os import _exit
from typing import NamedTuple, NoReturn

from kodizi.run.dependencies.log import Need
from kodizi.run.dependencies.recorder import Recorder
from kodizi.run.isolation.workers import prepare_workers
from kodizi.run.preloading import use_preloaded
from kodizi.run.scrub import sample_addresses
from kodizi.run.traces import serialised, set_long_trace_apart
from kodizi.runtime.execute import execute
from kodizi.runtime.patching import after_import
from kodizi.runtime.protocol import Event, Job

REPORT, USES, TEMPORARY = "report", "uses", "tmp"


class Attempt(NamedTuple):
    job: Job
    scratch: str
    met: list[Need]
    protected: list[str]  # the real course, and then what its links lead to
    protect: Callable[[], None] | None = None


@cache
def prepare(scratch: str) -> Recorder:
    """All that is the same for each run. Where runs are forked, it is done once before them."""
    sys.dont_write_bytecode = True
    temporary = tempfile.tempdir = f"{scratch}{os.sep}{TEMPORARY}"
    os.environ.update(TMPDIR=temporary, TEMP=temporary, TMP=temporary)
    after_import("multiprocessing", prepare_workers)
    return Recorder()


def run_child(attempt: Attempt) -> NoReturn:
    job, scratch = attempt.job, attempt.scratch
    recorder = prepare(scratch)
    use_preloaded(job)
    os.environ["MKDOCS_CONFIG_DIR"] = job["root"]
    report = FileIO(f"{scratch}/{REPORT}", "a")

    def send(message: object, trace: bytes = b"") -> None:
        report.write(b"%b\t%b\n" % (serialised(message), trace))

    def emit(event: Event) -> None:
        if event["type"] == "result":
            result, trace = set_long_trace_apart(event["result"])
            send({"result": result, "addresses": sample_addresses()}, trace)
            recorder.log.cells_done += 1

    def ask(need: Need) -> NoReturn:
        send({"needs": need})
        _exit(0)

    if attempt.protect:
        attempt.protect()
    recorder.log.start(f"{scratch}/{USES}", job["cells"], attempt.met, ask)
    recorder.files.start(job["root"], attempt.protected, scratch)
    recorder.start()
    execute(job, emit, scratch)
    recorder.finish()
    send({"is_complete": True})
    _exit(0)


def scan_fonts() -> NoReturn:
    """matplotlib lists the machine's fonts once. That can take a minute, and it says so."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    __import__("matplotlib.font_manager")
    _exit(0)
