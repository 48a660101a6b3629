"""The one scanner: splits lines into prose, comments, fences and containers."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kodizi.document.lines import LIST_MARKER, TAB_WIDTH, Line, width_of, without_prefix
from kodizi.document.nodes import Comment, Container, Fence, Node, with_prose

# Any white space, so that a line indented by a word processor is seen, and can be reported.
PREFIX = rf"((?:[\s>\u200b\ufeff]|{LIST_MARKER})*+)"
FENCE = re.compile(PREFIX + r"""(`{3,}+|~{3,}+)((?:=\s*"[^"]*+"|=\s*'[^']*+'|[^`])*+)""")
OPENING = re.compile(PREFIX + r"(/{3,}+)\s*+([\w-]+)(.*)")
CLOSING = re.compile(r"([\s>]*+)(/{3,}+)\s*")
COMMENT = re.compile(r"([ \t>]*+)<!--(?!.*-->).*")
MOST_NESTING = 50  # a container around more is left unclosed, and so reported


def scan(lines: Sequence[Line]) -> tuple[Node, ...]:
    found: list[Node | Line] = []
    unclosed: list[tuple[int, Container]] = []
    for item in _leaves(lines):
        if not (isinstance(item, Line) and "///" in item.text):
            found.append(item)
        elif opening := OPENING.fullmatch(item.text):
            prefix, marker, word, rest = opening.groups()
            container = Container((item,), prefix, marker, word.lower(), rest.strip())
            unclosed.append((len(found), container))
            found.append(container)
        elif not _close(item, found, unclosed):
            found.append(item)
    return with_prose(found)


def _close(line: Line, found: list[Node | Line], unclosed: list[tuple[int, Container]]) -> bool:
    """If the line closes a container, moves all that has been found since into it."""
    if not (closing := CLOSING.fullmatch(line.text)):
        return False
    for depth in reversed(range(len(unclosed))[-MOST_NESTING:]):
        start, opened = unclosed[depth]
        shift = abs(width_of(opened.prefix) - width_of(closing[1]))
        if opened.marker == closing[2] and shift < TAB_WIDTH:
            children = with_prose(found[start + 1 :])
            height = max((c.height + 1 for c in children if isinstance(c, Container)), default=0)
            if height >= MOST_NESTING:
                return False
            lines = (*opened.lines, *(each for child in children for each in child.lines), line)
            closed = replace(opened, lines=lines, children=children, is_closed=True, height=height)
            found[start:], unclosed[depth:] = [closed], []
            return True
    return False


def _leaves(lines: Sequence[Line]) -> Iterator[Fence | Comment | Line]:
    """Fences come first, as in Markdown: the `-->` of a diagram ends no comment."""
    items = list(_fences(lines))
    ends = [n for n, item in enumerate(items) if isinstance(item, Line) and "-->" in item.text]
    index = 0
    while index < len(items):
        item: Fence | Comment | Line = items[index]
        index += 1
        start = COMMENT.fullmatch(item.text) if isinstance(item, Line) else None
        if start and (later := bisect(ends, index - 1)) < len(ends):
            inside = items[index - 1 : ends[later] + 1]
            inner = [each for part in inside for each in getattr(part, "lines", [part])]
            # One that is indented, perhaps as code, ends with its indentation.
            width = width_of(start[1]) // TAB_WIDTH * TAB_WIDTH
            if all(without_prefix(line.text, width) is not None for line in inner):
                has_text_after = not inner[-1].text.rstrip().endswith("-->")
                item = Comment(tuple(inner[: len(inner) - has_text_after]))
                index = ends[later] + 1 - has_text_after
        yield item


def _fences(lines: Sequence[Line]) -> Iterator[Fence | Line]:
    searched: dict[tuple[str, int], int] = {}  # how far each kind of fence is known to have no end
    index = 0
    while index < len(lines):
        line = lines[index]
        if not (
            ("```" in line.text or "~~~" in line.text) and (start := FENCE.fullmatch(line.text))
        ):
            yield line
            index += 1
            continue
        prefix, marker, header = start.groups()
        width = width_of(prefix)
        end = max(index + 1, searched.get((marker, width), 0))
        text: str | None = None
        while end < len(lines) and (text := without_prefix(lines[end].text, width)) is not None:
            if text.rstrip() == marker:
                break
            end += 1
        if end < len(lines) and text is not None:
            body = (Line(without_prefix(t, width) or "", at) for t, at in lines[index + 1 : end])
            yield Fence(tuple(lines[index : end + 1]), prefix, marker, header, (*body,), True)
            index = end + 1
        else:
            searched[marker, width] = end
            yield Fence((line,), prefix, marker, header, (), is_closed=False)
            index += 1
