"""Carries the large files of the docs folder over from the last site, without reading them.

A host empties the site's folder before each build, but for what is hidden. So they wait there.
"""

import os
import shutil
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

from kodizi.run.cache import Cache
from kodizi.run.fingerprints import SECOND, digest, stamp_of

WAITING = ".kodizi-last-site"
LARGE_BYTES, CHUNK_BYTES = 50_000, 2**20


class Copy(TypedDict):
    source: list[int] | None  # its stamp; None if a further change might not have shown in it
    written: list[int] | None
    sha256: str


class LargeFiles:
    """Belongs to one build, in all its languages."""

    def __init__(self, site_dir: Path, cache: Cache) -> None:
        self._cache = cache
        self._key, self._waiting = digest(os.fsencode(site_dir)), site_dir / WAITING
        self._stored: dict[str, Copy] = cache.load(self._key) or {}
        self._copies = self._stored.copy()  # by their absolute paths

    def set_aside(self) -> None:
        """Before the site's folder is emptied."""
        shutil.rmtree(self._waiting, ignore_errors=True)  # of a build that was killed
        if self._copies:
            with suppress(OSError):  # the site may have been deleted
                self._waiting.mkdir()
        for name in self._copies:
            with suppress(OSError):
                Path(name).rename(self._waiting / digest(os.fsencode(name)))

    def copy(self, source: Path, name: str) -> bool:
        """False for a small file, which is left to the host."""
        now, stamp = time.time_ns(), stamp_of(source)
        if stamp.size < LARGE_BYTES:
            return False
        target, known = Path(name), self._copies.get(name)
        if not target.parent.is_dir():
            target.parent.mkdir(parents=True)
        if known and known["source"] == list(stamp):
            with suppress(OSError):
                (self._waiting / digest(os.fsencode(name))).replace(target)
            if known["written"] == _as_written(target):
                return True
        content = sha256()
        target.unlink(missing_ok=True)
        with source.open("rb") as original, target.open("wb") as file:
            while chunk := original.read(CHUNK_BYTES):
                content.update(chunk)
                file.write(chunk)
        # Or a plugin's change to the copy could fall in the same step of the file system's clock.
        with suppress(OSError):
            os.utime(target, ns=(now, now - 2 * SECOND))
        self._copies[name] = {
            "source": list(stamp) if stamp.is_older_than(now) else None,
            "written": _as_written(target),
            "sha256": content.hexdigest(),
        }
        return True

    def close(self) -> dict[str, str]:
        """Returns the SHA-256 of each copy that is still as it was written, by its path."""
        shutil.rmtree(self._waiting, ignore_errors=True)
        intact = {
            name: copy
            for name, copy in self._copies.items()
            if copy["written"] and copy["written"] == _as_written(Path(name))
        }
        if intact != self._stored:
            self._cache.store(self._key, intact)
            self._cache.prune({self._key})  # each preview has a folder of its own
        return {name: copy["sha256"] for name, copy in intact.items()}


def _as_written(path: Path) -> list[int] | None:
    """Not the whole stamp, which moving the file changes."""
    with suppress(OSError):
        status = path.stat()
        return [status.st_size, status.st_ino, status.st_mtime_ns]
    return None
