"""A run as the cache keeps it: its results, with everything that they depend on."""

import json
import os
from pathlib import Path
from typing import TypedDict

from kodizi.run.cache import Cache
from kodizi.run.fingerprints import digest, stamp_of
from kodizi.run.inputs import Input, Inputs, Use
from kodizi.run.installation import PACKAGES
from kodizi.runtime.protocol import Result

# As a run logs it: the use, an absolute path or a variable, and whether that path then existed.
Noted = tuple[Use, str, bool]


class Entry(TypedDict):
    results: list[Result]
    written: dict[str, str]  # in Base64
    inputs: list[Input]
    # The key of the inputs among the installed packages: hundreds, and the same for many runs.
    installed: str | None


class Entries:
    def __init__(self, root: Path, variables: dict[str, str], cache: Cache) -> None:
        self._root, self._cache = root, cache
        self._inputs = Inputs(root, variables, cache)
        self._is_installed_unchanged: dict[str, bool] = {}

    @property
    def cache_keys(self) -> set[str]:
        return self._inputs.cache_keys | set(self._is_installed_unchanged)

    def load(self, key: str) -> Entry | None:
        """Only if nothing that it depends on has changed."""
        entry: Entry | None = self._cache.load(key)
        if not entry or not self._inputs.are_unchanged(entry["inputs"]):
            return None
        if (installed := entry["installed"]) and installed not in self._is_installed_unchanged:
            inputs = self._cache.load(installed)
            is_unchanged = inputs is not None and self._inputs.are_unchanged(inputs)
            self._is_installed_unchanged[installed] = is_unchanged
        return entry if not installed or self._is_installed_unchanged[installed] else None

    def describe(self, noted: list[Noted]) -> list[Input]:
        names = sorted({(use, self._name_of(use, name)) for use, name, _ in noted})
        return [(use, name, self._inputs.state(use, name)) for use, name in names]

    def store(self, key: str, entry: Entry, installed: list[Input]) -> None:
        if installed:
            entry["installed"] = shared = digest(json.dumps(installed).encode())
            self._cache.store(shared, installed)
        self._cache.store(key, entry)

    def _name_of(self, use: Use, name: str) -> str:
        if use.startswith("variable") or name in PACKAGES:
            return name
        path = Path(name)
        return (
            path.relative_to(self._root) if path.is_relative_to(self._root) else path
        ).as_posix()


def changed_meanwhile(noted: list[Noted], started: int) -> bool:
    """Whether what is on the disk now may not be what the run saw."""
    seen: dict[str, bool] = {}
    for use, name, existed in noted:
        if use.startswith("variable"):
            continue
        exists = os.access(name, os.F_OK)
        if seen.setdefault(name, existed) != exists:
            return True
        try:
            if (
                exists
                and use not in ("kind", "overwritten")
                and not _is_settled(use, name, started)
            ):
                return True
        except OSError:
            return True
    return False


def _is_settled(use: Use, name: str, started: int) -> bool:
    # An installed folder changes whenever another process leaves bytecode in it.
    return (use == "modules" and name in PACKAGES) or stamp_of(name).is_older_than(started)
