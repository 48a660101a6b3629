"""Keeps values between builds. An entry is whole or absent: a damaged one is never returned."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from kodizi.run.fingerprints import digest

KEEP_SECONDS = 30 * 24 * 3600


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, key: str) -> Any:
        try:
            checksum, _, body = (self.folder / key).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if checksum == digest(key.encode() + body).encode() else None

    def store(self, key: str, value: object) -> None:
        body = json.dumps(value, separators=(",", ":")).encode()
        with suppress(OSError):  # a read-only course still builds
            make_cache_folder(self.folder)
            replace(self.folder / key, digest(key.encode() + body).encode() + b"\n" + body)

    def prune(self, in_use: set[str], after_seconds: int = KEEP_SECONDS) -> None:
        """Removes old entries that the course no longer needs."""
        with suppress(OSError):
            for entry in self.folder.iterdir():
                is_spare = entry.name not in in_use and entry.name != ".gitignore"
                if is_spare and entry.stat().st_mtime < time.time() - after_seconds:
                    entry.unlink()


def make_cache_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


def replace(path: Path, data: bytes) -> None:
    """Another process sees the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
