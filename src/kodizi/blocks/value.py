"""An inline value: `#!value expression:spec` in a sentence, a table or a formula."""

from markupsafe import Markup

from kodizi.blocks.block import Block
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.inline import Value
from kodizi.run.verdict import check_finished
from kodizi.runtime.protocol import Result


class ValueBlock(Block):
    def __init__(self, course: Course, inline: Value, session: str) -> None:
        place = inline.place
        if inline.word != "value":
            raise Problem(place, f"unknown inline code '#!{inline.word}'. Did you mean '#!value'?")
        if not inline.field:
            raise Problem(place, "an inline value is `#!value expression`, all on one line.")
        self.course, self.field, self.place, self.session = course, inline.field, place, session
        self.cell = {"kind": "value", "field": inline.field}

    def check(self, result: Result) -> None:
        check_finished(result, self.place, self.course)
        if error := result["error"]:
            raise Problem(
                self.place,
                f"`{self.field}` raised {error['type']}: {error['message']}. An inline value "
                "sees the names of the nearest block above it that has a `session`.",
            )
        if "value" not in result:
            raise Problem(self.place, f"`{self.field}` called sys.exit. Give it a value instead.")


def changeable_value(name: str, text: str) -> Markup:
    """The browser puts another value in by its name."""
    return Markup('<span data-value="{}">{}</span>').format(name, text)
