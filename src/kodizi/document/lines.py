"""Lines that know where they stand, and what Markdown writes before a nested one."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from textwrap import dedent
from typing import NamedTuple

from kodizi.course.problems import Place

TAB_WIDTH = 4
LIST_MARKER = r"(?:[-*+:]|\d{1,9}[.)])[ \t]++"


class Line(NamedTuple):
    text: str
    place: Place


def numbered(text: str, name: str, first: int = 1) -> list[Line]:
    return [Line(line, Place(name, number)) for number, line in enumerate(text.split("\n"), first)]


def aligned(texts: Sequence[str], written: Sequence[Line]) -> list[Line]:
    """For text that a library has rewritten or cut: a new line has the place of the old one."""
    old, lines = [line.text for line in written], list[Line]()
    if (found := "\n".join(["", *old, ""]).find("\n".join(["", *texts, ""]))) >= 0:
        start = "\n".join(["", *old]).count("\n", 0, found)
        return list(written[start : start + len(texts)])
    changes = SequenceMatcher(None, old, texts).get_opcodes()
    for _, start, end, first, last in changes:
        final = min(max(start, end - 1), len(written) - 1)
        places = (written[min(start + offset, final)].place for offset in range(last - first))
        lines += map(Line, texts[first:last], places)
    return lines


def width_of(prefix: str) -> int:
    return len(prefix.expandtabs(TAB_WIDTH))


def has_list_marker(prefix: str) -> bool:
    return bool(re.search(r"[^\s>]", prefix))


def without_prefix(text: str, width: int) -> str | None:
    """None if the line is indented less."""
    column = 0
    for position, character in enumerate(text):
        if column >= width:
            return text[position:]
        if not (character.isspace() or character == ">"):
            return None
        column += TAB_WIDTH - column % TAB_WIDTH if character == "\t" else 1
    return ""


def unindented(text: str, prefix: str) -> str:
    """The text of a passage in a container, whose later lines may hang under its first."""
    width = width_of(prefix)
    first, *rest = (without_prefix(line, width) or "" for line in text.split("\n"))
    return (first.strip() + "\n" + dedent("\n".join(rest))).strip("\n").rstrip()
