"""Renders a notebook's code and outputs with mkdocs-jupyter, and leaves its text to Markdown."""

import json
import re
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from kodizi.document.commonmark import read_cell_text
from kodizi.document.lines import Line
from kodizi.document.nodes import Comment, Node
from kodizi.document.notebook import Json, Notebook, NotebookCell
from kodizi.run.memo import Remember
from kodizi.runtime.screen import shown_html

# A page runs no output's script and loads no MathJax.
UNUSED_TYPES = ("application/", "text/vnd.")


class PageParts(NamedTuple):
    nodes: list[Node]  # with a `slot` for each piece of HTML
    html: list[str]


def slot(index: int) -> str:
    return f"<!-- kodizi-cell {index} -->"


def with_slots_filled(page: str, html: list[str]) -> str:
    unused = dict(enumerate(html))
    return re.sub(r"<!-- kodizi-cell (\d+) -->", lambda at: unused.pop(int(at[1]), ""), page)


def page_parts(
    notebook: Notebook,
    outputs: dict[int, list[Json]],
    frames: dict[int, tuple[str, str]],
    remember: Remember,
) -> PageParts:
    """A cell that has a frame gets it around its outputs, in the place of a plain listing."""
    nodes: list[Node] = []
    # One cell for each listing and each output, so that Markdown can stand between any two.
    pieces: list[Json] = []
    ready: list[str | None] = []  # None stands for the next of the pieces

    def reserve(html: str | None) -> None:
        nodes.append(Comment(tuple(Line(text, cell.place) for text in ("", slot(len(ready)), ""))))
        ready.append(html)

    def add(source: str, outputs: list[Json]) -> None:
        reserve(None)
        empty: Json = {"cell_type": "code", "execution_count": None, "metadata": {}}
        pieces.append({**empty, "source": source, "outputs": outputs})

    for cell in notebook.cells:
        hidden, frame = cell.hidden, frames.get(cell.number)
        if "remove-cell" in hidden:
            continue
        if cell.kind == "markdown":
            nodes += read_cell_text([Line(_with_attachments(t, cell), at) for t, at in cell.lines])
        if frame:
            reserve(frame[0])
        elif cell.kind == "code" and cell.source.strip() and cell.shows_code:
            add(cell.source, [])
        for output in [] if "remove-output" in hidden else outputs.get(cell.number, []):
            data = {
                k: v for k, v in output.get("data", {}).items() if not k.startswith(UNUSED_TYPES)
            }
            if text := data.get("text/markdown") or data.get("text/latex"):
                nodes += read_cell_text([Line(t, cell.place) for t in "".join(text).split("\n")])
            elif output["output_type"] == "stream":
                shown = f"<pre>{shown_html(''.join(output['text']))}</pre>"
                add(
                    "",
                    [{"output_type": "display_data", "data": {"text/html": shown}, "metadata": {}}],
                )
            else:
                add("", [{**output, "data": data} if "data" in output else output])
        if frame:
            reserve(frame[1])
    language = (notebook.metadata.get("kernelspec") or {}).get("language", "python")
    converted = iter(_cached_html(pieces, language, remember) if pieces else [])
    return PageParts(nodes, [next(converted) if html is None else html for html in ready])


def _with_attachments(text: str, cell: NotebookCell) -> str:
    def embedded(link: re.Match[str]) -> str:
        for kind, data in (
            attachments.get(link[1]) or attachments.get(unquote(link[1]), {})
        ).items():
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return link[0]

    attachments: Json = cell.saved.get("attachments", {})
    names = [*map(re.escape, sorted(attachments, key=len, reverse=True)), r"""[^\s"'<>()]+"""]
    return re.sub(f"attachment:({'|'.join(names)})", embedded, text)


def _cached_html(pieces: list[Json], language: str, remember: Remember) -> list[str]:
    kernel = {"name": language, "display_name": language, "language": language}
    metadata = {"kernelspec": kernel, "language_info": {"name": language}}
    text = json.dumps({"cells": pieces, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})
    html: list[str] = remember(["notebook", text], lambda: _convert(text))
    return html


def _convert(notebook: str) -> list[str]:
    """Each cell without the converter's styles and scripts. The imports take over a second."""
    from bs4 import BeautifulSoup
    from mkdocs_jupyter.convert import nb2html  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cells.ipynb")
        path.write_text(notebook, "utf-8")
        page = BeautifulSoup(nb2html(str(path), theme="light"), "html.parser")
    html = []
    for cell in page.select(".jp-Notebook > .jp-CodeCell"):
        if output := cell.select_one(".jp-OutputArea-output"):
            for text in output.select(":scope > pre"):
                text["tabindex"] = "0"  # it may scroll
            html.append(f'<div class="kz-cell-output">{output.decode_contents().strip()}</div>')
        elif (listing := cell.select_one(".highlight-ipynb pre")) and listing.text.strip():
            code = f"<pre><code>{listing.decode_contents()}</code></pre>"
            html.append(f'<div class="highlight kz-cell-code">{code}</div>')
        else:
            html.append("")
    return html
