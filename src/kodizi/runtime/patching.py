"""Puts the runtime's functions in the place of the standard library's."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from types import MethodType, ModuleType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())


def replace(module: ModuleType, name: str, substitute: Callable[..., Any]) -> None:
    """`substitute` gets the real function, and then the program's arguments."""
    real = getattr(module, name)

    @wraps(real)
    def call(*arguments: Any, **options: Any) -> Any:
        return substitute(*arguments, **options)

    # A method, like a built-in function, does not bind again when a class holds it.
    setattr(module, name, MethodType(call, real))


def after_import(name: str, adapt: Callable[[ModuleType], None]) -> None:
    """Adapts a module of the standard library, without importing it for a program that does not."""
    if name in sys.modules:
        adapt(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Adapter(name, adapt))


class _Adapter:
    def __init__(self, name: str, adapt: Callable[[ModuleType], None]) -> None:
        self._name, self._adapt = name, adapt

    def find_spec(self, name: str, path: Any = None, target: object = None) -> Any:
        if name != self._name:
            return None
        finders = (finder for finder in sys.meta_path if finder is not self)
        spec: Any = next(filter(None, (finder.find_spec(name, path) for finder in finders)), None)
        if spec:
            load = spec.loader.exec_module

            def load_and_adapt(module: ModuleType) -> None:
                load(module)
                with suppress(AttributeError):  # a course's own module of that name
                    self._adapt(module)

            spec.loader.exec_module = load_and_adapt
        return spec
