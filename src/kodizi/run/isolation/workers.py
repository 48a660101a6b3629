"""Lets an example use `multiprocessing`, though a fence has no file for a worker to import."""

import ast
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from kodizi.run.cache import replace
from kodizi.runtime.protocol import Cell

GUARD = re.compile(r"^if\b.*__name__", re.MULTILINE)
# Their output has been shown already, and one that starts workers fails in a worker.
CATCH_UP = """\
import contextlib as _contextlib
for _statement in {!r}:
    with _contextlib.redirect_stdout(None), _contextlib.suppress(Exception):
        exec(_statement)
"""


def prepare_workers(multiprocessing: ModuleType) -> None:
    if sys.platform == "win32":
        from kodizi.run.isolation.windows import pass_output_to_workers

        pass_output_to_workers()
    else:
        _prefer_fork(multiprocessing)


def _prefer_fork(multiprocessing: ModuleType) -> None:
    """For macOS and Python 3.14, whose default is a fresh interpreter. The program may choose."""
    choose, has_chosen = multiprocessing.set_start_method, False

    def set_start_method(method: str | None, force: bool = False) -> None:
        nonlocal has_chosen
        choose(method, force or not has_chosen)
        has_chosen = True

    choose("fork")
    vars(multiprocessing)["set_start_method"] = set_start_method


def write_main_module(cells: list[Cell]) -> None:
    """A fence runs as `main.py`. In the private copy, that file can be made.

    `cells` end with the one that is running.
    """
    from traceback import walk_stack

    main = vars(sys.modules["__main__"]) if "__main__" in sys.modules else {}
    path = Path(main.get("__file__", ""))
    lines = [line for frame, line in walk_stack(sys._getframe()) if frame.f_globals is main]
    if path.name != "main.py" or not lines or "multiprocessing.spawn" not in sys.modules:
        return
    *earlier, code = [cell["code"] for cell in cells if cell["kind"] == "program"]
    done = [statement for each in earlier for statement in _statements(each)]
    if not GUARD.search(code):  # written where workers are forked, and have all that came before
        done, code = done + _statements(code, before_line=lines[-1]), ""
    text = (CATCH_UP.format(done) if done else "") + code
    if not path.is_file() or path.read_bytes() != text.encode():
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(PermissionError):  # on Windows, an earlier worker is just reading it
            replace(path, text.encode())


def _statements(code: str, before_line: int = sys.maxsize) -> list[str]:
    with suppress(SyntaxError):
        body = ast.parse(code).body
        return [ast.unparse(each) for each in body if (each.end_lineno or 0) < before_line]
    return []
