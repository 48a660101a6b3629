"""A traced run as `<kodizi-trace>`: its listing and output, and the data for the stepper."""

import json
from base64 import b64decode
from collections.abc import Callable, Sequence
from html import escape

from kodizi.blocks.session import Membership
from kodizi.blocks.trace.noted_steps import render_noted_steps
from kodizi.messages import translator
from kodizi.render.listing import render_listing
from kodizi.run.traces import outline_of, packed_trace_of
from kodizi.runtime.protocol import Chunk, Error, Program, Result, Shown, Trace
from kodizi.runtime.screen import chunk_html, shown_chunks

# Of a program whose lesson is its syntax error.
NEVER_STARTED: Trace = {
    "steps": [{"event": "start", "line": 0, "push": [(0, "", 0)]}, {"event": "end", "line": 0}],
    "loops": [],
    "truncated": False,
    "window": 1,
}


def render_trace(
    program: Program,
    result: Result,
    *,
    markups: Sequence[str] = (),
    key: str,
    membership: Membership | None = None,
    title: str | None,
    editable: bool,
    language: str,
    publish: Callable[[str, bytes], str],
) -> str:
    """Return the element. `publish(suffix, data)` stores a long trace and returns its name."""
    t = translator("trace", language)
    trace, packed = result.get("trace", NEVER_STARTED), packed_trace_of(result)
    outline = packed["outline"] if packed else outline_of(trace)
    error = result["error"]
    example = {
        "program": program,
        "errorLine": error["line"] if error else 0,
        # Some hosts send a ".gz" as the encoding of another file, which a browser then undoes.
        "trace": publish(".bin", b64decode(packed["gzip"])) if packed else trace,
    }
    shown = shown_chunks(result["output"], finds_figures=True)
    # Room for the fullest step is kept from the start, so nothing moves while stepping.
    columns = max(map(len, program["code"].expandtabs(4).split("\n")))
    room = (
        f"--kz-columns:{columns};--kz-rows:{outline['rows']};--kz-rounds:{outline['rounds']};"
        f"--kz-output-rows:{_output_rows(shown)}"
    )
    flags = " data-loops" if outline["rounds"] else ""
    if pictures := outline["pictures"]:
        room += f";--kz-picture-rows:{pictures[0]};--kz-figures:{pictures[1]}"
        flags += " data-pictures"
    # An explained condition's code is set in wider type.
    tests = outline["longest_tests"].items()
    notes = [outline["longest_note"], *("0" * (n + 2) + " " + t(f"test_{end}") for end, n in tests)]
    templates = "".join(f"<template data-search-exclude>{each}</template>" for each in markups)
    if outline["truncated"]:
        sentences = ("truncated", "left_out_about", "state_at_halt")
        notes.append(" ".join(t(sentence, count=outline["steps"]) for sentence in sentences))
    output = "".join(render_chunk(chunk, t("figure")) for chunk in shown)
    return (
        f'<kodizi-trace class="kz-card" data-key="{escape(key)}"'
        f"{' data-editable' if editable else ''}{json_attribute('example', example)}"
        f"{json_attribute('session', membership)}>"
        '<div class="kz-trace-head" data-search-exclude>'
        f'<span class="kz-trace-title">{escape(title or t("title"))}</span></div>'
        f'<div class="kz-stepper" style="{room}"{flags}><div class="kz-panes">'
        f'<div data-part="code">{render_listing(program["code"])}</div>'
        f'<div class="kz-narration" data-longest="{escape(max(notes, key=len))}">{templates}</div>'
        f"{render_noted_steps(outline, markups, language)}"
        '<div class="kz-output">'
        f'<div class="kz-caption" data-search-exclude>{escape(t("output"))}</div>'
        f'<div data-part="output"><pre>{output}</pre></div>'
        f"</div>{render_error(error, language) if error else ''}</div></div>"
        "</kodizi-trace>"
    )


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    # A lone surrogate has no UTF-8 form, but it has a JSON escape.
    return text.encode(errors="backslashreplace").decode()


def json_attribute(name: str, value: object) -> str:
    # Single quotes spare JSON's many double ones from being escaped.
    text = escape(_json(value), quote=False).replace("'", "&#39;")
    return "" if value is None else f" data-{name}='{text}'"


def render_figures(output: list[Chunk], language: str) -> str:
    images = (chunk for chunk in output if chunk[0] == "image")
    return "".join(render_chunk(image, translator("trace", language)("figure")) for image in images)


def render_chunk(chunk: Shown, figure: str) -> str:
    stream, text = chunk[0], str(chunk[1])
    if stream != "image":
        return f'<span data-stream="{stream}">{chunk_html(chunk)}</span>'
    if text.startswith("<"):  # a figure that the author's program printed
        return f'<div class="kz-drawn">{text}</div>'
    if not text.startswith("data:image/"):
        return ""
    return f'<img src="{escape(text)}" alt="{escape(figure)}">'


def render_error(error: Error, language: str) -> str:
    hint = error["hint"]
    explanation = translator("errors", language)(hint["key"], **hint["values"]) if hint else ""
    summary = ": ".join(filter(None, [error["type"], error["message"]]))
    return (
        f'<div data-part="error"><p data-search-exclude>{escape(explanation)}</p>'
        f"<code>{escape(summary)}</code></div>"
    )


def _output_rows(output: list[Shown]) -> int:
    text = "".join(str(chunk[1]) for chunk in output if chunk[0] != "image")
    image_rows = 12 * sum(chunk[0] == "image" for chunk in output)
    return text.removesuffix("\n").count("\n") + 1 + image_rows
