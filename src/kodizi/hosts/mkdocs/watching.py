"""Makes `mkdocs serve` follow all that a build depended on.

MkDocs' own observer looks twice a second, which is longer than most rebuilds take, and gives up on
a folder that is removed for a moment. This one takes its place.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent, FileSystemEventHandler

from kodizi.course.stamps import stamps_of

POLL_SECONDS, SETTLE_SECONDS = 0.1, 0.03


class Observer(Thread):
    """As much of watchdog's observer as MkDocs uses."""

    def __init__(self, inputs: Callable[[], tuple[set[Path], float]]) -> None:
        """`inputs` gives more paths to follow, and when the build that used them began."""
        super().__init__(daemon=True)
        self._inputs, self._stopped = inputs, Event()
        self._handlers: dict[Path, FileSystemEventHandler] = {}

    def schedule(self, handler: FileSystemEventHandler, path: str, recursive: bool) -> Path:
        self._handlers[Path(path)] = handler
        return Path(path)

    def unschedule(self, path: Path) -> None:
        del self._handlers[path]

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        before: dict[Path, object] = {}
        while not self._stopped.wait(POLL_SECONDS if before else 0):
            inputs, began = self._inputs()
            folders = {
                path: stamps_of([path], [path] * path.is_file()) for path in [*self._handlers]
            }
            stamps = stamps_of([], inputs)
            now: dict[Path, object] = {path: stamps.get(path) for path in inputs}
            now.update(folders)
            # What a build has only just come to depend on may have been saved during that build.
            new = (stamps[path][0] / 1e9 for path in stamps.keys() - before.keys())
            if any(before.get(path, at) != at for path, at in now.items()) or any(
                began < saved <= time.time() for saved in new
            ):
                next(iter(self._handlers.values())).dispatch(FileModifiedEvent("."))
            before = now


def follow(
    server: LiveReloadServer,
    config: MkDocsConfig,
    code_dir: Path,
    inputs: Callable[[], tuple[set[Path], float]],
) -> None:
    watched = []
    for path in (config.docs_dir, config.config_file_path, *config.theme.dirs):
        with suppress(KeyError):  # the theme is watched only on request
            server.unwatch(path)
            watched.append(path)
    server.observer = Observer(inputs)  # type: ignore[assignment]
    server.build_delay = SETTLE_SECONDS
    for path in [*watched, str(code_dir)]:
        server.watch(path)
