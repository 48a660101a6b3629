"""Short texts that change when a file, the interpreter or the generator does."""

import os
import site
import sys
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def fingerprint(path: Path, use: str) -> str:
    try:
        if not path.is_dir():
            return digest(path.read_bytes()) if path.is_file() else "missing"
        names = sorted(child.name for child in path.iterdir()) if use == "list" else []
    except OSError:
        return "unreadable"
    return digest(repr([name for name in names if name != "__pycache__"]).encode())


def package_folders() -> list[str]:
    return [*site.getsitepackages(), site.getusersitepackages()]


def environment_fingerprint() -> str:
    """The interpreter, the installed packages' versions and kodizi itself."""
    installed = sorted(
        name
        for folder in package_folders()
        if Path(folder).is_dir()
        for name in os.listdir(folder)  # noqa: PTH208 (only names are needed)
        if name != "__pycache__"
    )
    sources = [
        path.read_bytes()
        for pattern in ("*/*.py", "*/*/*.py", "messages/*.json")
        for path in sorted(PACKAGE.glob(pattern))
    ]
    return digest(repr((sys.version, sys.platform, installed)).encode() + b"".join(sources))
