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
        draft = self.folder / f"{key}.{os.getpid()}"
        with suppress(OSError):  # a read-only course still builds
            if not self.folder.is_dir():
                self.folder.mkdir(parents=True, exist_ok=True)
                (self.folder / ".gitignore").write_text("*\n")
            draft.write_bytes(digest(key.encode() + body).encode() + b"\n" + body)
            draft.replace(self.folder / key)

    def prune(self, in_use: set[str], after_seconds: int = KEEP_SECONDS) -> None:
        """Removes old entries that the course no longer needs."""
        with suppress(OSError):
            for entry in self.folder.iterdir():
                is_spare = entry.name not in in_use and entry.name != ".gitignore"
                if is_spare and entry.stat().st_mtime < time.time() - after_seconds:
                    entry.unlink()
