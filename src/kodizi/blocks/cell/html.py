"""`<kodizi-cell>`: a listing, its built output, and the data to run it again."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby

from kodizi.blocks.session import Membership
from kodizi.blocks.trace.html import json_attribute, render_chunk
from kodizi.messages import translator
from kodizi.render.listing import render_listing
from kodizi.runtime.cells.display import MARKDOWN_END, MARKDOWN_START
from kodizi.runtime.protocol import Chunk, Program, Shown
from kodizi.runtime.screen import shown_chunks


def cell_frame(
    program: Program,
    *,
    key: str,
    title: str = "",
    membership: Membership | None = None,
    error: str = "",
    obstacle: str = "",
) -> tuple[str, str]:
    """The HTML before the output and after it. Without a `key`, it cannot be edited."""
    data = ""
    if key:
        data = f' data-key="{escape(key)}" data-editable{json_attribute("program", program)}'
        data += json_attribute("session", membership)
    heading = f'<div class="kz-trace-title">{escape(title)}</div>' if title else ""
    tools = '<div class="kz-cell-tools"></div>' if key else ""
    why = f'<p data-part="obstacle" data-search-exclude>{escape(obstacle)}</p>' if obstacle else ""
    return (
        f'<kodizi-cell class="kz-card"{data}><div class="kz-cell-head">{heading}{tools}</div>'
        f'<div class="kz-cell-body"><div data-part="code">{render_listing(program["code"])}</div>'
        f'{why}<div data-part="output">',
        f"</div>{error}</div></kodizi-cell>",
    )


def render_output(output: list[Chunk], language: str, convert: Callable[[str], str]) -> str:
    """`convert` turns Markdown into HTML."""
    figure = translator("trace", language)("figure")
    parts = []
    shown = _with_updates(shown_chunks(output, finds_figures=True))
    for is_rich, chunks in groupby(shown, lambda chunk: chunk[0] == "image"):
        if not is_rich:
            text = "".join(render_chunk(chunk, figure) for chunk in chunks)
            parts.append(f'<pre tabindex="0">{text}</pre>')
            continue
        for _, data, *_ in chunks:
            text = str(data)
            if text.startswith(MARKDOWN_START):
                text = f"<div>{convert(text[len(MARKDOWN_START) : -len(MARKDOWN_END)])}</div>"
            parts.append(render_chunk(("image", text), figure))
    return "".join(f'<div class="kz-cell-output">{part}</div>' for part in parts)


def _with_updates(chunks: list[Shown]) -> list[Shown]:
    """A display with a number takes the place of the earlier one with that number."""
    placed: dict[object, Shown] = {}
    for index, chunk in enumerate(chunks):
        if chunk[0] == "image" and (numbered := re.match(r"<!--\d+-->", str(chunk[1]))):
            placed[numbered[0]] = ("image", numbered.string[numbered.end() :])
        else:
            placed[index] = chunk
    return list(placed.values())
