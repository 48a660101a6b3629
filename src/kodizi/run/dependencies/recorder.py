"""Puts all the listeners in place."""

import os
import sys
from typing import Any

from kodizi.run.dependencies import hooks
from kodizi.run.dependencies.callers import is_housekeeping
from kodizi.run.dependencies.clock import Clock
from kodizi.run.dependencies.databases import Databases
from kodizi.run.dependencies.files import LOOK_AROUND, Files
from kodizi.run.dependencies.log import Log
from kodizi.run.dependencies.unseen import UnseenCode
from kodizi.run.installation import INSTALLED
from kodizi.runtime.patching import after_import

# Their answers come from the network, or from the state of the machine.
OUTSIDE_EVENTS = (
    *("socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "socket.gethostname"),
    *("winreg.QueryValue", "winreg.EnumKey", "winreg.EnumValue"),
)
OUTSIDE_FUNCTIONS = ("statvfs", "getloadavg", "getlogin")
# Python always looks for its own library in this file, which is seldom there.
ZIPPED_LIBRARY = f"python{sys.version_info.major}{sys.version_info.minor}.zip"


class Recorder:
    """A process has one. Making it is slow, so a supervisor does that before it forks."""

    def __init__(self) -> None:
        log = self.log = Log()
        self.files, self._clock, unseen = Files(log), Clock(log), UnseenCode(log)
        databases = Databases(log, self.files)
        for part in (self.files, self._clock, unseen):
            part.wrap_functions()
        after_import("sqlite3.dbapi2", databases.wrap_connect)
        for name in OUTSIDE_FUNCTIONS:
            hooks.before_function(os, name, self._on_outside)
        hooks.before_method(type(os.environ), "__getitem__", self._on_variable)
        for name in ("__iter__", "__len__", "__repr__"):
            hooks.before_method(type(os.environ), name, self._on_all_variables)
        hooks.forget_method_lookups()
        self._listeners: dict[str, hooks.Listener] = {
            **self.files.listeners(),
            **unseen.listeners(),
            **dict.fromkeys(OUTSIDE_EVENTS, self._on_outside),
            "socket.bind": self._on_bind,
            "sqlite3.connect": databases.on_connect,
        }
        self._own_folders = [
            f for f in sys.path if f not in INSTALLED and not f.endswith(ZIPPED_LIBRARY)
        ]

    def start(self) -> None:
        for folder in self._own_folders:  # Python would not list it again
            sys.path_importer_cache.pop(folder, None)
        hooks.start_listening(self._listeners)

    def finish(self) -> None:
        hooks.unnoticed(self._note_missing_folders)
        hooks.unnoticed(self._clock.finish)
        hooks.unnoticed(self.log.finish)

    def _note_missing_folders(self) -> None:
        """Those on `sys.path`, for which Python looks in a way of its own."""
        for folder, finder in list(sys.path_importer_cache.items()):
            if finder is None and not folder.endswith(ZIPPED_LIBRARY):
                self.files.use("kind", folder)

    def _on_variable(self, _: object, name: object) -> None:
        if isinstance(name, str | bytes):
            self.log.note("variable", os.fsdecode(name))

    def _on_all_variables(self, _: object) -> None:
        self.log.note("variables", "")

    def _on_bind(self, _: object, address: object) -> None:
        self.files.change(address)  # a Unix socket is a file
        self._on_outside()

    def _on_outside(self, *_: Any, **__: Any) -> None:
        if not is_housekeeping({"platform", "mimetypes", *LOOK_AROUND}):
            self.log.never_cache()
