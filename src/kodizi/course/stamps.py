"""Tells cheaply whether files have changed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kodizi.course.files import visible_files

Stamps = dict[Path, tuple[int, int]]


def stamps_of(folders: Iterable[Path], others: Iterable[Path] = ()) -> Stamps:
    """They change when a file in `folders`, or one of `others`, is saved, added or deleted."""
    stamps = {}
    for path in [*(path for folder in folders for path in visible_files(folder)), *others]:
        with suppress(OSError):  # missing
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
