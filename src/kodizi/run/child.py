"""The process of one job. It reports through a file, one JSON line at a time."""

import os
import signal
import sys
import tempfile
from json import dumps
from os import _exit
from pathlib import Path
from typing import NoReturn

from kodizi.run.file_watch import FileWatch
from kodizi.runtime.execute import execute
from kodizi.runtime.protocol import Event, Job

REPORT, TEMPORARY = "report", "tmp"


def run_child(job: Job, scratch: str, may_write: bool) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.dont_write_bytecode = True
    temporary = tempfile.tempdir = str(Path(scratch, TEMPORARY))
    os.environ.update(TMPDIR=temporary, TEMP=temporary, MKDOCS_CONFIG_DIR=job["root"])
    report = Path(scratch, REPORT).open("ab", buffering=0)  # noqa: SIM115 (open until the exit)

    def send(message: object) -> None:
        report.write(dumps(message, separators=(",", ":")).encode() + b"\n")

    def emit(event: Event) -> None:
        if event["type"] == "result":
            send({"result": event["result"]})

    def ask_for_a_copy() -> NoReturn:
        send({"writes": True})
        _exit(0)

    watch = FileWatch(job["root"], scratch, None if may_write else ask_for_a_copy)
    watch.install()
    execute(job, emit, scratch)
    send({"uses": sorted(watch.uses), "is_repeatable": watch.is_repeatable})
    _exit(0)
