"""The student's program as tests meet it: its names, its input and output, and its imports."""

import builtins
import importlib
import io
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from kodizi.runtime.exercises.watch import FILENAME
from kodizi.runtime.screen import shown_text


class ClosedModuleError(ImportError):
    pass


class NoInputError(EOFError):
    pass


@contextmanager
def replaced(holder: object, **values: object) -> Iterator[None]:
    before = {name: getattr(holder, name) for name in values}
    vars(holder).update(values)
    try:
        yield
    finally:
        vars(holder).update(before)


class Program:
    def __init__(self, code: str, closed: list[str]) -> None:
        self._code, self._closed = code, closed
        self._compiled: CodeType | None = None
        self._output, self._input = _Stream(), _Stream()
        self.names: dict[str, Any] = {}
        self.fed: list[str] = []  # the input of its latest run

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        listing = [line + "\n" for line in self._code.split("\n")]
        linecache.cache[FILENAME] = (len(self._code), None, listing, FILENAME)
        with (
            replaced(sys, stdin=self._input, stdout=self._output, stderr=_Stream()),
            replaced(builtins, input=_read_line, __import__=self._guarded(builtins.__import__)),
            replaced(importlib, import_module=self._guarded(importlib.import_module)),
        ):
            main = sys.modules["__main__"]
            try:
                yield
            finally:
                sys.modules["__main__"] = main

    def load(self, lines: Sequence[str]) -> None:
        """Runs it afresh. What it leaves unread is there for its functions."""
        self.names = self._run(lines, self._input, self._output)
        for value in self.names.values():  # however it got there
            if callable(value) and self._is_closed(module := getattr(value, "__module__", "")):
                raise ClosedModuleError(name=module)

    def run(self, *lines: object) -> str:
        """Runs it once more, with these lines of input, and gives what it printed."""
        output = _Stream()
        self._run("\n".join(map(str, lines)).split("\n") if lines else [], _Stream(), output)
        return _as_shown(output)

    def look_up(self, name: str, /, *arguments: object, **options: object) -> None:
        """Raises NameError, as a call of a function that the program lacks."""
        eval(name, {**self.names, "__builtins__": {}})

    def explain(self, error: NameError) -> NameError:
        """The same error among the program's own names, of which one may be a misspelling."""
        try:
            self.look_up(str(error.name))
        except NameError as own:
            return error if is_students(error) else own
        return error

    @property
    def printed(self) -> str:
        return _as_shown(self._output)

    def _run(self, lines: Sequence[str], keys: io.StringIO, screen: io.StringIO) -> dict[str, Any]:
        self.fed = list(lines)
        io.StringIO.__init__(keys, "".join(f"{line}\n" for line in lines))
        io.StringIO.__init__(screen)
        self._compiled = self._compiled or compile(self._code, FILENAME, "exec", dont_inherit=True)
        module = sys.modules["__main__"] = ModuleType("__main__")
        with replaced(sys, stdin=keys, stdout=screen):
            try:
                exec(self._compiled, vars(module))
            except SystemExit as request:
                if request.code:
                    raise
        return vars(module)

    def _is_closed(self, name: object) -> bool:
        return isinstance(name, str) and name in self._closed

    def _guarded(self, real: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
        def guarded(name: str, *others: Any, **options: Any) -> ModuleType:
            if sys._getframe(1).f_code.co_filename in (FILENAME, "<string>"):
                members = options.get("fromlist") or (others[2] if others[2:] else None) or ()
                wanted = [f"{name}.{member}" for member in members]
                # A package is closed only as a whole: its other modules can be taken from it.
                is_package = hasattr(sys.modules.get(name), "__path__")
                for module in wanted if members and is_package else [name]:
                    if self._is_closed(module):
                        raise ClosedModuleError(name=module)
            return real(name, *others, **options)

        return guarded if self._closed else real


def is_students(error: BaseException) -> bool:
    """Whether it passed through the student's code."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_filename != FILENAME:
        entry = entry.tb_next
    return entry is not None


class _Stream(io.StringIO):
    def close(self) -> None:
        """`exit()` closes the input, which the next test needs."""


def _read_line(prompt: object = "", /) -> str:
    """Prompts are left out of the output, since every student words them differently."""
    if not (line := sys.stdin.readline()):
        raise NoInputError("EOF when reading a line")
    return str(line).removesuffix("\n")


def _as_shown(output: io.StringIO) -> str:
    lines = shown_text(output.getvalue()).split("\n")
    return "\n".join(line.rstrip() for line in lines).rstrip("\n")
