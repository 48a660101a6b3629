"""The present state of the things that runs depend on, to compare with what a run saw."""

import os
import sys
import time
from collections.abc import Mapping
from hashlib import file_digest
from importlib.machinery import all_suffixes
from pathlib import Path
from stat import S_IFMT, S_ISREG
from typing import Literal

from kodizi.run.cache import Cache
from kodizi.run.fingerprints import digest, stamp_of

# How a run used a path. "kind" is whether it exists and as what, "status" is all that stat() tells,
# and "modules" is what can be imported from a folder.
FileUse = Literal["content", "kind", "size", "status", "listing", "modules", "overwritten"]
Use = FileUse | Literal["variable", "variables"]
Input = tuple[Use, str, str]  # with a name, and the state that the run saw

LARGE_BYTES = 200_000
MODULE_SUFFIXES = tuple(all_suffixes())


class Inputs:
    """Looks at each thing once. Names of files are relative to `root`, or absolute."""

    def __init__(self, root: Path, variables: Mapping[str, str], cache: Cache) -> None:
        self._root, self._variables, self._cache = root, variables, cache
        self._states: dict[tuple[Use, str], str] = {}
        self.cache_keys: set[str] = set()

    def are_unchanged(self, inputs: list[Input]) -> bool:
        return all(self.state(use, name) == before for use, name, before in inputs)

    def state(self, use: Use, name: str) -> str:
        if (use, name) not in self._states:
            self._states[use, name] = self._look(use, name)
        return self._states[use, name]

    def _look(self, use: Use, name: str) -> str:
        if use == "variable":  # as a digest, since it may be a secret
            return _digest_of(
                self._variables.get(name.upper() if sys.platform == "win32" else name)
            )
        if use == "variables":
            return _digest_of(sorted(self._variables.items()))
        try:
            return _digest_of(self._look_at_file(use, self._root / name))
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError as error:
            return f"error {error.errno}"

    def _look_at_file(self, use: FileUse, path: Path) -> object:
        if use == "content":
            return self._content(path)
        if use == "size":
            return path.stat().st_size
        if use in ("listing", "modules"):
            with os.scandir(path) as entries:
                if use == "modules":
                    return sorted(filter(None, map(_as_module, entries)))
                # In the system's own order, which a program can print.
                return [(each.name, each.is_dir(), each.is_symlink()) for each in entries]
        link = path.readlink() if path.is_symlink() else None
        if link and not path.exists():
            return link
        return link, stamp_of(path) if use == "status" else S_IFMT(path.stat().st_mode)

    def _content(self, path: Path) -> object:
        """A large file is read only if the file system says that it may have changed."""
        now, stamp = time.time_ns(), stamp_of(path)
        if not S_ISREG(stamp.mode):
            return S_IFMT(stamp.mode)
        if stamp.size < LARGE_BYTES:
            return digest(path.read_bytes())
        self.cache_keys.add(key := _digest_of((path, stamp)))
        if not (content := self._cache.load(key)):
            with path.open("rb") as file:
                content = file_digest(file, "sha256").hexdigest()
            if stamp.is_older_than(now) and stamp_of(path) == stamp:
                self._cache.store(key, content)
        return content


def _as_module(entry: os.DirEntry[str]) -> str | None:
    if entry.name == "__pycache__" or entry.name[0] == ".":
        return None
    if entry.is_dir():
        return f"{entry.name}/{os.access(f'{entry.path}/__init__.py', os.F_OK)}"
    return entry.name if entry.name.endswith(MODULE_SUFFIXES) else None


def _digest_of(value: object) -> str:
    return digest(ascii(value).encode())
