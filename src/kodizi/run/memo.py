"""Remembers, between builds, what a slow step made from the same inputs."""

from collections.abc import Callable
from typing import Any

from kodizi.run.cache import Cache
from kodizi.run.fingerprints import digest

# Takes everything that the value depends on, and how to make it. None is never remembered.
Remember = Callable[[list[object], Callable[[], Any]], Any]


class Memo:
    def __init__(self, cache: Cache, environment: str) -> None:
        self._cache, self._environment = cache, environment
        self._used: set[str] = set()
        self._has_stored = False

    def remember(self, inputs: list[object], make: Callable[[], Any]) -> Any:
        key = digest(repr([self._environment, inputs]).encode())
        self._used.add(key)
        value = self._cache.load(key)
        if value is None and (value := make()) is not None:
            self._cache.store(key, value)
            self._has_stored = True
        return value

    def close(self) -> None:
        if self._has_stored:
            self._cache.prune(self._used, after_seconds=3600)  # each saved draft leaves an entry
