"""From saving a page to having it refreshed, under `mkdocs serve`."""

import random
import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

from benchmarks.bench import Bench
from benchmarks.builds import warm_up
from benchmarks.course import Course, command
from benchmarks.generated import generate
from benchmarks.table import Row

PATIENCE_SECONDS = 180
WATCH_SECONDS = 0.5  # MkDocs looks for changed files this often


def _get(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_SECONDS) as response:
        return str(response.read(), "utf-8")


def _save(course: Course, url: str, pause: float) -> float:
    """Does what the page's script does: waits for the live-reload signal, then loads again."""
    time.sleep(pause)
    epoch = int(re.findall(r"livereload\((\d+), \d+\)", _get(url))[0])
    start = time.perf_counter()
    word = course.edit_prose()
    while int(_get(f"{url}livereload/{epoch}/0")) <= epoch:
        if time.perf_counter() - start > PATIENCE_SECONDS:
            raise TimeoutError("The server sent no live-reload signal.")
    if word not in _get(url):
        raise RuntimeError("The refreshed page lacks the edit.")
    return time.perf_counter() - start


@contextmanager
def _serving(course: Course, *options: str) -> Iterator[Callable[[], float]]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"
    url, chance = f"http://{address}/", random.Random(0)
    serve = command("mkdocs", "serve", "--quiet", "--livereload", "-a", address, *options)
    with subprocess.Popen(serve, cwd=course.root) as server:
        try:
            deadline, page = time.monotonic() + PATIENCE_SECONDS, ""
            while not page:
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("`mkdocs serve` did not start.")
                time.sleep(0.1)
                with suppress(OSError):
                    page = _get(url)
            # A save falls anywhere between two of the watcher's looks.
            yield lambda: _save(course, url, WATCH_SECONDS * (1 + chance.random()))
        finally:
            server.terminate()


def measure(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    with ExitStack() as stack:
        saves = [
            stack.enter_context(
                _serving(generate(bench.folder, is_heavy=True, is_peer=is_peer), *options)
            )
            for is_peer, options in [(False, []), (True, ["--dirty"]), (False, ["--dirty"])]
        ]
        plain, peer, dirty = bench.in_turns(7, *saves)
    yield Row("Save to refreshed page, heavy: `serve`", plain, peer, ratio_at_most=0.5)
    yield Row("Save to refreshed page, heavy: `serve --dirty`", dirty, peer, ratio_at_most=0.5)
