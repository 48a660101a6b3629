"""Packs a course's data into zip files, each of which is fetched when a program first reads it.

They are kept between builds, so data that has not changed is not read again.
"""

import json
import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kodizi.course.settings import Course
from kodizi.run.archives import zipped
from kodizi.run.cache import Cache, make_cache_folder, replace
from kodizi.run.fingerprints import Stamp, digest, stamp_of

PACK_BYTES = 2**19  # the usual size of a pack of small files


class DataFile(NamedTuple):
    name: str
    path: Path
    stamp: Stamp


class Pack(NamedTuple):
    path: Path  # named after its contents
    sizes: dict[str, int]  # of the files in it


class DataPacks:
    def __init__(self, course: Course) -> None:
        self._cache = Cache(course.cache_dir / "data")
        self._in_use: set[str] = set()

    @cached_property
    def folder(self) -> Path:
        with suppress(OSError):
            make_cache_folder(self._cache.folder)
            if os.access(self._cache.folder, os.W_OK):
                return self._cache.folder
        self._temporary = TemporaryDirectory(prefix="kodizi-")  # a read-only course still builds
        return Path(self._temporary.name)

    def pack(self, files: list[DataFile]) -> list[Pack]:
        return [self._pack(group) for group in _groups(sorted(files))]

    def prune(self) -> None:
        self._cache.prune(self._in_use)

    def _pack(self, files: list[DataFile]) -> Pack:
        key = digest(json.dumps([file.name for file in files]).encode())
        stamps = [list(file.stamp) for file in files]
        known = self._cache.load(key)
        old = known and Pack(self.folder / known["name"], known["sizes"])
        if old and known["stamps"] == stamps and known["written"] == _written(old.path):
            pack: Pack = old
        else:
            now = time.time_ns()
            pack = self._write({file.name: file.path.read_bytes() for file in files})
            is_settled = all(file.stamp.is_older_than(now) for file in files)
            entry = {"name": pack.path.name, "sizes": pack.sizes, "written": _written(pack.path)}
            self._cache.store(key, entry | {"stamps": stamps if is_settled else None})
            if old and old.path != pack.path:
                with suppress(OSError):
                    old.path.unlink()
        self._in_use |= {key, pack.path.name}
        return pack

    def _write(self, contents: dict[str, bytes]) -> Pack:
        """A fresh checkout has new stamps on the same data, which need not be compressed again."""
        digests = {name: digest(data) for name, data in contents.items()}
        path = self.folder / f"{digest(json.dumps(digests).encode())[:16]}.zip"
        if not _is_whole(path):
            replace(path, zipped(contents))
        return Pack(path, {name: len(data) for name, data in contents.items()})


def _groups(files: list[DataFile]) -> Iterator[list[DataFile]]:
    """A file's own name and size decide whether it ends a pack, so a new file changes one pack."""
    group: list[DataFile] = []
    for file in files:
        if group and file.stamp.size >= PACK_BYTES:
            yield group
            group = []
        group.append(file)
        if int(digest(os.fsencode(file.name)), 16) % PACK_BYTES < file.stamp.size:
            yield group
            group = []
    if group:
        yield group


def _written(path: Path) -> list[int] | None:
    """Not the whole stamp, which a link from the site changes."""
    with suppress(OSError):
        stamp = stamp_of(path)
        return [stamp.size, stamp.inode, stamp.modified]
    return None


def _is_whole(path: Path) -> bool:
    with suppress(OSError, EOFError, zipfile.BadZipFile, zlib.error), zipfile.ZipFile(path) as pack:
        return pack.testzip() is None
    return False
