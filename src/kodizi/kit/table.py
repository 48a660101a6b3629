"""Tables whose cells can be marked, or left to be filled in a later step."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from kodizi.kit.html import Html, fragment, tag
from kodizi.messages import translator
from kodizi.runtime.formatting import current_locale, format_value

Mark = Literal["focus", "good", "bad", "muted"]
MARKS = (None, "focus", "good", "bad", "muted")


class Cell(NamedTuple):
    value: object
    spec: str | None = None  # in place of the table's
    mark: Mark | None = None
    note: object = None  # small print under the value
    filled: bool = True  # if not, the value only keeps its room


def table(
    rows: Iterable[Iterable[object]],
    *,
    columns: Sequence[object] = (),
    caption: object = None,
    row_headers: bool = True,
    spec: str = "",
) -> Html:
    """A row holds values or Cells, its header first. None is shown as undefined."""
    body = [[each if isinstance(each, Cell) else Cell(each) for each in row] for row in rows]
    width = len(columns) or (len(body[0]) if body else 0)
    for number, row in enumerate(body, 1):
        if len(row) != width:
            raise ValueError(
                f"row {number} has {len(row)} cells, but the table has {width} columns. "
                "A row's header counts as a cell."
            )
    head = [tag.td() if name in ("", None) else tag.th(name, scope="col") for name in columns]
    lines = [
        tag.tr(_cell(cell, spec, row_headers and index == 0) for index, cell in enumerate(row))
        for row in body
    ]
    return tag.div(
        tag.table(
            tag.caption(caption) if caption else None,
            tag.thead(tag.tr(head)) if head else None,
            tag.tbody(lines),
            class_="kz-grid",
        ),
        class_="kz-table",
        tabindex=0,  # so that the keyboard can scroll a wide one
    )


def side_by_side(*parts: object) -> Html:
    """Tables or figures in a row, or one under another where there is no room."""
    return tag.div(parts, class_="kz-side-by-side")


def _cell(cell: Cell, spec: str, is_header: bool) -> Html:
    if cell.mark not in MARKS:
        raise ValueError(f"unknown mark {cell.mark!r}. Choose from: {', '.join(MARKS[1:])}.")
    t = translator("figure", current_locale().language)
    content = cell.value
    if content is None:
        content = tag.i(t("undefined"))
    elif isinstance(content, bool):
        content = t("yes" if content else "no")
    elif hasattr(content, "as_integer_ratio"):
        own_spec = ("" if is_header else spec) if cell.spec is None else cell.spec
        content = format_value(content, own_spec)
    if cell.note is not None:
        content = fragment(content, " ", tag.small(cell.note))
    mark = cell.mark if cell.filled else None
    if not cell.filled:
        content = fragment(tag.span(content, class_="kz-unfilled"), _spoken(t("unfilled")))
    elif mark and mark != "muted":
        content = fragment(content, _spoken(t(mark)))
    if is_header:
        return tag.th(content, scope="row", data_mark=mark)
    return tag.td(content, data_mark=mark)


def _spoken(text: str) -> Html:
    return tag.span(f" ({text})", class_="kz-unseen")
