"""Tells whether a browser is still working, by its processor time: the clock varies with load."""

import time
from contextlib import suppress
from pathlib import Path

import psutil


def _threads(root):
    """For each thread below `root`: its processor time, and whether it wants more right now."""
    threads = {}
    for process in root.children(recursive=True):
        with suppress(psutil.Error, OSError):
            for thread in process.threads():
                status = Path(f"/proc/{process.pid}/task/{thread.id}/stat").read_text()
                is_running = status.rpartition(")")[2].split()[0] == "R"
                threads[thread.id] = thread.user_time + thread.system_time, is_running
    return threads


def seconds_until_idle(stop, pid=None):
    """Calls `stop`, and waits for quiet. Gives the most that any one thread worked meanwhile.

    That is how long it takes on a machine with nothing else to do. It gives up at five seconds.
    """
    root = psutil.Process(pid)
    stop()
    before, worked, quiet_looks = _threads(root), 0, 0
    while quiet_looks < 5 and worked < 5:
        time.sleep(0.05)
        now = _threads(root)
        spent = (seconds - before.get(id, (0,))[0] for id, (seconds, _) in now.items())
        worked = max([worked, *spent])
        quiet_looks = 0 if any(is_running for _, is_running in now.values()) else quiet_looks + 1
    return worked
