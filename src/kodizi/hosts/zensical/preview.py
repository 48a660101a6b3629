"""Keeps `zensical serve` fresh. By itself it converts again only the page that was saved."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kodizi.course.settings import Course

POLL_SECONDS = 0.3


def is_serving() -> bool:
    return sys.argv[1:2] == ["serve"]


def refresh_on_change(
    course: Course, has_changed: Callable[[], bool], goes_on: Callable[[], bool]
) -> None:
    while goes_on():
        if has_changed():
            for page in course.page_files():
                _announce(page)
        time.sleep(POLL_SECONDS)


def _announce(page: Path) -> None:
    """Gives the file the time that it already has: Zensical notices that, and editors do not."""
    if sys.platform == "linux":
        # There Zensical ignores a change of both times, and os.utime cannot set only one.
        subprocess.run(["touch", "-c", "-m", "-r", page, page], capture_output=True)
    else:
        with suppress(OSError):
            status = page.stat()
            os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
