"""Short texts that change when a file, the interpreter or the generator does."""

import os
import sys
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from kodizi.run.installation import PACKAGE, PACKAGE_FOLDERS, PACKAGES
from kodizi.run.variables import example_variables, read_unseen

SECOND = 10**9


class Stamp(NamedTuple):
    """What the file system knows of a file. No program can set `changed` back."""

    mode: int
    size: int
    inode: int
    modified: int
    changed: int

    def is_older_than(self, moment: int) -> bool:
        """Only then would a change after `moment` show: a file system's clock moves in steps."""
        step = SECOND // 50 if self.changed % (SECOND // 100) else 2 * SECOND
        # A time in the future was set by another clock, such as a file server's.
        return not moment - step <= self.changed <= time.time_ns() + step


def stamp_of(path: str | Path) -> Stamp:
    status = os.stat(path)  # noqa: PTH116 (a rebuild asks for thousands)
    changed = status.st_ctime_ns
    if status.st_nlink > 1 and str(path) in PACKAGES:
        changed = status.st_mtime_ns  # uv links the same file into every environment that it makes
    elif sys.platform == "win32":  # there, that is when the file was created
        from kodizi.run.isolation.windows import change_time

        changed = change_time(path) or status.st_mtime_ns
    return Stamp(status.st_mode, status.st_size, status.st_ino, status.st_mtime_ns, changed)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def environment_fingerprint() -> str:
    """What any run may depend on: the machine, the interpreter, what is installed, and kodizi."""
    machine = (sys.platform, _system(), os.cpu_count(), _time_zone())
    python = (sys.version, sys.prefix, read_unseen(example_variables()))
    installed = [_installed_in(Path(folder)) for folder in PACKAGE_FOLDERS]
    sources = [*sorted(PACKAGE.rglob("*.py")), *sorted(PACKAGE.glob("messages/*.json"))]
    described = repr((machine, python, installed)).encode()
    return digest(described + b"".join(path.read_bytes() for path in sources))


def _system() -> object:
    if sys.platform == "win32":
        return sys.getwindowsversion()
    return os.uname()[2:]


def _time_zone() -> object:
    with suppress(OSError):
        return digest(Path("/etc/localtime").read_bytes())
    return time.tzname, time.timezone, time.altzone


def _installed_in(folder: Path) -> object:
    """The names hold the versions. Python runs a few of the files before any example starts."""
    with suppress(OSError):
        names = sorted(path.name for path in folder.iterdir() if path.name != "__pycache__")
        at_start = [name for name in names if name.endswith((".pth", "customize.py"))]
        return names, [(folder / name).read_bytes() for name in at_start]
    return None
