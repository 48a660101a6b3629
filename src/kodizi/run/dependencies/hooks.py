"""Ways to be told what a program does, which leave no mark on its tracebacks."""

import gc
import os
import sys
from _thread import get_ident
from collections.abc import Callable
from functools import update_wrapper
from importlib import import_module
from types import MethodType, ModuleType
from typing import Any

Listener = Callable[..., None]
_has_started = False
# A listener itself looks at files and variables, and is not to be told of that.
_listening_threads: set[int] = set()


def unnoticed(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """Calls `function` with no listener told what it does. Within a listener, it does nothing."""
    if not _has_started or (thread := get_ident()) in _listening_threads:
        return None
    _listening_threads.add(thread)
    try:
        return function(*arguments, **options)
    finally:
        _listening_threads.discard(thread)


def start_listening(listeners: dict[str, Listener]) -> None:
    """Until then, no listener at all is called.

    These get the arguments of an audit event. An error that one raises stops the operation.
    """
    global _has_started
    _has_started = True

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in listeners:
            try:
                unnoticed(listeners[event], *arguments)
            except OSError as error:
                error.__traceback__ = None
                raise

    sys.addaudithook(hook)


def before_function(module: ModuleType, name: str, listener: Listener) -> None:
    """For a function that raises no audit event. It may not exist on this system."""
    if original := getattr(module, name, None):
        wrapper = _wrapper(original, listener, skip=1)
        # Like a built-in function, and unlike a plain one, a method takes no `self` from a class.
        method = MethodType(update_wrapper(wrapper, original), _ModuleName(module.__name__))
        setattr(module, name, method)
        for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if original in supported:
                supported.add(method)


def before_method(owner: type, name: str, listener: Listener, *, of_class: bool = False) -> None:
    """Also for a type written in C, which refuses `setattr`."""
    members = gc.get_referents(vars(owner))[0]
    wrapper = update_wrapper(_wrapper(members[name], listener, skip=0), members[name])
    method = classmethod(wrapper) if of_class else wrapper
    try:
        setattr(owner, name, method)
    except TypeError:
        members[name] = method


def forget_method_lookups() -> None:
    """Or the interpreter could go on finding what `before_method` has replaced."""
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def _wrapper(original: Callable[..., Any], listener: Listener, skip: int) -> Callable[..., Any]:
    def wrapper(*arguments: Any, **options: Any) -> Any:
        try:
            unnoticed(listener, *arguments[skip:], **options)
            return original(*arguments[skip:], **options)
        except BaseException as error:
            hide_own_frames(error)
            raise

    return wrapper


def hide_own_frames(error: BaseException) -> None:
    while (first := error.__traceback__) and first.tb_frame.f_globals.get(
        "__package__"
    ) == __package__:
        error.__traceback__ = first.tb_next


class _ModuleName(str):
    """Lets a wrapped function be pickled, as the module's attribute."""

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (str(self),)
