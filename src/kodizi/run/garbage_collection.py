"""Keeps Python's garbage collector from slowing a build, whose objects nearly all stay alive."""

import atexit
import gc

NEW_OBJECTS_PER_COLLECTION = 100_000


def collect_less() -> None:
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # or taking everything apart is a sixth of a rebuild
