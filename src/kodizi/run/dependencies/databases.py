"""Notes the files of SQLite, which opens them where Python does not see it."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from kodizi.run.dependencies.files import Files, absolute
from kodizi.run.dependencies.hooks import hide_own_frames, unnoticed
from kodizi.run.dependencies.log import Log
from kodizi.run.installation import Folders

# Of SQLite's authorizer, which is asked about each part of a statement before it runs.
INSERT, ATTACH, FUNCTION = 18, 24, 31
CLOCK_FUNCTIONS = {
    *("date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"),
    *("current_date", "current_time", "current_timestamp"),
}
# The authorizer is not asked about a column's default.
TIME_AS_DEFAULT = r"(?i)default[\s(]*(current_|(date|time|julianday|unixepoch|strftime)\w*\s*\()"


class Databases:
    def __init__(self, log: Log, files: Files) -> None:
        self._log, self._files = log, files

    def wrap_connect(self, module: ModuleType) -> None:
        connect: Callable[..., Any] = module.connect

        @wraps(connect)
        def watched_connect(database: Any, *arguments: Any, **options: Any) -> Any:
            try:
                database = unnoticed(self._prepare, database) or database
                connection = connect(database, *arguments, **options)
            except BaseException as error:
                hide_own_frames(error)
                raise
            connection.set_authorizer(self._authorize)
            return connection

        module.connect = watched_connect  # type: ignore[attr-defined]
        self._log.never_cache_if_mentioned("set_authorizer|load_extension")

    def on_connect(self, database: Any) -> None:
        """`Connection(...)` goes round `connect`, and gets no authorizer."""
        frame = sys._getframe(3)  # above the hook
        if frame.f_globals is not globals():
            self._log.unseen_code_runs()
            self._note(database)

    def _prepare(self, database: Any) -> Any:
        """A database that is named by its place in the real course is opened in the copy."""
        path, options = _file_of(database)
        if path and path in Folders(self._files.course) and "copy" in self._log.met:
            path = self._files.root + path[len(self._files.course) :]
            database = path if options is None else f"{Path(path).as_uri()}?{options}"
        self._note(database)
        return database

    def _note(self, database: Any) -> None:
        path, _ = _file_of(database)
        for name in (path, f"{path}-wal", f"{path}-journal") if path else ():
            if name in Folders(self._files.root, self._files.course):
                self._files.change(name)  # even a reader may make files beside it
            else:
                self._files.use("content", name)

    def _authorize(self, action: int, first: str | None, second: str | None, *_: Any) -> int:
        if action == ATTACH and first is None:  # the name is worked out later
            unnoticed(self._log.unseen_code_runs)
        elif action == ATTACH:
            unnoticed(self._note, first)
        elif action == FUNCTION and second in CLOCK_FUNCTIONS:
            unnoticed(self._log.never_cache)
        elif action == INSERT:
            self._log.never_cache_if_mentioned(TIME_AS_DEFAULT, suffix="")
        return 0


def _file_of(database: Any) -> tuple[str | None, str | None]:
    """The absolute path, if it has a file, and the options, if it is given as a URI."""
    if not isinstance(database, str | bytes | os.PathLike):
        return None, None
    name, options = os.fsdecode(database), None
    if name.startswith("file:"):
        uri = urlsplit(name)
        name, options = unquote(uri.path), uri.query
        if sys.platform == "win32" and name[2:3] == ":":
            name = name.removeprefix("/")
    is_in_memory = name in ("", ":memory:") or "mode=memory" in (options or "")
    return None if is_in_memory else absolute(name), options
