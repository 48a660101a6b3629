"""Reads a Jupyter notebook as plain data; nbformat is slow to import."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from kodizi.course.files import read_text
from kodizi.course.problems import Place, Problem
from kodizi.document.lines import Line, numbered

Json = dict[str, Any]


class NotebookCell(NamedTuple):
    number: int  # counting cells of every kind from 1
    kind: str
    source: str
    tags: list[str]
    place: Place
    first_line: int  # of its source in the file, or 0 if that is not written line by line
    saved: Json

    @property
    def lines(self) -> list[Line]:
        lines = numbered(self.source, self.place.file, self.first_line)
        return lines if self.first_line else [Line(line.text, self.place) for line in lines]


class Notebook(NamedTuple):
    cells: list[NotebookCell]
    metadata: Json

    @property
    def is_python(self) -> bool:
        language: str = (self.metadata.get("kernelspec") or {}).get("language") or "python"
        return language.lower() == "python"


def _text_of(path: Path, name: str) -> str:
    """Saved pictures can make a notebook far larger than any page."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return read_text(path, name)  # raises, naming the line


def read_notebook(path: Path, name: str) -> Notebook:
    text = _text_of(path, name)
    remedy = "Open it in Jupyter and save it again."
    # Jupyter writes a key, and then each line of a source, on a line of its own.
    keys = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if '":' in line]
    starts = [n for n, key in keys if key.startswith('"cell_type":')]
    sources = [(n, key) for n, key in keys if key.startswith('"source":')]
    try:
        data = json.loads(text)
        cells = [
            NotebookCell(
                number=index + 1,
                kind=cell["cell_type"],
                source="".join(cell["source"]),
                tags=list(cell.get("metadata", {}).get("tags", [])),
                place=Place(name, starts[min(index, len(starts) - 1)] if starts else 1),
                first_line=_first_line(sources[index]) if len(sources) == len(data["cells"]) else 0,
                saved=cell,
            )
            for index, cell in enumerate(data["cells"])
        ]
        return Notebook(cells, dict(data.get("metadata", {})))
    except json.JSONDecodeError as error:
        message = f"the notebook is not valid JSON ({error.msg}). Look for a half-merged edit."
        raise Problem(Place(name, error.lineno), message) from None
    except (KeyError, TypeError, AttributeError):
        raise Problem(Place(name, 1), f"this is no notebook of format 4. {remedy}") from None


def _first_line(key: tuple[int, str]) -> int:
    return key[0] + 1 if key[1].endswith("[") else 0
