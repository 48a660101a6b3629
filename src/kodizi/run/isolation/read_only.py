"""Has the system itself refuse, for this process and its children, any write to some paths."""

import ctypes
import json
import os
import struct
import sys
from collections.abc import Callable
from pathlib import Path

Guard = Callable[[list[str]], None]

NEW_MOUNTS, NEW_USER = 0x20000, 0x10000000
READ_ONLY, REMOUNT, BIND, RECURSIVE, PRIVATE = 0x1, 0x20, 0x1000, 0x4000, 0x40000
KEPT_FLAGS = 0x2 | 0x4 | 0x8  # nosuid, nodev and noexec, which a user may not drop

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every processor
NO_NEW_PRIVILEGES = 38
WRITE_FILE, MAKE_AND_REMOVE, MOVE, TRUNCATE = 0x2, 0x1FF0, 0x2000, 0x4000


def mount_read_only(paths: list[str]) -> None:
    """Linux: in a view of the file system that no other process has."""
    assert sys.platform == "linux"
    user, group = os.geteuid(), os.getegid()
    try:
        _call("unshare", NEW_MOUNTS)
    except PermissionError:
        _call("unshare", NEW_MOUNTS | NEW_USER)
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _call("mount", None, b"/", None, RECURSIVE | PRIVATE, None)
    for path in map(os.fsencode, paths):
        kept = os.statvfs(path).f_flag & KEPT_FLAGS
        _call("mount", path, path, None, BIND | RECURSIVE, None)
        _call("mount", None, path, None, BIND | REMOUNT | READ_ONLY | kept, None)


def restrict_with_landlock(paths: list[str]) -> None:
    """Linux, where users get no namespace. Landlock can only allow, so all else is allowed."""
    assert sys.platform == "linux"
    version = _call("syscall", CREATE_RULESET, None, 0, 1)
    on_files = WRITE_FILE | (TRUNCATE if version >= 3 else 0)
    on_folders = on_files | MAKE_AND_REMOVE | (MOVE if version >= 2 else 0)
    rules = _call("syscall", CREATE_RULESET, struct.pack("Q", on_folders), 8, 0)
    above = {folder for path in paths for folder in Path(path).parents}
    for other in {other for folder in above for other in folder.iterdir()} - above:
        if other.is_symlink() or any(map(other.is_relative_to, paths)):
            continue
        try:
            descriptor = os.open(other, os.O_PATH)
        except OSError:
            continue
        rule = struct.pack("=Qi", on_folders if other.is_dir() else on_files, descriptor)
        _call("syscall", ADD_RULE, rules, 1, rule, 0)
        os.close(descriptor)
    _call("prctl", NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", RESTRICT_SELF, rules, 0)
    os.close(rules)


def enter_sandbox(paths: list[str]) -> None:
    """macOS."""
    denied = " ".join(f"(subpath {json.dumps(path, ensure_ascii=False)})" for path in paths)
    profile = f"(version 1) (allow default) (deny file-write* {denied})"
    _call("sandbox_init", os.fsencode(profile), 0, ctypes.byref(ctypes.c_char_p()))


GUARDS = {"linux": [mount_read_only, restrict_with_landlock], "darwin": [enter_sandbox]}


def find_guard(course: str, folder: Path) -> Guard | None:
    """The first that works here. Each is tried, on an empty `folder`, in a process of its own."""
    if sys.platform == "win32":
        return None
    folder.mkdir(exist_ok=True)
    for guard in GUARDS.get(sys.platform, []):
        if (pid := os.fork()) == 0:
            is_guarded = False
            try:
                guard([course, str(folder)])
                is_guarded = True
                (folder / "file").touch()
                is_guarded = False
            finally:
                os._exit(0 if is_guarded else 1)
        if os.waitpid(pid, 0)[1] == 0:
            return guard
    return None


def _call(function: str, *arguments: object) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), function)
    return result
