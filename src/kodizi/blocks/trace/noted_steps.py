"""A trace's notes as a table, which takes the stepper's place on paper."""

from collections.abc import Sequence

from kodizi.blocks.trace.note_markup import note_html
from kodizi.kit.html import raw, tag
from kodizi.messages import translator
from kodizi.run.traces import FIRST_NOTES, Outline


def render_noted_steps(outline: Outline, markups: Sequence[str], language: str) -> str:
    t = translator("print", language)
    if not (noted := outline["noted"]):
        return ""
    rows = [
        tag.tr(
            tag.td(str(number)),
            tag.td(str(step["line"] or "")),
            tag.td(raw(note_html(step, markups))),
        )
        for number, step in noted
    ]
    if left_out := outline["notes_left_out"]:
        rows.insert(FIRST_NOTES, tag.tr(tag.td(), tag.td(), tag.td(t("left_out", count=left_out))))
    head = tag.thead(tag.tr([tag.th(t(column)) for column in ("step", "line", "note")]))
    return tag.table(head, tag.tbody(rows), class_="kz-noted-steps", data_search_exclude=True)
