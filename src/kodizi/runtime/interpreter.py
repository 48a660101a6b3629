"""Makes an interpreter that is already running behave as under `python file.py`."""

import atexit
import builtins
import gc
import os
import random
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

LOW_LIMIT = 100  # above the runtime's own depth, and quick to run into


def new_main_module() -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__builtins__=builtins, __cached__=None)
    if sys.version_info < (3, 14):
        module.__annotations__ = {}


def import_from(folders: Iterable[Path]) -> None:
    """Puts `folders` first on the path, also ahead of modules that only the runtime imported."""
    for folder in folders:
        if str(folder) in sys.path:
            sys.path.remove(str(folder))
        sys.path.insert(0, str(folder))
        for name in shadowed_modules(folder):
            sys.modules.pop(name, None)


def shadowed_modules(folder: Path) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 (twice as quick)
    modules = {name[:-3] for name in names if name.endswith(".py")}
    return sorted(modules & sys.stdlib_module_names)


def seed_randomness(seed: int) -> None:
    """Everything that would ask the system for entropy draws it from `seed` instead."""
    entropy = random.Random(seed)
    seed_from = random.Random.seed

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_from(self, entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign]
    random.seed = seed_generator.__get__(vars(random)["_inst"])
    os.urandom = vars(random)["_urandom"] = entropy.randbytes
    random.seed()


def discount_own_frames() -> None:
    """Gives the program that the caller is about to `exec` the whole recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    whole_limit = get_limit()
    set_limit(LOW_LIMIT)
    # This function stands where the program's module will. Before 3.12, exec() counts as well.
    depth = LOW_LIMIT - _room_to_recurse() - (sys.version_info >= (3, 12))
    set_limit(whole_limit + depth)
    sys.getrecursionlimit = lambda: get_limit() - depth
    sys.setrecursionlimit = lambda limit, /: set_limit(min(limit + depth, 2**31 - 1))


def _room_to_recurse() -> int:
    try:
        return _room_to_recurse() + 1
    except RecursionError:
        return 1


def shut_down(has_finalizers: bool) -> None:
    """Does what Python does at exit: waits for threads, calls `atexit` functions, finalizes."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    if not has_finalizers:
        return  # collecting would go through all the steps of a trace, twice
    gc.collect()
    main_globals = id(vars(sys.modules.pop("__main__")))
    gc.collect()
    # Caches in other modules, such as typing's, can still hold the program's globals.
    for survivor in gc.get_objects():
        if type(survivor) is dict and id(survivor) == main_globals:  # a build audits each id()
            for name in [name for name in survivor if name != "__builtins__"]:
                survivor[name] = None
            gc.collect()
