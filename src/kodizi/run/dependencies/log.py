"""What a run has used so far. It goes to a file at once, since the run may be ended any time."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from json import dumps
from pathlib import Path
from typing import Literal, NoReturn

from kodizi.run.inputs import Use
from kodizi.run.installation import INSTALLED
from kodizi.runtime.protocol import Cell

# What a run can find that it needs first. It then starts again.
Need = Literal["copy", "fonts"]
# In place of a use: the run cannot be repeated from what is known, and why.
UNREPEATABLE, UNSEEN_CODE = "unrepeatable", "unseen code"


class Log:
    def __init__(self) -> None:
        self.cells_done = 0
        self._noted: set[tuple[str, str]] = set()
        self._doubts: set[tuple[str, str]] = set()

    def start(
        self, path: str, cells: list[Cell], met: list[Need], ask: Callable[[Need], NoReturn]
    ) -> None:
        self.cells, self.met, self._ask = cells, met, ask
        self._file = FileIO(path, "a")

    def note(self, use: Use, name: str) -> None:
        self._write(use, name)

    def has(self, use: Use, name: str) -> bool:
        return (use, name) in self._noted

    def files_read(self) -> list[str]:
        noted = list(self._noted)
        return [name for use, name in noted if use == "content" and name not in INSTALLED]

    def need(self, need: Need) -> None:
        if need not in self.met:
            self._ask(need)

    @property
    def is_repeatable(self) -> bool:
        return (UNREPEATABLE, "") not in self._noted

    def never_cache(self, *_: object, **__: object) -> None:
        self._write(UNREPEATABLE, "")

    def unseen_code_runs(self) -> None:
        """It could read and write anything."""
        self.need("copy")
        self.never_cache()
        self._write(UNSEEN_CODE, "")

    def never_cache_if_mentioned(self, pattern: str, suffix: str = ".py") -> None:
        """For what no hook can see, but the course's code has to spell out."""
        self._doubts.add((pattern, suffix))

    def mentions(self, pattern: str, suffix: str = ".py") -> bool:
        texts = [code.encode(errors="replace") for code in map(code_of, self.cells)]
        for name in self.files_read():
            with suppress(OSError):
                texts += [Path(name).read_bytes()] if name.endswith(suffix) else []
        return any(re.search(pattern.encode(), text) for text in texts)

    def finish(self) -> None:
        if self.is_repeatable and any(self.mentions(*doubt) for doubt in self._doubts):
            self.never_cache()

    def _write(self, use: str, name: str) -> None:
        if (use, name) not in self._noted:
            self._noted.add((use, name))
            with suppress(OSError, ValueError):
                self._file.write(dumps([use, name, os.access(name, os.F_OK)]).encode() + b"\n")


def code_of(cell: Cell) -> str:
    if cell["kind"] == "program":
        return "\n".join([cell["code"], *(f"#{note!r}" for note in cell["notes"])])
    if cell["kind"] == "value":
        return cell["field"]
    return "\n".join(map(str, cell["arguments"].values()))
