"""A page, read once: the value that the build, the preview and the checks all use."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from mkdocs.utils.meta import get_data

from kodizi.course.files import read_text
from kodizi.course.problems import Place, Problem, closest
from kodizi.course.settings import Course
from kodizi.document.commonmark import read_cell_text
from kodizi.document.inline import Link
from kodizi.document.lines import Line, numbered
from kodizi.document.nodes import Fence, Node, Prose, walk
from kodizi.document.notebook import read_notebook
from kodizi.document.scanner import scan
from kodizi.document.snippets import include_snippets

STAND_IN = "<!-- notebook -->"
FLAGS = ("glossary", "homework", "slides")  # settings of the front matter that are true or false


@dataclass(frozen=True)
class Document:
    name: str  # the source file, relative to the course folder
    meta: Mapping[str, Any]
    body: tuple[Line, ...]  # as a host hands it to Markdown
    nodes: tuple[Node, ...]  # the body, with its snippets included

    @property
    def is_homework(self) -> bool:
        return self.meta.get("homework", False) is not False

    @property
    def links(self) -> list[Link]:
        prose = (node for node in walk(self.nodes) if isinstance(node, Prose))
        return [span for node in prose for span in node.spans if isinstance(span, Link)]

    @property
    def files(self) -> set[str]:
        """Its own file, and its snippets."""
        return {line.place.file for node in self.nodes for line in node.lines} | {self.name}


def read_page(path: Path, course: Course) -> Document:
    """Until a notebook has run, each code cell is only a listing among its text."""
    name = course.name_of(path)
    if path.suffix != ".ipynb":
        return read_document(read_text(path, name), name, course)
    nodes: list[Node] = []
    for cell in read_notebook(path, name).cells:
        lines = tuple(cell.lines)
        listing = Fence(lines, prefix="", marker="", header="", body=(), is_closed=True)
        nodes += read_cell_text(lines) if cell.kind == "markdown" else [listing]
    return notebook_document(nodes, name)


def notebook_document(nodes: Sequence[Node], name: str) -> Document:
    """Only the nodes tell where a cell ends, so the host gets a stand-in for its text."""
    return Document(name, {}, (Line(STAND_IN, Place(name, 1)),), tuple(nodes))


def read_document(text: str, name: str, course: Course) -> Document:
    body, meta = get_data(text)
    lines = numbered(text, name)
    start = len(lines) - body.count("\n") - 1
    for flag in FLAGS:
        if not isinstance(meta.get(flag, True), bool):
            places = (line.place for line in lines[:start] if line.text.startswith(f"{flag}:"))
            message = f"`{flag}` cannot be '{meta[flag]}'. Write true or false."
            raise Problem(next(places, Place(name, 1)), message)
    if "homework" not in meta:
        _refuse_unread_homework(lines, start)
    return document_of(lines[start:], name, course, meta)


def _refuse_unread_homework(lines: Sequence[Line], start: int) -> None:
    """A slip in this setting would publish the answers."""
    written = list(dropwhile(lambda line: not line.text.strip(), lines))
    if written and written[0].text.strip() == "---":  # also if it could not be read as YAML
        front = list(takewhile(lambda line: line.text.strip() != "---", written[1:]))
    else:
        front = list(lines[:start])
    for text, place in front:
        setting = re.match(r"\s*([\w-]+)\s*[:=]\s*(?:true|yes|on)\b", text, re.IGNORECASE)
        if setting and closest(setting[1].lower(), ["homework"], 0.8):
            raise Problem(
                place,
                "this would not make the page homework, and its answers would be published. Write "
                "`homework: true` in valid YAML, between two `---` lines at the very top.",
            )


def document_of(
    body: Sequence[Line],
    name: str,
    course: Course,
    meta: Mapping[str, Any] | None = None,
) -> Document:
    nodes = scan(include_snippets(body, course))
    return Document(name, meta or {}, tuple(body), nodes)
