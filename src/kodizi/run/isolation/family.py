"""All the processes of a run on Linux and macOS, also those that have left its group."""

import ctypes
import os
import sys
import time
from contextlib import suppress

import psutil

from kodizi.run.variables import SUPERVISOR_MARK

ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER
MOST_SECONDS_TO_END = 5


def adopt_orphans() -> bool:
    """Only Linux can keep a process whose parent has ended among this one's descendants."""
    return sys.platform == "linux" and not ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 1, 0, 0, 0)


class Family:
    """Made before the run starts, in the supervisor, which has no other children."""

    def __init__(self, may_grow: bool) -> None:
        self._may_grow = may_grow
        self._may_lose_orphans = may_grow and not adopt_orphans()
        self._known: set[psutil.Process] = set()

    def takes_over(self, most_bytes: int) -> bool:
        members = self._members()
        if sum(map(_resident, members)) <= most_bytes:
            return False
        # Forked processes share most of their pages. Telling which is slow.
        return len(members) == 1 or _without_shared_twice(members) > most_bytes

    def end(self) -> None:
        deadline = time.monotonic() + MOST_SECONDS_TO_END
        while self._may_grow and (members := self._members()) and time.monotonic() < deadline:
            for member in members:
                with suppress(psutil.Error):
                    member.kill()
            time.sleep(0.002)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass

    def _members(self) -> list[psutil.Process]:
        if self._may_grow or not self._known:
            self._known.update(psutil.Process().children(recursive=True))
        if self._may_lose_orphans:
            self._known.update(filter(_bears_the_mark, psutil.process_iter()))
        self._known = set(filter(_is_alive, self._known))
        return list(self._known)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _bears_the_mark(process: psutil.Process) -> bool:
    with suppress(psutil.Error, OSError):
        if process.pid != os.getpid() and process.create_time() >= psutil.Process().create_time():
            return process.environ().get(SUPERVISOR_MARK) == os.environ[SUPERVISOR_MARK]
    return False


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _without_shared_twice(members: list[psutil.Process]) -> int:
    own, shared = 0, 0
    for member in members:
        try:
            memory = member.memory_full_info()
        except psutil.Error:
            own += _resident(member)
        else:
            own, shared = own + memory.uss, max(shared, memory.rss - memory.uss)
    return own + shared
