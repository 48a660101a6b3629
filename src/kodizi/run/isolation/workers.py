"""Lets an example use `multiprocessing`, though a fence has no file for a worker to import."""

import sys
from pathlib import Path
from types import ModuleType

from kodizi.runtime.protocol import Cell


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
    """A fence runs as `main.py`. In the private copy, that file can be made."""
    path = Path(getattr(sys.modules.get("__main__"), "__file__", ""))
    if path.name != "main.py" or "multiprocessing.spawn" not in sys.modules:
        return
    code = "\n".join(cell["code"] for cell in cells if cell["kind"] == "program").encode()
    if not path.is_file() or path.read_bytes() != code:  # an earlier worker may be reading it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_bytes(code)
