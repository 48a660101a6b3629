"""Notices code whose reads and writes no hook can see: other processes, and compiled libraries."""

import sys
from typing import Any

from kodizi.run.dependencies.callers import WELL_KNOWN, library_callers, module_of, package_of
from kodizi.run.dependencies.hooks import Listener, before_function
from kodizi.run.dependencies.log import Log
from kodizi.run.installation import INSTALLED, PACKAGES
from kodizi.run.isolation.workers import write_main_module

PROCESS_EVENTS = (
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "os.forkpty", "os.exec"),
    *("os.spawn", "os.startfile", "_winapi.CreateProcess"),
)
# These start a process only to learn about the system.
ASK_THE_SYSTEM = {"platform", "ctypes.util", "joblib.externals.loky.backend.context"}

OPEN_FILES_THEMSELVES = (
    *("_dbm", "_gdbm", "_tkinter"),
    *("PIL._imagingft", "PIL._imagingcms", "scipy.io._fast_matrix_market._fmm_core"),
)
# pandas and IPython load these if they are installed, and open no file with them.
LOADED_IN_PASSING = {"pyarrow.lib", "pyarrow._compute", "psutil"}


class UnseenCode:
    def __init__(self, log: Log) -> None:
        self._log = log

    def listeners(self) -> dict[str, Listener]:
        return {
            **dict.fromkeys(PROCESS_EVENTS, self._on_process),
            **dict.fromkeys(("ctypes.dlopen", "ctypes.dlsym"), self._on_foreign_function),
            "import": self._on_import,
        }

    def wrap_functions(self) -> None:
        if sys.platform != "win32":  # multiprocessing starts a fresh interpreter with it
            import _posixsubprocess

            before_function(_posixsubprocess, "fork_exec", self._on_process)

    def _on_process(self, *_: Any) -> None:
        modules = set(map(module_of, library_callers()))
        if not modules & ASK_THE_SYSTEM:
            self._log.unseen_code_runs()
        if "multiprocessing.process" in modules:
            write_main_module(self._log.cells[: self._log.cells_done + 1])

    def _on_foreign_function(self, *_: Any) -> None:
        for frame in library_callers():
            if frame.f_code.co_filename in PACKAGES:
                if package_of(frame) in WELL_KNOWN:
                    return
                break
            if frame.f_code.co_name == "<module>":  # of the standard library
                return
        self._log.unseen_code_runs()

    def _on_import(self, name: str, compiled_file: str | None, *_: Any) -> None:
        package = name.partition(".")[0]
        if name.startswith(OPEN_FILES_THEMSELVES):
            self._log.unseen_code_runs()
        elif not compiled_file or (
            package in sys.stdlib_module_names and compiled_file not in PACKAGES
        ):
            return
        elif compiled_file not in INSTALLED:
            self._log.unseen_code_runs()
        elif package in WELL_KNOWN or name.endswith("__mypyc"):
            self._log.note("status", compiled_file)
        elif {name, package} & LOADED_IN_PASSING and not self._log.mentions(package):
            self._log.never_cache_if_mentioned(package)
        else:
            self._log.unseen_code_runs()
