"""The one scanner: splits lines into prose, comments, fences and containers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kodizi.document.lines import LIST_MARKER, TAB_WIDTH, Line, width_of, without_prefix
from kodizi.document.nodes import Comment, Container, Fence, Node, with_prose

# Any white space, so that a line indented by a word processor is seen, and can be reported.
PREFIX = rf"((?:[\s>\u200b\ufeff]|{LIST_MARKER})*+)"
FENCE = re.compile(PREFIX + r"""(`{3,}+|~{3,}+)((?:=\s*"[^"]*+"|=\s*'[^']*+'|[^`])*+)""")
OPENING = re.compile(PREFIX + r"(/{3,}+)\s*+([\w-]+)(.*)")
CLOSING = re.compile(r"([\s>]*+)(/{3,}+)\s*")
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
    last_comment_end = max((n for n, line in enumerate(lines) if "-->" in line.text), default=0)
    index = 0
    while index < len(lines):
        text = lines[index].text
        leaf: Fence | Comment | Line = lines[index]
        if ("```" in text or "~~~" in text) and (start := FENCE.fullmatch(text)):
            leaf = _fence(lines, index, *start.groups())
        elif text.lstrip(" \t>").startswith("<!--") and "-->" not in text:
            ends = (n for n in range(index, last_comment_end + 1) if "-->" in lines[n].text)
            if end := next(ends, 0):
                is_all_comment = lines[end].text.rstrip().endswith("-->")
                leaf = Comment(tuple(lines[index : end + is_all_comment]))
        yield leaf
        index += 1 if isinstance(leaf, Line) else len(leaf.lines)


def _fence(lines: Sequence[Line], start: int, prefix: str, marker: str, header: str) -> Fence:
    width = width_of(prefix)
    body: list[Line] = []
    for index in range(start + 1, len(lines)):
        text = without_prefix(lines[index].text, width)
        if text is None:
            break
        if text.rstrip() == marker:
            return Fence(tuple(lines[start : index + 1]), prefix, marker, header, (*body,), True)
        body.append(Line(text, lines[index].place))
    return Fence((lines[start],), prefix, marker, header, (), is_closed=False)
