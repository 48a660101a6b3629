"""Finds the fences and inline values of a Markdown page, with their text exactly as written."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from kodizi.course.problems import Place, closest

FENCE_START = re.compile(r"([ \t>]*+)(`{3,}+|~{3,}+)([^`]*)")
CODE_SPAN = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)")
VALUE = re.compile(r"#!(\S+)\s*(.*)")
TAB_WIDTH = 4


class Fence(NamedTuple):
    start: int  # line indexes, the end one past the closing line
    end: int
    prefix: str  # the indentation and quote marks of the list, admonition or tab that holds it
    marker: str
    header: str
    body: list[str]
    is_closed: bool


class Inline(NamedTuple):
    """A code span that is, or nearly is, `#!value field`."""

    start: int  # its line's index
    columns: tuple[int, int]
    word: str
    field: str


def scan(lines: Sequence[str]) -> Iterator[Fence | Inline]:
    index = 0
    while index < len(lines):
        line = lines[index]
        if start := FENCE_START.fullmatch(line):
            fence = _read_fence(lines, index, *start.groups())
            yield fence
            index = fence.end
            continue
        if line.lstrip().startswith("<!--"):
            index = next((i for i in range(index, len(lines)) if "-->" in lines[i]), index)
        if "`#!" in lines[index]:
            yield from _inlines(lines[index], index)
        index += 1


def places_of(lines: Sequence[str], written: Sequence[str], name: str) -> list[Place]:
    """Where each line stands in the file, after front matter has gone and snippets have come.

    A line that a snippet brought in has the place of the line that includes it.
    """
    skipped = len(written) - len(lines)
    if skipped >= 0 and written[skipped:] == lines:
        return [Place(name, skipped + index + 1) for index in range(len(lines))]
    numbers: list[int] = []
    for tag, start, end, first, last in SequenceMatcher(None, written, lines).get_opcodes():
        includes = [index for index in range(start, end) if "8<-" in written[index]]
        for offset in range(last - first):
            edited = includes[0] if includes else min(start + offset, max(start, end - 1))
            numbers.append(start + offset if tag == "equal" else edited)
    return [Place(name, number + 1) for number in numbers]


def _read_fence(lines: Sequence[str], start: int, prefix: str, marker: str, header: str) -> Fence:
    width = len(prefix.expandtabs(TAB_WIDTH))
    body: list[str] = []
    for index in range(start + 1, len(lines)):
        line = without_prefix(lines[index], width)
        if line is None:
            break
        if line.rstrip() == marker:
            return Fence(start, index + 1, prefix, marker, header, body, is_closed=True)
        body.append(line)
    return Fence(start, start + 1, prefix, marker, header, [], is_closed=False)


def without_prefix(line: str, width: int) -> str | None:
    column = 0
    for position, character in enumerate(line):
        if column >= width:
            return line[position:]
        if character not in " \t>":
            return None
        column += TAB_WIDTH - column % TAB_WIDTH if character == "\t" else 1
    return ""


def _inlines(line: str, index: int) -> Iterator[Inline]:
    end = 0
    for span in CODE_SPAN.finditer(line):
        end = span.end()
        value = VALUE.fullmatch(span[2]) if span[1] == "`" else None
        if value and closest(value[1].lower(), ["value"], 0.75):
            yield Inline(index, span.span(), value[1].lower(), value[2].strip())
    if (unclosed := line.find("`#!value", end)) >= 0:
        yield Inline(index, (unclosed, len(line)), "value", "")
