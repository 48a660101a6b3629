"""Tells cheaply whether a course's files have changed."""

from contextlib import suppress
from pathlib import Path

from kodizi.course.files import visible_files
from kodizi.course.settings import Course

Stamps = dict[Path, tuple[int, int]]


def stamps_of(course: Course) -> Stamps:
    """They change when a page or a code file is saved, added or deleted."""
    stamps = {}
    for path in [*visible_files(course.docs_dir), *visible_files(course.code_dir)]:
        with suppress(OSError):  # deleted since it was listed
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
