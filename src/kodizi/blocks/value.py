"""An inline value: `#!value expression:spec` in a sentence, a table or a formula."""

import re

from markdown import Markdown

from kodizi.blocks.block import Block
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.page import Inline
from kodizi.render.page import Page
from kodizi.run.verdict import check_finished
from kodizi.runtime.protocol import Result

MARKDOWN_SIGNS = re.compile(r"""[\\`*_{}\[\]<>&|$#!~^="]""")


class ValueBlock(Block):
    def __init__(self, course: Course, inline: Inline, place: Place, session: str) -> None:
        if inline.word != "value":
            raise Problem(place, f"unknown inline code '#!{inline.word}'. Did you mean '#!value'?")
        if not inline.field:
            raise Problem(place, "an inline value is `#!value expression`, all on one line.")
        self.course, self.field, self.place, self.session = course, inline.field, place, session
        self.cell = {"kind": "value", "field": inline.field}

    def check(self, result: Result) -> None:
        check_finished(result, self.place, self.course.limits)
        if error := result["error"]:
            raise Problem(
                self.place,
                f"`{self.field}` raised {error['type']}: {error['message']}. An inline value "
                "sees the names of the nearest block above it that has a `session`.",
            )
        if "value" not in result:
            raise Problem(self.place, f"`{self.field}` called sys.exit. Give it a value instead.")

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        return as_plain_text(result["value"].replace("\n", " "))


def as_plain_text(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", text)
