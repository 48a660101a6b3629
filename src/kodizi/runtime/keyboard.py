"""The standard input, however a program reads it. Each line is asked of the terminal."""

import builtins
import io
import os
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from kodizi.runtime.patching import after_import, replace
from kodizi.runtime.pristine import PRISTINE, use_pristine_builtins
from kodizi.runtime.terminal import Terminal

use_pristine_builtins(globals())

NAMES = (0, "/dev/stdin", "/dev/fd/0")
MAY_OPEN_IT = re.compile(r"(open|read)\(\s*(\w+\s*=\s*)?0|/dev/(stdin|fd/0)|fileno")


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._typed = b""  # the rest of a line that was asked for
        self._stdin: Any = None
        self._expects_end = self._is_opened_by_us = False
        after_import("getpass", self._adapt_getpass)

    def connect(self, source: str) -> None:
        """Prepares for the next program of the job."""
        self._expects_end = "EOFError" in source
        is_first = self._stdin is None
        if is_first or self._stdin.closed:  # by an earlier program's exit()
            self._stdin = self._open(None, 0)
            vars(sys).update(stdin=self._stdin, __stdin__=self._stdin)
        # An exception in an earlier cell puts the built-in one back.
        if (is_first or builtins.input is PRISTINE["input"]) and not self._terminal.is_interactive:
            replace(builtins, "input", self._input)
        # Only where it may be needed: `open` would show our frame in a printed traceback.
        if not self._is_opened_by_us and MAY_OPEN_IT.search(source):
            self._is_opened_by_us = True
            replace(builtins, "open", self._open)
            replace(io, "open", self._open)
            replace(os, "read", lambda real, fd, size: real(fd, size) if fd else self._read(size))

    def _read(self, size: int) -> bytes:
        if size and not self._typed:
            self._typed = self._terminal.ask().encode(errors="replace")
        data, self._typed = self._typed[:size], self._typed[size:]
        return data

    def _open(self, real: Any, file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        if file not in NAMES or "r" not in mode:
            return real(file, mode, *others, **options)
        buffer = io.BufferedReader(_Keys(self._read))
        return buffer if "b" in mode else io.TextIOWrapper(buffer, "utf-8", newline="\n")

    def _input(self, real: Callable[..., str], *prompt: object, **options: object) -> str:
        """Past the declared answers, the author forgot one, unless the program awaits their end."""
        try:
            return real(*prompt, **options)
        except EOFError:
            if sys.stdin is self._stdin and not self._expects_end:
                self._terminal.stop_for_input()
            raise

    def _adapt_getpass(self, module: ModuleType) -> None:
        def getpass(prompt: str = "Password: ", stream: Any = None, **_: object) -> str:
            (stream or sys.stdout).write(prompt)
            with self._terminal.unechoed():
                return builtins.input()

        vars(module)["getpass"] = getpass


class _Keys(io.RawIOBase):
    name, mode = "<stdin>", "rb"

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
