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

# Their answers come from the network, or from the state of the machine.
OUTSIDE_EVENTS = (
    *("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "socket.gethostname"),
    *("winreg.QueryValue", "winreg.EnumKey", "winreg.EnumValue"),
)
OUTSIDE_FUNCTIONS = ("statvfs", "getloadavg", "getlogin")


class Recorder:
    """`protected` is the real course and what its links lead to."""

    def __init__(self, log: Log, root: str, protected: list[str], scratch: str) -> None:
        self._log, self._clock = log, Clock(log)
        files, unseen = Files(log, root, protected, scratch), UnseenCode(log)
        databases = Databases(log, files, root, protected[0])
        for part in (files, unseen, self._clock):
            part.wrap_functions()
        for name in OUTSIDE_FUNCTIONS:
            hooks.before_function(os, name, self._on_outside)
        hooks.before_method(type(os.environ), "__getitem__", self._on_variable)
        for name in ("__iter__", "__len__", "__repr__"):
            hooks.before_method(type(os.environ), name, self._on_all_variables)
        hooks.forget_method_lookups()
        hooks.after_imports({"_sqlite3": databases.wrap_connect})
        hooks.on_events(
            files.listeners()
            | unseen.listeners()
            | dict.fromkeys(OUTSIDE_EVENTS, self._on_outside)
            | {"sqlite3.connect": databases.on_connect}
        )
        # Python would not look again into a folder that it has already listed.
        for folder in [folder for folder in sys.path_importer_cache if folder not in INSTALLED]:
            del sys.path_importer_cache[folder]

    def finish(self) -> None:
        hooks.unnoticed(self._clock.finish)
        hooks.unnoticed(self._log.finish)

    def _on_variable(self, _: object, name: object) -> None:
        if isinstance(name, str | bytes):
            self._log.note("variable", os.fsdecode(name))

    def _on_all_variables(self, _: object) -> None:
        self._log.note("variables", "")

    def _on_outside(self, *_: Any, **__: Any) -> None:
        if not is_housekeeping({"platform", "mimetypes", *LOOK_AROUND}):
            self._log.never_cache()
