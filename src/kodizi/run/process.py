"""A process of its own for a function. Ending it also ends whatever it started."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

if sys.platform == "win32":
    import multiprocessing

    class Process:
        def __init__(self, run: Callable[[], NoReturn]) -> None:
            self._process = multiprocessing.Process(target=run)
            self._process.start()
            self.pid = self._process.pid or 0

        def has_ended(self, within_seconds: float) -> bool:
            self._process.join(within_seconds)
            return self._process.exitcode is not None

        def end(self) -> int:
            kill_descendants(self.pid)
            self._process.kill()
            self._process.join()
            return self._process.exitcode or 0

else:
    import select
    import time

    if sys.platform == "darwin" or sys.version_info >= (3, 14):
        import multiprocessing

        # An example in a fence has no file that a worker of its own could import afresh.
        multiprocessing.set_start_method("fork")

    class Process:
        """Forks directly: `multiprocessing` would add a third to the cost of a short example."""

        def __init__(self, run: Callable[[], NoReturn]) -> None:
            self._status: int | None = None
            self._lifeline, childs_end = os.pipe()  # closes when the child ends
            self.pid = os.fork()
            if self.pid == 0:
                try:
                    os.setsid()
                    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # the parent's input is its own
                    run()
                except BaseException:
                    sys.excepthook(*sys.exc_info())
                finally:
                    os._exit(1)
            os.close(childs_end)

        def has_ended(self, within_seconds: float) -> bool:
            deadline = time.monotonic() + within_seconds
            select.select([self._lifeline], [], [], within_seconds)
            while not self._reap(os.WNOHANG) and time.monotonic() < deadline:
                time.sleep(0.0005)  # the pipe closes a moment before the status is there
            return self._status is not None

        def end(self) -> int:
            """Returns the exit status, which is negative for a signal."""
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            if self._status is None:
                os.kill(self.pid, signal.SIGKILL)  # it may not have made its group yet
                self._reap(0)
            os.close(self._lifeline)
            return self._status or 0

        def _reap(self, options: int) -> bool:
            pid, status = os.waitpid(self.pid, options)
            if pid:
                self._status = os.waitstatus_to_exitcode(status)
            return pid != 0


def kill_descendants(pid: int) -> None:
    """For Windows, which has no process groups to end at once."""
    import psutil

    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            descendant.kill()


def resident_bytes(pid: int) -> int:
    if sys.platform == "linux":  # with psutil imported, every later fork would cost a tenth more
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    with suppress(psutil.Error):
        return int(psutil.Process(pid).memory_info().rss)
    return 0
