"""Makes `mkdocs serve` follow the code folder, and notice a saved file sooner."""

import mimetypes
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

# MkDocs looks twice a second and then waits a tenth, which is longer than most rebuilds take.
POLL_SECONDS, SETTLE_SECONDS = 0.1, 0.03


def prepare_server(server: LiveReloadServer, code_dir: Path) -> None:
    mimetypes.add_type("application/wasm", ".wasm")  # Windows may not know it
    if code_dir.is_dir():
        server.watch(str(code_dir))
    server.build_delay = SETTLE_SECONDS
    for emitter in server.observer.emitters:
        emitter._timeout = POLL_SECONDS  # MkDocs has no setting for it
