"""Notes the files that Python code uses, and how."""

import errno
import os
import sys
from functools import partial
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from kodizi.run.dependencies.callers import WELL_KNOWN, callers, is_housekeeping, module_of
from kodizi.run.dependencies.hooks import Listener, before_function, before_method
from kodizi.run.dependencies.log import Log
from kodizi.run.inputs import FileUse
from kodizi.run.installation import INSTALLED, PACKAGE_FOLDERS, PACKAGES, Folders
from kodizi.run.isolation.private_copy import unshare_file

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# Audit events whose first argument is changed. The others are in `listeners`.
CHANGES = ("chflags", "chmod", "chown", "removexattr", "setxattr", "truncate", "utime")
# On Windows, these do not go through os.stat.
QUESTIONS = ("exists", "lexists", "isfile", "isdir", "islink", "isjunction")
# Functions and modules of the standard library that call stat() and pass on none of its times.
ASK_FOR_KIND = {
    *QUESTIONS,
    *("is_file", "is_dir", "is_symlink", "is_mount", "ismount", "samefile", "realpath", "resolve"),
    *("_joinrealpath", "glob", "linecache", "shutil", "tempfile"),
}
# What these look at is in the cache's key.
SET_UP_THE_RUN = {"kodizi.runtime.calls", "kodizi.runtime.execute", "kodizi.runtime.interpreter"}
DEVICES = Folders("/dev", "/proc", "/sys")
STEADY_DEVICES = {os.devnull, "/dev/zero", "/dev/stdin", "/dev/stdout", "/dev/stderr"}
# They look at the machine to choose how many threads to use, or where a traceback's source is.
LOOK_AROUND = {"threadpoolctl", "joblib", "IPython"}


