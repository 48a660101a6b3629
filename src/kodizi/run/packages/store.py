"""Keeps large files between builds. Each name ends in its content's hash, so damage shows."""

from hashlib import sha256
from pathlib import Path

from kodizi.run.cache import make_cache_folder, replace


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find(self, key: str) -> Path | None:
        for path in sorted(self.folder.glob(f"{key}-*.zip")):
            if path.name == _name(key, path.read_bytes()):
                return path
        return None

    def add(self, key: str, data: bytes) -> Path:
        make_cache_folder(self.folder)
        path = self.folder / _name(key, data)
        replace(path, data)
        return path


def _name(key: str, data: bytes) -> str:
    return f"{key}-{sha256(data).hexdigest()[:16]}.zip"
