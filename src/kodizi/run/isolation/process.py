"""A process of its own for a run. Ending it also ends whatever it started."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

if sys.platform == "win32":
    import pickle
    import subprocess

    from kodizi.run.isolation.windows import Job, join_job

    def _start() -> None:
        """Python in a virtual environment is started by a launcher, so it joins the job itself."""
        join_job(sys.argv[1])
        run = pickle.load(sys.stdin.buffer)
        run()

    class Process:
        def __init__(self, run: Callable[[], NoReturn], may_start_others: bool) -> None:
            name = f"kodizi-{os.getpid()}-{time.perf_counter_ns()}"
            self._job = Job(name)
            command = [sys.executable, "-P", "-c", f"import {__name__} as p; p._start()", name]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
            )
            assert self._process.stdin
            with suppress(OSError), self._process.stdin as pipe:
                pickle.dump(run, pipe)

        def has_ended(self, within_seconds: float) -> bool:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(within_seconds)
            return self._process.returncode is not None

        def takes_over(self, most_bytes: int) -> bool:
            import psutil  # not in the child, whose own import of it must be seen

            taken = 0
            for pid in self._job.pids():
                with suppress(psutil.Error):
                    taken += psutil.Process(pid).memory_info().rss
            return taken > most_bytes

        def end(self) -> int:
            self._process.kill()
            status = self._process.wait()
            deadline = time.monotonic() + 5
            while self._job.pids() and time.monotonic() < deadline:  # they hold files until then
                self._job.terminate()
                time.sleep(0.005)
            self._job.close()
            return status

else:
    import fcntl
    import select
    import signal
    from pathlib import Path

    class Process:
        """Forks directly: `multiprocessing` would add a third to the cost of a short example."""

        def __init__(self, run: Callable[[], NoReturn], may_start_others: bool) -> None:
            self._status: int | None = None
            self._family = None
            # With psutil imported, every later fork costs a tenth more.
            if may_start_others or sys.platform != "linux":
                from kodizi.run.isolation.family import Family

                self._family = Family(may_start_others)
            self._childs_life, childs_end = os.pipe()  # each closes when its holder ends
            parents_life, self._own_end = os.pipe()
            self._pid = os.fork()
            if self._pid == 0:
                try:
                    os.setsid()
                    os.close(self._own_end)
                    # On Linux, SIGIO then ends the group if the parent is killed outright.
                    fcntl.fcntl(parents_life, fcntl.F_SETFL, os.O_ASYNC)
                    with suppress(OSError):
                        fcntl.fcntl(parents_life, fcntl.F_SETOWN, -os.getpid())
                    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # the parent's input is its own
                    signal.signal(signal.SIGTERM, signal.SIG_DFL)
                    for name in list(sys.modules) if "psutil" in sys.modules else ():
                        if name.startswith("psutil"):  # an example's own import must be seen
                            del sys.modules[name]
                    run()
                except BaseException:
                    sys.excepthook(*sys.exc_info())
                finally:
                    os._exit(1)
            os.close(childs_end)
            os.close(parents_life)

        def has_ended(self, within_seconds: float) -> bool:
            deadline = time.monotonic() + within_seconds
            select.select([self._childs_life], [], [], within_seconds)
            while not self._reap(os.WNOHANG) and time.monotonic() < deadline:
                time.sleep(0.0005)  # the pipe closes a moment before the status is there
            return self._status is not None

        def takes_over(self, most_bytes: int) -> bool:
            if self._family:
                return self._family.takes_over(most_bytes)
            pages = int(Path(f"/proc/{self._pid}/statm").read_bytes().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE") > most_bytes

        def end(self) -> int:
            """Returns the exit status, which is negative for a signal."""
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
            if self._status is None:
                os.kill(self._pid, signal.SIGKILL)  # it may not have made its group yet
                self._reap(0)
            if self._family:
                self._family.end()
            os.close(self._childs_life)
            os.close(self._own_end)
            return self._status or 0

        def _reap(self, options: int) -> bool:
            pid, status = os.waitpid(self._pid, options)
            if pid:
                self._status = os.waitstatus_to_exitcode(status)
            return pid != 0
