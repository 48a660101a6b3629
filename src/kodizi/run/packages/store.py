"""Keeps large files between builds. Each name ends in its content's hash, so damage shows."""

import os
from hashlib import sha256
from pathlib import Path


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find(self, key: str) -> Path | None:
        for path in sorted(self.folder.glob(f"{key}-*.zip")):
            if path.name == _name(key, path.read_bytes()):
                return path
        return None

    def add(self, key: str, data: bytes) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / ".gitignore").write_text("*\n")
        path = self.folder / _name(key, data)
        replace(path, data)
        return path


def replace(path: Path, data: bytes) -> None:
    """Another process sees the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def _name(key: str, data: bytes) -> str:
    return f"{key}-{sha256(data).hexdigest()[:16]}.zip"
