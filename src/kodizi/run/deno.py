"""One Deno process, which runs jobs in Pyodide with the code that the browser loads."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deno import find_deno_bin

from kodizi.run.installation import PACKAGE
from kodizi.runtime.protocol import Result

ASSETS = PACKAGE / "theme" / "assets" / "kodizi"
# It reads a few folders and can do nothing else.
OPTIONS = ["--quiet", "--no-config", "--no-remote", "--no-npm", "--no-prompt", "--no-lock"]
# With this, recursion through C goes a little less deep than in a Chromium worker.
STACK = "--v8-flags=--stack-size=560"


def headless_script() -> Path:
    return next(ASSETS.glob("headless-parity-*.js"))


def start_deno(
    script: Path, folders: list[Path], v8_flags: Sequence[str] = (), stderr: int | None = None
) -> "subprocess.Popen[bytes]":
    readable = [f"--allow-read={str(path).replace(',', ',,')}" for path in (ASSETS, *folders)]
    return subprocess.Popen(
        [find_deno_bin(), "run", *OPTIONS, ",".join([STACK, *v8_flags]), *readable, str(script)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
    )


class Deno:
    def __init__(self, folders: list[Path]) -> None:
        self.process = start_deno(headless_script(), folders)

    def run(self, job: dict[str, Any], course_files: dict[str, Any]) -> list[Result]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"job": job, "course": course_files}).encode() + b"\n")
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        if not reply:
            raise RuntimeError("Deno ended before it had run the example; its message is above.")
        results: list[Result] = json.loads(reply)
        return results
