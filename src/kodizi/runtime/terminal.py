"""Stands where a terminal would: takes a program's output, in order, and answers its input."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, NoReturn, cast

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Chunk, Emit, Shown, Stop, Stream
from kodizi.runtime.screen import HEIGHT, Screen, joined

use_pristine_builtins(globals())

# A busy worker runs no timers, so output is sent as it is written; a flood is sent in batches.
PROMPT_EVENTS = 200
BATCH_SECONDS = 0.05
FLOOD = 200  # writes, after which the standard output may gather its text
GATHERED = 8192  # bytes, at most: io.TextIOWrapper's own figure
IMAGE_COST = 100  # in characters of the limit, so that a loop cannot display without end


class Feed:
    """Gives one reader what the screen has gained and lost since that reader last looked."""

    def __init__(self, terminal: "Terminal", pieces: list[Chunk], finds_figures: bool) -> None:
        self.screen = Screen(finds_figures)
        self._terminal, self._pieces, self.taken = terminal, pieces, 0

    def take(self) -> list[Shown]:
        self._terminal.take_gathered()
        if self.taken == len(self._pieces):
            return []
        fresh, self.taken = self._pieces[self.taken :], len(self._pieces)
        for stream, text in joined(fresh):
            self.screen.write(stream, text)
        return self.screen.changes()


class Terminal:
    def __init__(
        self,
        scratch: str,
        limit: int,
        emit: Emit | None,
        halt: Callable[[Stop], NoReturn],
        on_answer: Callable[[], None],
    ) -> None:
        """With `emit`, output is sent as it is written."""
        self.is_muted = self.is_secret = False
        self.has_gathered = self._is_gathering = self._is_taking = False
        self._limit, self._emit, self._halt, self._on_answer = limit, emit, halt, on_answer
        self._events, self._sent_at, self._is_sending = 0, 0.0, False
        self.clear([], is_interactive=False)
        self._pipes = [_Pipe(self, 1, "out", scratch), _Pipe(self, 2, "err", scratch)]
        self._stdout = _text_stream(self._pipes[0], "strict")
        for name, stream in (
            ("stdout", self._stdout),
            ("stderr", _text_stream(self._pipes[1], "backslashreplace")),
        ):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def clear(self, answers: Sequence[str | None], is_interactive: bool) -> None:
        self._gather(False)
        # Only `sys.stdout` and `sys.stderr` write, so their text need not be ordered with others'.
        self.is_alone = False
        self.answers, self.is_interactive = list(reversed(answers)), is_interactive
        self.pieces: list[Chunk] = []
        self._size, self._unsent = 0, self.feed()

    @property
    def is_busy(self) -> bool:
        """Nothing can be sent now. The page has already seen what comes before the last answer."""
        return self._is_sending or (self.is_interactive and bool(self.answers))

    def feed(self, finds_figures: bool = False) -> Feed:
        return Feed(self, self.pieces, finds_figures)

    def chunks(self) -> list[Chunk]:
        self.take_gathered()
        return joined(self.pieces)

    def show(self, stream: Stream, text: str) -> None:
        if self.has_gathered and not self._is_taking:
            self.take_gathered()
        if self.is_muted or not text:
            return
        room = self._limit - self._size
        if stream == "image":
            self._size += IMAGE_COST + len(text) // IMAGE_COST
        else:
            self._size += len(text)
            text = text[: max(room, 0)]
        self.pieces.append((stream, text))
        if self._size > self._limit:
            self.is_muted = True
            self._halt("output")
        if self.is_alone and len(self.pieces) > FLOOD:
            # Near the limit, the write that passes it has to be the one that halts.
            has_room = self._limit - self._size > GATHERED
            if has_room != self._is_gathering:
                self._gather(has_room)
        is_prompt = self._events < PROMPT_EVENTS and self._unsent.screen.redrawn < self._limit
        if self._emit and (is_prompt or monotonic() - self._sent_at > BATCH_SECONDS):
            self.send()

    def take_gathered(self) -> None:
        if self.has_gathered:
            self._is_taking = True
            try:
                self._stdout.flush()
            except ValueError:  # the program has closed it
                self.has_gathered = False
            finally:
                self._is_taking = False

    def _gather(self, is_wanted: bool) -> None:
        """A `print` then runs no Python code, which is ten times as quick."""
        if is_wanted != self._is_gathering:
            self.has_gathered, self._is_gathering = True, is_wanted
            with suppress(ValueError):
                self._stdout.reconfigure(write_through=not is_wanted)

    def send(self) -> None:
        if not self._emit or self.is_busy:
            return
        self._is_sending = True
        try:
            if chunks := self._unsent.take():
                self._emit({"type": "output", "chunks": chunks})
                self._events, self._sent_at = self._events + 1, monotonic()
        finally:
            self._is_sending = False

    def flush(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.IOBase) and not stream.closed:
                stream.flush()
        for pipe in self._pipes:
            pipe.collect()

    def ask(self) -> str:
        """The next line of the input, or nothing at its end."""
        if self.is_muted:
            raise OSError("a note cannot ask for input")
        self.flush()
        if not self.answers:
            return self.stop_for_input() if self.is_interactive else ""
        answer = self.answers.pop()
        self._on_answer()
        if answer is not None:
            self.show("in", "\n" if self.is_secret else answer + "\n")
        self.send()
        return "" if answer is None else answer + "\n"

    def stop_for_input(self) -> NoReturn:
        self._halt("input")

    @contextmanager
    def muted(self) -> Iterator[None]:
        self.take_gathered()
        self.is_muted = True
        try:
            yield
        finally:
            self.take_gathered()
            self.is_muted = False

    @contextmanager
    def unechoed(self) -> Iterator[None]:
        self.is_secret = True
        try:
            yield
        finally:
            self.is_secret = False


def show_image(image: str) -> None:
    """Adds a picture's data URL, or some HTML, to the running program's output."""
    _flushed_terminal().show("image", image)


def clear_output(wait: bool = False) -> None:
    """Erases the running cell's output, as far back as a terminal's cursor can reach."""
    _flushed_terminal().show("out", f"\x1b[{HEIGHT}F\x1b[J")


def _flushed_terminal() -> Terminal:
    terminal = cast("_Pipe", sys.__stdout__ and sys.__stdout__.buffer).terminal
    terminal.flush()
    return terminal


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
        if not self.terminal.is_alone:
            if os.getpid() != self._process:
                return super().write(data)
            self.collect()
        self.terminal.show(self._stream, self._decode(bytes(data)))
        return len(data)

    def collect(self) -> None:
        while data := self._written_by_others.read(1 << 14):
            self.terminal.show(self._stream, self._decode(data).replace(os.linesep, "\n"))


def is_writing(frame: FrameType | None) -> bool:
    """Gathered text is then on its way, and would be lost in a halt."""
    while frame and frame.f_code is not _Pipe.write.__code__:
        frame = frame.f_back
    return frame is not None


def _text_stream(pipe: _Pipe, errors: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(pipe, "utf-8", errors, newline="\n", write_through=True)
