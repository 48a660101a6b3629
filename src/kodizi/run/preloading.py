"""Imports the exercises' machinery once in a supervisor: that takes longer than most exercises.

The modules are kept out of `sys.modules`, so what a run finds there follows from its own job, and
never from the jobs that came before it.
"""

import gc
import sys
from importlib import import_module
from types import ModuleType

from kodizi.runtime.protocol import Job

EXERCISES = "kodizi.runtime.exercises."
# With `copy`, these bring in all that an exercise imports on its way.
PARTS = ("prepare", "code", "functions", "predictions")

_loaded: dict[str, ModuleType] = {}


def preload_for(job: Job) -> None:
    """Before the fork."""
    if _has_exercise(job) and not _loaded:
        before = set(sys.modules)
        for name in ("copy", *(EXERCISES + part for part in PARTS)):
            import_module(name)
        _loaded.update(
            {name: sys.modules.pop(name) for name in list(sys.modules) if name not in before}
        )
        gc.freeze()


def use_preloaded(job: Job) -> None:
    """In the run's process."""
    if _has_exercise(job):
        sys.modules.update(_loaded)


def _has_exercise(job: Job) -> bool:
    return any(c["kind"] == "call" and c["function"].startswith(EXERCISES) for c in job["cells"])
