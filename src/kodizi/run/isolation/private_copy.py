"""A copy of the course for runs that may write. It is kept, and put right before each of them."""

import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

from kodizi.run.fingerprints import Stamp, stamp_of

SITE = "site"
SHARED_BYTES = 20_000_000
# Folders are told by their names, or by a file that they hold.
TOOL_FOLDERS, TOOL_MARKS = {".git", "node_modules"}, ("pyvenv.cfg", "conda-meta")
MADE_FOLDERS, MADE_MARKS = {".cache", "__pycache__"}, ("CACHEDIR.TAG", "kodizi-offline.js")


class PrivateCopy:
    """If runs cannot write to the real files, `may_share` lets links stand for the largest."""

    def __init__(self, course: Path, folder: Path, may_share: bool) -> None:
        self._course, self._folder, self._may_share = course, folder, may_share
        self.root = folder / "copy" / (course.name or "course")
        self.originals: list[Path] = []
        self.link_targets: set[Path] = set()  # outside the course
        self._copied: dict[Path, tuple[Stamp | None, Stamp]] = {}  # the original's, the copy's

    def refresh(self) -> None:
        self.originals, self.link_targets = [], set()
        self._mirror(self._course, self.root, (self._course,))
        (self.root / SITE).mkdir()
        # A course that is a folder of a project may read the project's files.
        neighbours = _names_in(self._course.parent) if self._may_share else set()
        for name in (neighbours | _names_in(self.root.parent)) - {self.root.name}:
            if name in neighbours:
                _link(self.root.parent / name, self._course.parent / name)
            else:
                remove(self.root.parent / name)

    def written(self, docs_dir: str) -> dict[str, bytes]:
        """What the last run created or changed in the folders that a site is made from."""
        found = {}
        for top in (top for top in (docs_dir, SITE) if not Path(top).is_absolute()):
            for folder, inner, names in os.walk(self.root / top):
                inner[:] = set(inner) - MADE_FOLDERS
                for path in (Path(folder, name) for name in names):
                    with suppress(PermissionError):
                        if path.is_file() and not path.is_symlink() and not self._is_intact(path):
                            found[path.relative_to(self.root).as_posix()] = path.read_bytes()
        return dict(sorted(found.items()))

    def _is_intact(self, copy: Path) -> bool:
        return copy in self._copied and self._copied[copy][1] == stamp_of(copy)

    def _mirror(self, source: Path, target: Path, above: tuple[Path, ...]) -> None:
        if target.is_symlink() or not target.is_dir():
            remove(target)
            target.mkdir(parents=True)
        target.chmod(0o755)
        spare = _names_in(target)
        for name in _names_in(source) - ({SITE} if source == self._course else set()):
            with suppress(FileNotFoundError, PermissionError):  # the run could not read it either
                if self._place(source / name, target / name, above):
                    spare.discard(name)
        for name in spare:
            remove(target / name)

    def _place(self, source: Path, target: Path, above: tuple[Path, ...]) -> bool:
        """False for what is left out."""
        if _is_link(source):
            source = Path(os.path.realpath(source))
            if not source.is_relative_to(self._course):
                if any(folder.is_relative_to(source) for folder in (*above, self._folder)):
                    return False
                self.link_targets |= {source} if source.exists() else set()
            elif _link(target, self.root / source.relative_to(self._course)):
                return True
        if source.is_dir():
            if _is_marked(source, TOOL_FOLDERS, TOOL_MARKS):
                return self._may_share and _link(target, source)
            if _is_marked(source, MADE_FOLDERS, MADE_MARKS) or source in (*above, self._folder):
                return False
            self._mirror(source, target, (*above, source))
            return True
        now, stamp = time.time_ns(), stamp_of(source)
        if not stat.S_ISREG(stamp.mode):
            return False
        self.originals.append(source)
        if stamp.size > SHARED_BYTES and self._may_share:
            return _link(target, source)
        if not (target.exists() and self._copied.get(target) == (stamp, stamp_of(target))):
            remove(target)
            shutil.copy2(source, target)
            self._copied[target] = (stamp if stamp.is_older_than(now) else None, stamp_of(target))
        return True


def unshare_file(name: str) -> bool:
    """Puts a copy in the place of a link to a large file, which is about to be written."""
    link = Path(name)
    if not (link.is_symlink() and link.is_file()):
        return False
    original = link.resolve()
    link.unlink()
    shutil.copy2(original, link)
    return True


def remove(path: Path) -> None:
    """A link, a file or a whole folder, even one that is read-only."""
    if not _is_link(path) and path.is_dir():
        path.chmod(0o700)
        for name in _names_in(path):
            remove(path / name)
        path.rmdir()
        return
    try:
        path.unlink(missing_ok=True)
    except PermissionError:  # Windows does not delete a read-only file
        path.chmod(0o600)
        path.unlink()


def _is_link(path: Path) -> bool:
    """Also a junction on Windows."""
    try:
        return bool(path.readlink())
    except (OSError, ValueError):
        return False


def _link(path: Path, to: Path) -> bool:
    if _is_link(path) and path.readlink() == to:
        return True
    remove(path)
    with suppress(OSError):  # on Windows, few users may make one
        path.symlink_to(to)
    return path.is_symlink()


def _names_in(folder: Path) -> set[str]:
    try:
        return {path.name for path in folder.iterdir()}
    except PermissionError:
        return set()


def _is_marked(folder: Path, names: set[str], marks: tuple[str, ...]) -> bool:
    return folder.name in names or any((folder / mark).exists() for mark in marks)
