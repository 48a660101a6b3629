"""What the instructor has to know about a file or a student."""

from typing import NamedTuple

from kodizi.messages import translator


class Note(NamedTuple):
    subject: str  # a file or a student
    key: str  # in messages/marking.json
    detail: str = ""

    def text(self, language: str) -> str:
        return translator("marking", language)(self.key, detail=self.detail)


def one_line(text: str) -> str:
    """A stranger's text, without what could steer a terminal or break a row."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
