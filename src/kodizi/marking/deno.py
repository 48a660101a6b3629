"""One Deno that runs web/src/homework/marker.ts, watched from outside."""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

from kodizi.run.deno import ASSETS, start_deno
from kodizi.runtime.exercises.grading import stopped_test
from kodizi.runtime.protocol import Limits

# `eval` would be the shortest way from WebAssembly into JavaScript.
NO_EVAL = "--disallow-code-generation-from-strings"
LONGEST_LINE = 20_000_000
START_SECONDS = 300
LIMITS_PER_JOB = 12  # the time limit is for each test, and a program can restart that clock
WARM_UP = """\
import os, site, sys
site.main()
from kodizi.runtime.browser import Browser
from kodizi.runtime.interpreter import seed_randomness
sys._kodizi = Browser()
seed_randomness(0)
os.environ["MPLBACKEND"] = "module://kodizi.runtime.figures"
for name in ["kodizi.runtime.exercises.grading", *{imports!r}]:
    try:
        __import__(name)
    except Exception:
        pass
"""


class StartError(Exception):
    """Python did not start, which is no student's fault."""


class Ending(NamedTuple):
    """A program can forge all of this, for itself."""

    value: Any = None  # of the call
    test: str = ""  # the last that began
    needs: str = ""  # a bundle


def marker_script() -> Path:
    return next(ASSETS.glob("headless-marker-*.js"))


class MarkingDeno:
    def __init__(
        self, folders: list[Path], limits: Limits, packages: list[Any], imports: list[str]
    ) -> None:
        self._process = start_deno(marker_script(), folders, [NO_EVAL], subprocess.DEVNULL)
        self._seconds = limits["seconds"]
        warm_up = WARM_UP.format(imports=imports)
        self._setup = {"memory": limits["memory_mb"], "packages": packages, "warmUp": warm_up}
        self._deadline, self._has_ended = float("inf"), Event()
        self._is_ready = False
        self.is_spent = False  # it must serve no other program
        Thread(target=self._watch, daemon=True).start()

    def run(self, request: dict[str, Any]) -> Ending:
        if not self._is_ready:
            self._exchange(self._setup, START_SECONDS)
            if not self._is_ready:
                raise StartError
        return self._exchange(request, self._seconds)

    def end(self) -> None:
        self.is_spent = True
        self._has_ended.set()
        self._process.kill()
        self._process.wait()

    def _exchange(self, message: dict[str, Any], seconds: float) -> Ending:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        self._is_ready, ending = False, Ending()
        self._deadline = time.monotonic() + seconds
        latest = time.monotonic() + seconds * LIMITS_PER_JOB
        with suppress(OSError):
            stdin.write(json.dumps(message).encode() + b"\n")
            stdin.flush()
        while (line := stdout.readline(LONGEST_LINE)).endswith(b"\n") and line != b"ready\n":
            self.is_spent |= line == b"spent\n"
            with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
                event = json.loads(line)
                if event["type"] in ("answered", "loading"):
                    self._deadline = min(time.monotonic() + seconds, latest)
                ending = _after(event, ending)
        self._deadline = float("inf")
        self._is_ready = line == b"ready\n" and not self.is_spent and not self._has_ended.is_set()
        if not self._is_ready:
            self.end()
            for pipe in (stdin, stdout):
                with suppress(OSError):
                    pipe.close()
        return ending

    def _watch(self) -> None:
        while not self._has_ended.wait(0.1):
            if time.monotonic() > self._deadline:
                self.end()


def _after(event: Any, ending: Ending) -> Ending:
    if event["type"] == "output":
        output: Any = {"output": [chunk[:2] for chunk in event["chunks"]]}
        return ending._replace(test=stopped_test(output) or ending.test)
    if event["type"] == "result":
        return ending._replace(value=event["result"].get("value"))
    if event["type"] == "needs":
        return ending._replace(needs=str(event["bundle"]))
    return ending
