"""Inside a run: notes which files it depends on, and stops it before it changes the course."""

import os
import sys
import sysconfig
from collections.abc import Callable
from importlib.util import source_from_cache
from typing import Any, NoReturn

from kodizi.run.fingerprints import PACKAGE, package_folders
from kodizi.runtime.interpreter import shadowed_modules

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
LISTS = {"os.listdir", "os.scandir"}
# For each event that changes files, which of its arguments are the paths changed.
WRITES = {
    "os.chmod": [0],
    "os.link": [1],
    "os.mkdir": [0],
    "os.remove": [0],
    "os.rename": [0, 1],
    "os.rmdir": [0],
    "os.symlink": [1],
    "os.truncate": [0],
    "os.utime": [0],
    "shutil.rmtree": [0],
    "sqlite3.connect": [0],
}
# On Windows, those of os.path do not go through os.stat.
QUESTIONS = [(os, ["stat", "lstat", "access"]), (os.path, ["exists", "lexists", "isfile", "isdir"])]
UNSEEN_READS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}
EVENTS = frozenset({"open", *LISTS, *WRITES, *UNSEEN_READS})
# The cache key covers these as a whole.
INSTALLED = (sysconfig.get_path("stdlib"), *package_folders(), str(PACKAGE), "/dev", "/proc")


class FileWatch:
    def __init__(self, root: str, temporary: str, on_write: Callable[[], NoReturn] | None) -> None:
        self.uses: set[tuple[str, str]] = set()  # path, and "read", "list" or "stat"
        self.is_repeatable = True
        self._root, self._on_write = root + os.sep, on_write
        self._ignored = tuple(folder + os.sep for folder in (*INSTALLED, temporary))

    def install(self) -> None:
        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in EVENTS:
                self._on_event(event, arguments)

        sys.addaudithook(hook)
        # Asking whether a file exists raises no audit event.
        for module, names in QUESTIONS:
            for name in names:
                setattr(module, name, self._noting(getattr(module, name)))

    def _noting(self, ask: Callable[..., Any]) -> Callable[..., Any]:
        def note_and_ask(*arguments: Any, **options: Any) -> Any:
            self._note(arguments[0] if arguments else options.get("path"), "stat")
            return ask(*arguments, **options)

        for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if ask in supported:
                supported.add(note_and_ask)
        return note_and_ask

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._note(arguments[0], "write" if arguments[2] & WRITE_FLAGS else "read")
        elif event in LISTS:
            # The runtime lists folders for shadowed modules, which the cache key already holds.
            if sys._getframe(2).f_code is not shadowed_modules.__code__:
                self._note(arguments[0] or ".", "list")
        elif event in UNSEEN_READS:
            self.is_repeatable = False
        else:
            for position in WRITES[event]:
                self._note(arguments[position], "write")

    def _note(self, target: Any, use: str) -> None:
        if not isinstance(target, str | bytes | os.PathLike) or target == ":memory:":
            return
        path = os.path.abspath(os.fsdecode(target))  # noqa: PTH100 (pathlib would call stat)
        if (path + os.sep).startswith(self._ignored):
            return
        if use == "write":
            if not path.startswith(self._root):
                self.is_repeatable = False
            elif self._on_write:
                self._on_write()
            use = "read"
        if path.endswith(".pyc") and f"{os.sep}__pycache__{os.sep}" in path:
            path = source_from_cache(path)
        self.uses.add((path, use))
