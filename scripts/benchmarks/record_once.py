"""Runs one program in this interpreter: `record_once.py traced|untraced|snoop PROGRAM REPORT`."""

import importlib
import io
import json
import sys
import time
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from kodizi.course.settings import DEFAULT_LIMITS
from kodizi.runtime.execute import execute
from kodizi.runtime.protocol import Event, Job, Program


def with_snoop(path: Path) -> dict[str, Any]:
    log = io.StringIO()
    snoop = importlib.import_module("snoop").Config(out=log, color=False).snoop
    start = time.perf_counter()
    code = compile(path.read_text("utf-8"), str(path), "exec")
    with snoop(depth=5):
        exec(code, {"__name__": "__main__"})
    return {"seconds": time.perf_counter() - start, "steps": log.getvalue().count("\n")}


def with_kodizi(path: Path, is_traced: bool) -> dict[str, Any]:
    program: Program = {
        "kind": "program",
        "code": path.read_text("utf-8"),
        "path": path.name,
        "cwd": ".",
        "answers": [],
        "trace": is_traced,
        "notes": [],
    }
    job: Job = {
        "cells": [program],
        "root": str(path.parent),
        "code_dir": ".",
        "seed": 0,
        "language": "tr",
        "decimal": ",",
        "percent": "%#",
        "limits": DEFAULT_LIMITS,
    }
    events: list[str] = []

    def emit(event: Event) -> None:
        events.append(json.dumps(event))  # snoop's time includes writing its log, too

    scratch, start = mkdtemp(dir=path.parent), time.perf_counter()
    execute(job, emit, scratch)
    seconds = time.perf_counter() - start
    result = json.loads(events[-1])["result"]
    return {
        "seconds": seconds,
        "error": result["error"],
        "output": "".join(text for _, text in result["output"]),
        "steps": len(result["trace"]["steps"]) if is_traced else 0,
    }


def main() -> None:
    mode, path, report = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    found = with_snoop(path) if mode == "snoop" else with_kodizi(path, mode == "traced")
    report.write_text(json.dumps(found), "utf-8")


if __name__ == "__main__":
    main()
