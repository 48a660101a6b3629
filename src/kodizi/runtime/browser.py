"""The runtime's entry in Pyodide. It reads requests from a file and writes events to a device."""

import _signal  # type: ignore[import-not-found]
import os
import sys
import time
from importlib import import_module
from json import JSONEncoder, loads
from os import _exit, write
from pathlib import Path
from types import ModuleType
from typing import Any

from kodizi.runtime.calls import call_for_result
from kodizi.runtime.execute import Execution
from kodizi.runtime.patching import after_import
from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

# web/src/python/interpreter.ts makes these.
REQUEST, EVENTS, SCRATCH = "/run/request", "/dev/events", "/run"
PULSE, HALT = 23, 15  # the signals that web/src/python/pulse.ts raises
SITE_PACKAGES = Path("/lib/python3.14/site-packages")

_encode = JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Browser:
    def __init__(self) -> None:
        self._events = os.open(EVENTS, os.O_WRONLY)
        self._on_demand: dict[str, str] = {}
        self._packages: set[str] = set()
        self._loaded: set[str] = set()
        self._execution: Execution | None = None
        sys.dont_write_bytecode = True
        after_import("asyncio", _adapt_asyncio)
        sys.meta_path.insert(0, _Finder(self._report_loading))
        sys.meta_path.append(_Finder(self._ask_for))

    def run(self) -> None:
        job = self._read_job()
        if self._execution:
            sys.path_importer_cache.clear()  # more modules may have been unpacked
        else:
            self._execution = Execution(job, self._send, SCRATCH, is_watched=True)
            self._execution.start()
        execution = self._execution
        _signal.signal(PULSE, lambda *_: execution.pulse())
        _signal.signal(HALT, lambda *_: execution.interrupt())
        for cell in job["cells"]:
            Path(job["root"], cell.get("cwd", "")).mkdir(parents=True, exist_ok=True)
        execution.run(job["cells"])

    def call(self) -> None:
        self._send({"type": "result", "result": call_for_result(self._read_job())})

    def start_over_with(self, bundle: str) -> None:
        """The worker has no network: the page fetches a bundle or a pack of data."""
        sys.settrace(None)
        journal = self._execution.journal() if self._execution else ""
        self._send({"type": "needs", "bundle": bundle, "journal": journal})
        _exit(0)

    def _read_job(self) -> Any:
        request = loads(Path(REQUEST).read_bytes())
        self._on_demand = request["onDemand"]
        self._packages = {path.name.partition(".")[0] for path in SITE_PACKAGES.iterdir()}
        job = request["job"]
        # The course's archive names its files with composed letters, unlike some disks.
        for part, key in [
            (job, "code_dir"),
            *((c, k) for c in job["cells"] for k in ("path", "cwd")),
        ]:
            if not part.get(key, "").isascii():
                part[key] = import_module("unicodedata").normalize("NFC", part[key])
        return job

    def _send(self, message: object) -> None:
        write(self._events, _encode(message).encode())

    def _ask_for(self, name: str) -> None:
        if bundle := self._on_demand.get(name):
            self.start_over_with(bundle)

    def _report_loading(self, name: str) -> None:
        """On a phone, importing a large package takes longer than a program may run."""
        if name.partition(".")[0] in self._packages and name not in self._loaded:
            self._loaded.add(name)
            self._send({"type": "loading", "module": name})


class _Finder:
    def __init__(self, find: Any) -> None:
        self._find = find

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        return self._find(name)


def _adapt_asyncio(asyncio: ModuleType) -> None:
    """There are no sockets to wait on here, so the event loop sleeps instead."""
    loop = asyncio.selector_events.BaseSelectorEventLoop
    loop._make_self_pipe = loop._close_self_pipe = loop._write_to_self = lambda _: None
    sys.modules["selectors"].DefaultSelector.select = _sleep


def _sleep(selector: object, timeout: float | None = None) -> list[object]:
    time.sleep(1 if timeout is None else timeout)
    return []
