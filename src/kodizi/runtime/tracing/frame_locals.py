"""Reads a function's variables and leaves no mark on it."""

import sys
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

if sys.version_info >= (3, 13):

    def locals_reader(frame: FrameType) -> Callable[[], Mapping[str, Any]]:
        variables = frame.f_locals  # a view
        return lambda: variables

else:
    import ctypes

    # Without declared types, the call takes half the time.
    _write_back = ctypes.pythonapi["PyFrame_LocalsToFast"]
    _write_back.restype = None

    def locals_reader(frame: FrameType) -> Callable[[], Mapping[str, Any]]:
        """Here `f_locals` fills the dict that `locals()` returns, which would delay finalizers."""
        shared: dict[str, Any] = {}
        handle = ctypes.py_object(frame)

        def read() -> Mapping[str, Any]:
            nonlocal shared
            before = shared.copy() if shared else None
            shared = frame.f_locals
            variables = shared.copy()
            _write_back(handle, 0)  # now, or Python would do it from the restored dict
            shared.clear()
            if before:
                shared.update(before)
            return variables

        return read
