"""Reads a function's variables and leaves no mark on it."""

import sys
from collections.abc import Mapping
from types import FrameType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

if sys.version_info >= (3, 13):

    class LocalsReader:
        def __init__(self, frame: FrameType) -> None:
            self._frame = frame

        def read(self) -> Mapping[str, Any]:
            return self._frame.f_locals

else:
    import ctypes

    _write_back = ctypes.PYFUNCTYPE(None, ctypes.py_object, ctypes.c_int)(
        ("PyFrame_LocalsToFast", ctypes.pythonapi)
    )

    class LocalsReader:
        """Here `f_locals` fills the dict that `locals()` returns, which would delay finalizers."""

        def __init__(self, frame: FrameType) -> None:
            self._frame = frame
            self._shared: dict[str, Any] = {}

        def read(self) -> Mapping[str, Any]:
            before = self._shared.copy()
            self._shared = self._frame.f_locals
            variables = self._shared.copy()
            _write_back(self._frame, 0)  # now, or Python would do it from the restored dict
            self._shared.clear()
            self._shared.update(before)
            return variables
