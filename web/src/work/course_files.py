"""Travels inside a downloaded example, and gives it the course's files.

The example stays in the student's folder. Nothing there is ever replaced.
"""
# pathlib calls the functions that are replaced here.
# ruff: noqa: PTH100, PTH102, PTH109, PTH118, PTH120

from __future__ import annotations

import atexit
import builtins
import io
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

plain_open = open


def set_up(root: str, path: str, code_dir: str, named: list[str], is_beside_file: bool) -> None:
    """`root` holds the unpacked files. `path` is the example's, and `named` the data it names."""
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    folder = os.path.normpath(os.path.join(root, os.path.dirname(path)))
    sys.path[:0] = [folder, os.path.join(root, code_dir)]
    homes = {os.getcwd()}
    if is_beside_file:
        homes.add(os.path.dirname(os.path.abspath(sys.argv[0])))

    def course_copy(file: Any) -> Any:
        """The course's version of a file that the student lacks, or else the file itself."""
        if not isinstance(file, (str, os.PathLike)) or os.access(file, os.F_OK):
            return file
        for home in homes:
            with suppress(ValueError, TypeError):  # another drive, or a path in bytes
                theirs = os.path.normpath(os.path.join(folder, os.path.relpath(file, home)))
                if theirs.startswith(root + os.sep) and os.access(theirs, os.F_OK):
                    return theirs
        return file

    # Real copies, which the student can see and every library can open.
    for name in named:
        for home in homes:
            with suppress(OSError):
                bring(os.path.join(folder, name), os.path.join(home, name))

    # The rest is read where it lies: a file above the example's folder, or a name that is typed.
    def opener(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if "r" in mode and "+" not in mode:
            file = course_copy(file)
        elif "w" not in mode and "x" not in mode and course_copy(file) is not file:
            bring(course_copy(file), file)
        elif not isinstance(file, int):
            parent = os.path.dirname(file)
            if parent and course_copy(parent) is not parent:
                make_folder(os.path.abspath(parent))
        return plain_open(file, mode, *arguments, **options)

    def looking(function: Callable[..., Any]) -> Any:
        def look(path: Any = ".", **options: Any) -> Any:
            return function(path if options.get("dir_fd") else course_copy(path), **options)

        return look

    builtins.open = io.open = opener
    for name in ("stat", "listdir", "scandir"):
        setattr(os, name, looking(getattr(os, name)))


def make_folder(path: str) -> None:
    """`os.makedirs` would take the course's folders for the student's."""
    if not os.access(path, os.F_OK):
        make_folder(os.path.dirname(path))
        os.mkdir(path)


def bring(theirs: str, mine: str) -> None:
    if not os.access(mine, os.F_OK):
        make_folder(os.path.dirname(os.path.abspath(mine)))
        with plain_open(theirs, "rb") as source, plain_open(mine, "wb") as copy:
            shutil.copyfileobj(source, copy)
