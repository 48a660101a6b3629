"""Keeps `zensical serve` fresh. By itself it converts again only the page that was saved."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from kodizi.parse.files import visible_files

POLL_SECONDS = 0.3


def is_serving() -> bool:
    return sys.argv[1:2] == ["serve"]


def restart_on_change(
    config: dict[str, Any], folders: list[Path], on_restart: Callable[[], None]
) -> None:
    """Zensical builds everything again when its configuration file is touched."""
    from zensical.config import get_config

    def watch(before: dict[Path, tuple[int, int]]) -> None:
        while get_config() is config:
            if (now := _stamps(folders)) != before:
                before = now
                with suppress(OSError):  # an editor is replacing it, which has the same effect
                    os.utime(config_file)
            time.sleep(POLL_SECONDS)
        on_restart()

    config_file = _config_file()
    Thread(target=watch, args=(_stamps(folders),), daemon=True).start()


def _config_file() -> Path:
    from zensical.main import execute_serve

    named = execute_serve.make_context("serve", sys.argv[2:]).params["config_file"]
    names = [named] if named else ["zensical.toml", "mkdocs.yml", "mkdocs.yaml"]
    return next(filter(Path.exists, map(Path, names)))


def _stamps(folders: list[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for folder in folders:
        for path in visible_files(folder):
            with suppress(OSError):  # deleted since it was listed
                status = path.stat()
                stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
