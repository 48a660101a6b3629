"""Reads a Jupyter notebook as plain data; nbformat is slow to import."""

import json
import re
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

from kodizi.course.files import read_text
from kodizi.course.problems import Place, Problem
from kodizi.document.lines import Line, numbered

Json = dict[str, Any]
MOST_BYTES, MOST_CELLS, MOST_CODE = 100_000_000, 2000, 200_000
SAVE_AGAIN = "Open the notebook in Jupyter and save it again."
HIDING_TAGS = {"remove-cell", "remove-input", "remove-output"}


class NotebookCell(NamedTuple):
    number: int  # counting cells of every kind from 1
    kind: str
    source: str
    tags: list[str]
    place: Place
    first_line: int  # of its source in the file, or 0 if that is not written line by line
    saved: Json

    @property
    def hidden(self) -> set[str]:
        return HIDING_TAGS.intersection(tag.replace("_", "-") for tag in self.tags)

    @property
    def shows_code(self) -> bool:
        return not self.hidden & {"remove-cell", "remove-input"}

    @property
    def code(self) -> str:
        """As an editor holds it. IPython also takes a cell that is indented as a whole."""
        text = re.sub("\r\n?", "\n", self.source).rstrip()
        return dedent(text) if text.lstrip("\n")[:1] in (" ", "\t") else text

    @property
    def lines(self) -> list[Line]:
        lines = numbered(self.source, self.place.file, self.first_line)
        return lines if self.first_line else [Line(line.text, self.place) for line in lines]


class Notebook(NamedTuple):
    cells: list[NotebookCell]
    metadata: Json

    @property
    def code_cells(self) -> list[NotebookCell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @property
    def is_python(self) -> bool:
        language: str = (self.metadata.get("kernelspec") or {}).get("language") or "python"
        return language.lower() == "python"


def _text_of(path: Path, name: str) -> str:
    """Saved pictures can make a notebook far larger than any page."""
    if (size := path.stat().st_size) > MOST_BYTES:
        cause = f"the notebook has {size // 10**6} MB, and the limit is {MOST_BYTES // 10**6} MB."
        raise Problem(Place(name, 1), f"{cause} Clear its outputs: the build makes them anew.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return read_text(path, name)  # raises, naming the line


def read_notebook(path: Path, name: str) -> Notebook:
    text = _text_of(path, name)
    # Jupyter writes a key, and then each line of a source, on a line of its own.
    keys = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if '":' in line]
    starts = [n for n, key in keys if key.startswith('"cell_type":')]
    sources = [(n, key) for n, key in keys if key.startswith('"source":')]
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"the notebook is not valid JSON ({error.msg}). Look for a half-merged edit."
        raise Problem(Place(name, error.lineno), message) from None
    except (RecursionError, ValueError):
        data = None
    if not (_has(data, "cells", list) and _has(data, "metadata", dict, {})) or not _has(
        data.get("metadata", {}), "kernelspec", dict | None
    ):
        raise Problem(Place(name, 1), f"this is no notebook of format 4. {SAVE_AGAIN}")
    cells = []
    for index, cell in enumerate(data["cells"]):
        place = Place(name, starts[min(index, len(starts) - 1)] if starts else 1)
        if fault := _fault_of(cell, index):
            raise Problem(place, f"cell {index + 1} {fault}")
        first_line = _first_line(sources[index]) if len(sources) == len(data["cells"]) else 0
        source, tags = "".join(cell["source"]), cell.get("metadata", {}).get("tags", [])
        cells.append(
            NotebookCell(index + 1, cell["cell_type"], source, tags, place, first_line, cell)
        )
    return Notebook(cells, data.get("metadata", {}))


def _fault_of(cell: Any, index: int) -> str:
    if index >= MOST_CELLS:
        return f"is past the limit of {MOST_CELLS:,} cells. Split the notebook."
    if not _has(cell, "cell_type", str) or cell["cell_type"] not in ("code", "markdown", "raw"):
        return f"is damaged: its `cell_type` is not code, markdown or raw. {SAVE_AGAIN}"
    is_sound = {
        "source": _is_text(cell.get("source")),
        "metadata": _has(cell, "metadata", dict, {})
        and _has(cell.get("metadata", {}), "tags", list, [])
        and _is_text(cell.get("metadata", {}).get("tags", [])),
        "outputs": _has(cell, "outputs", list, [])
        and all(_has(output, "output_type", str) for output in cell.get("outputs", [])),
        "attachments": _has(cell, "attachments", dict, {})
        and all(
            isinstance(forms, dict) and all(map(_is_text, forms.values()))
            for forms in cell.get("attachments", {}).values()
        ),
    }
    if wrong := [part for part in is_sound if not is_sound[part]]:
        return f"is damaged: its `{wrong[0]}` is not as Jupyter writes it. {SAVE_AGAIN}"
    if cell["cell_type"] == "code" and (size := sum(map(len, cell["source"]))) > MOST_CODE:
        return f"has {size:,} characters, and the limit is {MOST_CODE:,}. Move its data to a file."
    return ""


def _has(value: Any, key: str, kind: Any, default: object = None) -> bool:
    return isinstance(value, dict) and isinstance(value.get(key, default), kind)


def _is_text(value: object) -> bool:
    return isinstance(value, str | list) and all(isinstance(line, str) for line in value)


def _first_line(key: tuple[int, str]) -> int:
    return key[0] + 1 if key[1].endswith("[") else 0
