"""Stands where a terminal would: takes a program's output, in order, and answers its input."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn, cast

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Chunk, Emit, Stop, Stream

use_pristine_builtins(globals())

# A busy worker runs no timers, so output is sent as it is written; a flood is sent in batches.
PROMPT_EVENTS = 2000
BATCH_SECONDS = 0.05


class Terminal:
    def __init__(self, scratch: str, limit: int, emit: Emit, halt: Callable[[Stop], NoReturn]):
        self.pieces: list[Chunk] = []
        self.answers: list[str] = []
        self._limit, self._emit, self._halt = limit, emit, halt
        self._size = self._sent = self._events = 0
        self._sent_at = 0.0
        self._is_muted = False
        self._pipes = [_Pipe(self, 1, "out", scratch), _Pipe(self, 2, "err", scratch)]
        for name, stream in (
            ("stdout", _text_stream(self._pipes[0], "strict")),
            ("stderr", _text_stream(self._pipes[1], "backslashreplace")),
            ("stdin", _Keyboard(self)),
        ):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def clear(self, answers: list[str]) -> None:
        self.pieces, self.answers = [], answers[::-1]
        self._size = self._sent = 0

    def chunks(self, start: int = 0) -> list[Chunk]:
        """The pieces from `start` on, with neighbouring text of one stream joined."""
        joined: list[Chunk] = []
        for stream, group in groupby(self.pieces[start:], itemgetter(0)):
            pieces = list(group)
            joined += pieces if stream == "image" else [(stream, "".join(t for _, t in pieces))]
        return joined

    def show(self, stream: Stream, text: str) -> None:
        if self._is_muted or not text:
            return
        room = self._limit - self._size
        if stream != "image":
            self._size += len(text)
            text = text[: max(room, 0)]
        self.pieces.append((stream, text))
        if self._size > self._limit:
            self._is_muted = True
            self._halt("output")
        if self._events < PROMPT_EVENTS or monotonic() - self._sent_at > BATCH_SECONDS:
            self._emit({"type": "output", "chunks": self.chunks(self._sent)})
            self._sent, self._sent_at = len(self.pieces), monotonic()
            self._events += 1

    def flush(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.IOBase) and not stream.closed:
                stream.flush()
        for pipe in self._pipes:
            pipe.collect()

    def ask(self) -> str:
        if self._is_muted:
            raise EOFError("a note cannot ask for input")
        self.flush()
        if not self.answers:
            self._halt("input")
        line = self.answers.pop() + "\n"
        self.show("in", line)
        return line

    @contextmanager
    def muted(self) -> Iterator[None]:
        self._is_muted = True
        try:
            yield
        finally:
            self._is_muted = False


def show_image(data_url: str) -> None:
    """Adds a picture to the running program's output."""
    pipe = cast("_Pipe", sys.__stdout__ and sys.__stdout__.buffer)
    pipe.terminal.flush()
    pipe.terminal.show("image", data_url)


class _Pipe(io.FileIO):
    """A real descriptor, so that C libraries and child processes can write to it as well."""

    def __init__(self, terminal: Terminal, descriptor: int, stream: Stream, scratch: str) -> None:
        path = Path(scratch, stream)
        path.write_bytes(b"")
        with path.open("ab") as file:
            os.dup2(file.fileno(), descriptor)
        super().__init__(descriptor, "w", closefd=False)
        self.name = f"<std{stream}>"
        self.terminal, self._stream = terminal, stream
        self._written_by_others = io.FileIO(path)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._process = os.getpid()

    def write(self, data: Any) -> int:
        if os.getpid() != self._process:
            return super().write(data)
        self.collect()
        self.terminal.show(self._stream, self._decode(bytes(data)))
        return len(data)

    def collect(self) -> None:
        while data := self._written_by_others.read(1 << 14):
            self.terminal.show(self._stream, self._decode(data).replace(os.linesep, "\n"))


class _Keyboard(io.TextIOBase):
    """`input()` asks for each line. Reading everything takes the answers that are left."""

    encoding = "utf-8"

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._terminal.ask()

    def __next__(self) -> str:  # type: ignore[override]
        if not self._terminal.answers:
            raise StopIteration
        return self.readline()

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.__next__, None))

    def reconfigure(self, **settings: object) -> None:
        """Programs written on Windows ask for UTF-8, which this already is."""


def _text_stream(pipe: _Pipe, errors: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(pipe, "utf-8", errors, newline="\n", write_through=True)
