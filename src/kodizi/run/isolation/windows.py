"""What only Windows' own functions can do: jobs, a file's true change time, locks and pipes."""

import _winapi
import ctypes
import msvcrt
import struct
import sys
from collections.abc import Iterable
from ctypes import wintypes
from pathlib import Path
from typing import Any

assert sys.platform == "win32"

KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
for _name in ("CreateFileW", "CreateJobObjectW", "OpenJobObjectW"):
    getattr(KERNEL, _name).restype = wintypes.HANDLE

INVALID = wintypes.HANDLE(-1).value
READ, READ_ATTRIBUTES, SHARE_READ, SHARE_ALL = 0x1, 0x80, 0x1, 0x7
OPEN_EXISTING, FOLDERS_TOO = 3, 0x02000000
UNIX_EPOCH = 116_444_736_000_000_000  # in steps of 100 ns since 1601

PROCESS_LIST, EXTENDED_LIMITS, KILL_ON_CLOSE, ASSIGN_PROCESS = 3, 9, 0x2000, 0x1
POINTER_BYTES = ctypes.sizeof(ctypes.c_void_p)
MOST_PROCESSES = 4096


class Job:
    """Holds a process and all that it starts. They end with this process, however it ends."""

    def __init__(self, name: str) -> None:
        self._handle = wintypes.HANDLE(KERNEL.CreateJobObjectW(None, name))
        limits = ctypes.create_string_buffer(144 if POINTER_BYTES == 8 else 112)
        struct.pack_into("I", limits, 16, KILL_ON_CLOSE)
        if not KERNEL.SetInformationJobObject(self._handle, EXTENDED_LIMITS, limits, len(limits)):
            raise ctypes.WinError(ctypes.get_last_error())

    def pids(self) -> list[int]:
        found = ctypes.create_string_buffer(8 + MOST_PROCESSES * POINTER_BYTES)
        KERNEL.QueryInformationJobObject(self._handle, PROCESS_LIST, found, len(found), None)
        (count,) = struct.unpack_from("I", found, 4)
        return list(struct.unpack_from(f"{count}P", found, 8))

    def terminate(self) -> None:
        KERNEL.TerminateJobObject(self._handle, 1)

    def close(self) -> None:
        KERNEL.CloseHandle(self._handle)


def join_job(name: str) -> None:
    job = wintypes.HANDLE(KERNEL.OpenJobObjectW(ASSIGN_PROCESS, False, name))
    if not KERNEL.AssignProcessToJobObject(job, wintypes.HANDLE(-1)):
        raise ctypes.WinError(ctypes.get_last_error())
    KERNEL.CloseHandle(job)


def change_time(path: str | Path) -> int:
    """In nanoseconds since 1970, or 0 if the file system keeps none."""
    times = (ctypes.c_int64 * 5)()
    if handle := _open(path, READ_ATTRIBUTES, SHARE_ALL):
        KERNEL.GetFileInformationByHandleEx(handle, 0, times, ctypes.sizeof(times))
        KERNEL.CloseHandle(handle)
    return max(int(times[3]) - UNIX_EPOCH, 0) * 100


def lock_until_exit(files: Iterable[Path]) -> None:
    """No process can then write to them, rename or delete them."""
    for path in files:
        _open(path, READ, SHARE_READ)


def is_input_closed() -> bool:
    pipe = wintypes.HANDLE(msvcrt.get_osfhandle(0))
    return not KERNEL.PeekNamedPipe(pipe, None, 0, None, None, None)


def pass_output_to_workers() -> None:
    """A `multiprocessing` worker inherits no handles, so what it prints would be lost."""
    import subprocess

    create = _winapi.CreateProcess

    def create_process(*arguments: Any) -> Any:
        if arguments[-1] is not None:
            return create(*arguments)
        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in (1, 2)]
        start = subprocess.STARTUPINFO(
            dwFlags=subprocess.STARTF_USESTDHANDLES,
            hStdOutput=handles[0],
            hStdError=handles[1],
            lpAttributeList={"handle_list": handles},
        )
        inheriting: list[Any] = [*arguments[:4], True, *arguments[5:-1], start]
        return create(*inheriting)

    vars(_winapi)["CreateProcess"] = create_process


def _open(path: str | Path, access: int, sharing: int) -> wintypes.HANDLE | None:
    handle = KERNEL.CreateFileW(str(path), access, sharing, None, OPEN_EXISTING, FOLDERS_TOO, None)
    return None if handle == INVALID else wintypes.HANDLE(handle)
