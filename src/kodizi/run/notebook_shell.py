"""Runs a notebook's cells in IPython, inside the process of one job.

A Jupyter kernel would be a further process, whose imports the cache could not see.
"""

import io
import os
import sys
import tempfile
from base64 import b64encode
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

Json = dict[str, Any]


class Shell(InteractiveShell):
    outputs: list[Json]

    def show(self, data: Json, metadata: Json | None, **more: object) -> None:
        data = {k: b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}
        self.outputs.append(
            {"output_type": "display_data", "data": data, "metadata": metadata or {}, **more}
        )

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` asks for it."""

    def showtraceback(self, exc_tuple: Any = None, *arguments: Any, **options: Any) -> None:
        self._show_error(
            partial(super().showtraceback, exc_tuple, *arguments, **options), exc_tuple
        )

    def showsyntaxerror(self, *arguments: Any, **options: Any) -> None:
        self._show_error(partial(super().showsyntaxerror, *arguments, **options))

    def _show_error(self, print_it: Callable[[], None], exc_tuple: Any = None) -> None:
        """IPython prints a traceback, and a notebook keeps it as an output of its own kind."""
        error = (exc_tuple or sys.exc_info())[1]
        with redirect_stdout(io.StringIO()) as printed:
            print_it()
        if lines := printed.getvalue().splitlines():
            described = {"ename": type(error).__name__, "evalue": str(error), "traceback": lines}
            self.outputs.append({"output_type": "error", **described})


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, outputs: list[Json]) -> None:
        self._name, self._outputs = name, outputs

    def write(self, text: str) -> int:
        if not text:
            return 0
        if not self._outputs or self._outputs[-1].get("name") != self._name:
            self._outputs.append({"output_type": "stream", "name": self._name, "text": []})
        self._outputs[-1]["text"].append(text)
        return len(text)


class LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Json, md_dict: Json | None = None) -> None:
        Shell.instance().show(format_dict, md_dict)


class Displays(DisplayPublisher):
    def publish(self, data: Json, metadata: Json | None = None, *_: Any, **options: Any) -> None:
        name = (options.get("transient") or {}).get("display_id")
        more = {"id": name, "is_update": options.get("update", False)} if name else {}
        Shell.instance().show(data, metadata, **more)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().outputs.clear()


def start(folder: str) -> None:
    """As in Jupyter, the notebook's folder is the working directory and can be imported from."""
    os.environ["IPYTHONDIR"] = tempfile.mkdtemp()
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.chdir(folder)
    sys.path.insert(0, str(Path.cwd()))
    shell = Shell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        displayhook_class=LastValue,
        display_pub_class=Displays,
        colors="nocolor",
        xmode="Plain",
    )
    assert shell.display_formatter
    as_html = shell.display_formatter.formatters["text/html"]
    as_html.for_type_by_name("kodizi.kit.html", "Html", str)
    as_html.for_type_by_name("kodizi.kit.figure", "Figure", str)


def run_cell(source: str) -> Json:
    shell = Shell.instance()
    outputs: list[Json] = []
    shell.outputs = outputs
    with redirect_stdout(Stream("stdout", outputs)), redirect_stderr(Stream("stderr", outputs)):
        result = shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
    error = result.error_before_exec or result.error_in_exec
    for output in outputs:
        if "text" in output:
            output["text"] = "".join(output["text"])
    return {"outputs": outputs, "error": error and f"{type(error).__name__}: {error}"}


def needs() -> Json:
    """What a copy of the notebook has to carry to run elsewhere."""
    return {"kit": any(name.startswith("kodizi.kit") for name in sys.modules)}
