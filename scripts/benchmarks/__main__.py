"""Measures kodizi and its peers in the same run, and prints a Markdown table."""

import argparse
import os
import platform
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import (
    apps,
    builds,
    cells,
    chapter,
    data,
    exercises,
    marking,
    preview,
    recording,
    seeking,
    untuned,
    visits,
)
from benchmarks.bench import Bench
from benchmarks.table import HEADING, Row

PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "visits": visits.measure,
    "notebook": cells.notebook,
    "cells": cells.many,
    "reading": chapter.reading,
    "recording": recording.measure,
    "seeking": seeking.measure,
    "heavy": builds.heavy,
    "light": builds.light,
    "ordinary": builds.ordinary,
    "exercises": exercises.measure,
    "data": data.measure,
    "preview": preview.measure,
    "scale": builds.scale,
    "chapter": chapter.builds,
    "check": chapter.check,
    "apps": apps.measure,
    "search": chapter.search,
    "pdf": chapter.pdf,
    "marking": marking.measure,
    "untuned": untuned.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark.py", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="one run of each measurement")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}. Choose from {', '.join(PARTS)}.")
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}, load {psutil.getloadavg()[0]:.1f} at the start.\n"
    )
    print(HEADING, flush=True)
    failed, start = [], time.perf_counter()
    with TemporaryDirectory(prefix="kodizi-benchmark-") as folder:
        bench = Bench(Path(folder), options.quick)
        for name in options.parts or PARTS:
            try:
                for row in PARTS[name](bench):
                    print(row, flush=True)
            except Exception:  # the other parts are still worth having
                traceback.print_exc()
                failed.append(name)
    print(f"\nMeasured in {time.perf_counter() - start:.0f} s.")
    if failed:
        sys.exit(f"Could not measure: {', '.join(failed)}.")


main()
