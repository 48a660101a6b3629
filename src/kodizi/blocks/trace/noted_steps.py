"""A trace's notes as a table, which takes the stepper's place on paper."""

from collections.abc import Sequence

from kodizi.blocks.trace.note_markup import note_html
from kodizi.kit.html import raw, tag
from kodizi.messages import translator
from kodizi.runtime.protocol import Trace

# A long loop keeps its start and its end, and about a page of paper.
FIRST_ROWS, LAST_ROWS = 30, 10


def render_noted_steps(trace: Trace, markups: Sequence[str], language: str) -> str:
    t = translator("print", language)
    noted = [(number, step) for number, step in enumerate(trace["steps"], 1) if step.get("note")]
    if not noted:
        return ""
    left_out = len(noted) - FIRST_ROWS - LAST_ROWS
    if left_out > 1:
        del noted[FIRST_ROWS:-LAST_ROWS]
    rows = [
        tag.tr(
            tag.td(str(number)),
            tag.td(str(step["line"] or "")),
            tag.td(raw(note_html(step, markups))),
        )
        for number, step in noted
    ]
    if left_out > 1:
        rows.insert(FIRST_ROWS, tag.tr(tag.td(), tag.td(), tag.td(t("left_out", count=left_out))))
    head = tag.thead(tag.tr([tag.th(t(column)) for column in ("step", "line", "note")]))
    return tag.table(head, tag.tbody(rows), class_="kz-noted-steps", data_search_exclude=True)
