"""Makes `mkdocs serve` follow the code folder, and notice a saved file sooner."""

import mimetypes
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserver

# MkDocs looks twice a second and then waits a tenth, which is longer than most rebuilds take.
POLL_SECONDS, SETTLE_SECONDS = 0.1, 0.03


def prepare_server(server: LiveReloadServer, code_dir: Path) -> None:
    mimetypes.add_type("application/wasm", ".wasm")  # Windows may not know it
    watched = {emitter.watch.path for emitter in server.observer.emitters}
    for path in watched:
        while any(emitter.watch.path == path for emitter in server.observer.emitters):
            server.unwatch(path)
    server.observer, server.build_delay = PollingObserver(timeout=POLL_SECONDS), SETTLE_SECONDS
    for path in watched | ({str(code_dir)} if code_dir.is_dir() else set()):
        server.watch(path)
