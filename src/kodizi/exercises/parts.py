"""Splits an exercise into its options and its parts."""

import re
from dataclasses import dataclass, field

from kodizi.course.problems import Place, Problem, did_you_mean
from kodizi.document.lines import Line, has_list_marker, unindented, width_of, without_prefix
from kodizi.document.nodes import Container, Fence, Node, Prose, with_prose
from kodizi.document.options import Options, option_lines, read_option_lines
from kodizi.runtime.templates import split_at_colon

PART = re.compile(r"(\s*)@(\w+)(.*)")

# Parts that begin with a fence of code. A @mistake without an argument does too.
CODE_PARTS = {
    *("setup", "starter", "answer", "tests", "secret"),
    *("parsons", "distractor", "output", "trace"),
}
WORDS = CODE_PARTS | {
    *("number", "also", "mistake", "right", "wrong", "choice", "reason"),
    *("predict", "open", "point", "hint", "solution"),
}


@dataclass
class Part:
    word: str  # empty for the question
    argument: str
    place: Place
    prefix: str  # its exercise's
    nodes: list[Node] = field(default_factory=list)  # its Markdown, from the colon on
    fence: Fence | None = None  # the code of a part that takes some; it is not among `nodes`

    @property
    def text(self) -> str:
        return unindented("\n".join(node.written for node in self.nodes), self.prefix)

    @property
    def takes_code(self) -> bool:
        return self.word in CODE_PARTS or (self.word == "mistake" and not self.argument)


def split_exercise(container: Container) -> tuple[Options, list[Part]]:
    """The first part is the question."""
    prefix, width = container.prefix, width_of(container.prefix)
    if has_list_marker(prefix):
        raise Problem(
            container.place, "move `/// exercise` to a line of its own, below the marker."
        )
    for line in container.lines[1:-1]:
        if without_prefix(line.text, width) is None:
            raise Problem(line.place, "indent this line as far as its `/// exercise` is.")
    lines, nodes = option_lines(container)
    parts: list[tuple[Part, list[Node | Line]]] = [
        (Part("", "", container.place, prefix), [Line(prefix, container.place)])
    ]
    for node in nodes:
        part, content = parts[-1]
        if isinstance(node, Fence) and not node.is_closed:
            raise Problem(node.place, f"this code never ends. Close it with {node.marker}.")
        if isinstance(node, Fence) and part.takes_code and not part.fence:
            part.fence = node
        elif not isinstance(node, Prose):
            content.append(node)
        for line in node.lines if isinstance(node, Prose) else ():
            start = PART.fullmatch(without_prefix(line.text, width) or "")
            if start and (not start[1] or start[2].lower() in WORDS):
                argument, text = split_at_colon(start[3]) or (start[3], "")
                part = Part(_word(start[2], line.place), argument.strip(), line.place, prefix)
                parts.append((part, [Line(prefix + text, line.place)]))
            else:
                parts[-1][1].append(line)
    for part, content in parts:
        part.nodes += with_prose(content)
    return read_option_lines(lines, container.place), [part for part, _ in parts]


def _word(word: str, place: Place) -> str:
    if word.lower() not in WORDS:
        remedy = did_you_mean(f"@{word.lower()}", [f"@{known}" for known in WORDS])
        raise Problem(
            place, f"an exercise has no part '@{word}'. {remedy} For a plain @, write &#64;."
        )
    return word.lower()