class Files:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._changed: set[str] = set()

    def start(self, root: str, protected: list[str], scratch: str) -> None:
        """The run takes place in `root`. `protected` is the real course, then its links' ends."""
        self.root, self.course = root, protected[0]
        self._root, self._protected = Folders(root), Folders(*protected)
        self._scratch = Folders(scratch)

    def listeners(self) -> dict[str, Listener]:
        return {
            **{f"os.{name}": self._on_change for name in CHANGES},
            **dict.fromkeys(("os.link", "os.symlink", "_winapi.CreateJunction"), self._on_link),
            **dict.fromkeys(("os.listdir", "os.scandir"), self._on_listing),
            **dict.fromkeys(("os.getxattr", "os.listxattr"), self._on_status),
            "open": self._on_open,
            "os.chdir": self._on_chdir,
            "os.mkdir": self._on_mkdir,
            "os.remove": partial(self._on_removal, "kind"),
            "os.rmdir": partial(self._on_removal, "listing"),
            "os.rename": self._on_rename,
            "shutil.rmtree": lambda path, *_: self.change(path, "kind"),
            "_winapi.CopyFile2": self._on_copy,
        }

    def wrap_functions(self) -> None:
        for name in ("stat", "lstat", "fstat"):
            before_function(os, name, self._on_stat)
        before_method(os.DirEntry, "stat", self._on_stat)
        before_function(os, "access", self._on_access)
        before_function(os, "readlink", partial(self.use, "kind"))
        for name in ("mkfifo", "mknod"):
            before_function(os, name, self._on_change)
        for name in QUESTIONS if sys.platform == "win32" else ():
            before_function(os.path, name, partial(self.use, "kind"))

    def use(self, use: FileUse, path: Any = None, *_: Any, **__: Any) -> None:
        if (name := absolute(path)) is None:
            return
        if name in INSTALLED:
            # The cache's key covers the standard library, kodizi and the list of packages.
            if name in PACKAGES and name not in PACKAGE_FOLDERS:
                self._log.note("status" if use == "content" else use, name)
        elif name in DEVICES:
            quiet = WELL_KNOWN if name.startswith("/sys/") else LOOK_AROUND
            if name not in STEADY_DEVICES and not is_housekeeping(quiet):
                self._log.never_cache()
        elif use == "status" and (name in self._changed or name in self._scratch):
            if not is_housekeeping(LOOK_AROUND):
                self._log.never_cache()  # its times are the time of day
        elif name not in self._scratch and not self._log.has("overwritten", name):
            self._log.note(use, name)

    def change(self, path: Any, use: FileUse = "content") -> None:
        """Before `path` changes. `use` is what the outcome depends on."""
        if (name := absolute(path)) is None or name in STEADY_DEVICES or path == os.devnull:
            return
        real = os.path.realpath(name)
        if name in self._root or real in self._protected:
            self._log.need("copy")
            if real in self._protected and not (name in self._root and unshare_file(name)):
                cause = "An example cannot change the course itself. Use a relative path"
                raise PermissionError(errno.EACCES, cause, os.fspath(path))
            self.use("kind", Path(name).parent)
            self.use(use, name)
            self._changed.add(name)
        elif real not in self._scratch:
            self._log.never_cache()

    def _on_open(self, path: Any, _mode: Any, flags: int) -> None:
        if flags & WRITE_FLAGS:
            is_replaced = flags & os.O_TRUNC and not flags & os.O_EXCL
            self.change(path, "overwritten" if is_replaced else "content")
        elif (name := absolute(path)) is None:
            return
        elif name.endswith(".pyc") and _is_import():
            self._on_bytecode(name)
        elif name in INSTALLED:
            self.use("content", name)
        elif name not in self._scratch and Path(name).is_dir():
            self._log.unseen_code_runs()  # names can then be relative to its descriptor
        else:
            if module_of(next(callers(), None)) == "matplotlib.font_manager" and _is_gone(name):
                self._log.need("fonts")
            self.use("content", name)

    def _on_bytecode(self, name: str) -> None:
        if Path(name).parent.name != "__pycache__":
            self.use("content", name)
        elif name not in INSTALLED:
            # Python would trust it for any source of the same size, saved in the same second.
            raise FileNotFoundError(name)
        elif name in PACKAGES and not _is_gone(name):
            self.use("content", name)
            self.use("content", source_from_cache(name))

    def _on_listing(self, path: Any) -> None:
        if module_of(next(callers(), None)) not in SET_UP_THE_RUN:
            self.use("modules" if _is_import() else "listing", "." if path is None else path)

    def _on_chdir(self, path: Any) -> None:
        if module_of(next(callers(), None)) not in SET_UP_THE_RUN:
            self.use("kind", path)

    def _on_stat(self, path: Any = None, *_: Any, **__: Any) -> None:
        use: FileUse = "status"
        for frame, _depth in zip(callers(), range(3), strict=False):
            module, function = module_of(frame), frame.f_code.co_name
            if module in SET_UP_THE_RUN:
                return
            if module.partition(".")[0] not in sys.stdlib_module_names:
                break
            if function == "getsize":
                use = "size"
            elif function in ASK_FOR_KIND or module in ASK_FOR_KIND:
                use = "kind"
        if not isinstance(path, int):
            self.use(use, path)
        elif use == "status":  # of an open file, which can be any of these
            for name in [*self._log.files_read(), *self._changed]:
                self.use(use, name)
        if use == "status":
            self._log.never_cache_if_mentioned(r"atime")  # reading changes it

    def _on_access(self, path: Any = None, mode: int = os.F_OK, **_: Any) -> None:
        is_own_question = mode != os.F_OK and not is_housekeeping({"matplotlib", *LOOK_AROUND})
        self.use("status" if is_own_question else "kind", path)

    def _on_status(self, path: Any, *_: Any) -> None:
        self.use("status", path)

    def _on_change(self, path: Any = None, *_: Any, **__: Any) -> None:
        if isinstance(path, int) and self._log.files_read():
            self._log.need("copy")
        self.change(path)

    def _on_mkdir(self, path: Any, _mode: int, folder: int) -> None:
        if (name := absolute(path)) and Path(name).is_dir():
            self.use("kind", name)
        else:
            self._on_removal("kind", path, folder)

    def _on_removal(self, use: FileUse, path: Any, folder: int) -> None:
        if folder == -1:  # else the folder was opened, and that was noted
            self.change(path, use)

    def _on_rename(self, source: Any, target: Any, *_: Any) -> None:
        self.change(source)
        self.change(target, "overwritten")
        if Path(os.fsdecode(source)).is_dir():
            self._log.never_cache()  # its files will be read under other names

    def _on_copy(self, source: Any, target: Any, *_: Any) -> None:
        self.use("content", source)
        self.change(target, "overwritten")

    def _on_link(self, source: Any, link: Any, *_: Any) -> None:
        self._log.unseen_code_runs()  # a file will be used under another name
        self.change(link)


def absolute(path: Any) -> str | None:
    """None for a descriptor, and for what is no path at all."""
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in (name := os.fsdecode(path)):
        return None
    name = name.removeprefix("\\\\?\\")
    if ".." in name:  # after a link, that is not the folder before it
        folder, last = os.path.split(name)
        name = f"{os.path.realpath(folder)}{os.sep}{last}"
    try:
        return os.path.abspath(name)  # noqa: PTH100 (links stay)
    except OSError:  # the working directory has been removed
        return None


def _is_import() -> bool:
    return module_of(next(callers(), None)).endswith(("_bootstrap_external", "importlib_external"))


def _is_gone(name: str) -> bool:
    return not os.access(name, os.F_OK)
