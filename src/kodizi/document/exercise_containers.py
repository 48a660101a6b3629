"""Finds the `/// exercise` containers of a page, and splits one into its options and parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import NamedTuple

from kodizi.course.problems import Place, Problem, closest, did_you_mean
from kodizi.document.options import Options
from kodizi.document.page import TAB_WIDTH, Fence, scan, without_prefix
from kodizi.runtime.templates import split_at_colon

OPENING = re.compile(r"([ \t>]*+)/{3,}+[ \t]*+([\w-]+)(.*)")
CLOSING = re.compile(r"[ \t>]*+/{3,}+\s*")
OPTION = re.compile(r"\s*([\w-]+)\s*:(.*)")
PART = re.compile(r"(\s*)@(\w+)(.*)")

# Parts that begin with a fence of code. A @mistake without an argument does too.
CODE_PARTS = {"setup", "starter", "answer", "tests", "parsons", "distractor", "output", "trace"}
WORDS = CODE_PARTS | {
    *("number", "also", "mistake", "right", "wrong", "choice", "reason"),
    *("predict", "open", "point", "hint", "solution"),
}


class Container(NamedTuple):
    start: int  # line indexes, the end one past the closing line
    end: int
    prefix: str
    word: str  # "exercise", or a slip of the pen
    heading: str  # what follows the word
    is_closed: bool


@dataclass
class Part:
    word: str  # empty for the question
    argument: str
    place: Place
    lines: list[str] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    fence: Fence | None = None  # the code of a part that takes some; it is not among `lines`

    @property
    def text(self) -> str:
        """Its Markdown. Lines after the first may hang under it."""
        first, *rest = self.lines or [""]
        return (first.strip() + "\n" + dedent("\n".join(rest))).strip("\n").rstrip()

    @property
    def takes_code(self) -> bool:
        return self.word in CODE_PARTS or (self.word == "mistake" and not self.argument)


def find_containers(lines: Sequence[str]) -> Iterator[Container]:
    if not any("///" in line for line in lines):
        return
    start, depth = None, 0
    for index in _text_lines(lines):
        opening = OPENING.fullmatch(lines[index])
        if opening and closest(opening[2].lower(), ["exercise"], 0.75):
            if start is not None:
                yield _container(lines, start, None)
            start, depth = index, 1
        elif start is not None:
            depth += bool(opening) - bool(CLOSING.fullmatch(lines[index]))
            if depth == 0:
                yield _container(lines, start, index)
                start = None
    if start is not None:
        yield _container(lines, start, None)


def split_container(
    container: Container, lines: Sequence[str], places: Sequence[Place]
) -> tuple[Options, list[Part]]:
    """The first part is the question. Fences count their lines as `lines` does."""
    first = container.start + 1
    width = len(container.prefix.expandtabs(TAB_WIDTH))
    body: list[str] = []
    for index in range(first, container.end - 1):
        line = without_prefix(lines[index], width)
        if line is None:
            raise Problem(places[index], "indent this line as far as its `/// exercise` is.")
        body.append(line)
    options = Options(places[container.start])
    position = _read_options(body, places[first : container.end], options)
    parts = [Part("", "", places[container.start], [""], [places[container.start]])]
    fences = {each.start: each for each in scan(body) if isinstance(each, Fence)}
    text_lines = set(_text_lines(body))
    while position < len(body):
        line, place, part = body[position], places[first + position], parts[-1]
        fence = fences.get(position)
        if fence and not fence.is_closed:
            raise Problem(place, f"this code never ends. Close it with {fence.marker}.")
        if fence and part.takes_code and not part.fence:
            part.fence = fence._replace(start=first + fence.start, end=first + fence.end)
            position = fence.end
            continue
        start = PART.fullmatch(line) if position in text_lines else None
        if start and (not start[1] or start[2].lower() in WORDS):
            parts.append(_part(start[2], start[3], place))
        else:
            part.lines.append(line)
            part.places.append(place)
        position += 1
    return options, parts


def _text_lines(lines: Sequence[str]) -> Iterator[int]:
    """The lines outside fences and comments."""
    ends = {each.start: each.end for each in scan(lines) if isinstance(each, Fence)}
    index = 0
    while index < len(lines):
        if lines[index].lstrip().startswith("<!--"):
            index = next((i for i in range(index, len(lines)) if "-->" in lines[i]), index)
        elif index not in ends:
            yield index
        index = ends.get(index, index + 1)


def _container(lines: Sequence[str], start: int, closing: int | None) -> Container:
    opening = OPENING.fullmatch(lines[start])
    assert opening
    prefix, word, heading = opening.groups()
    end = (start if closing is None else closing) + 1
    return Container(start, end, prefix, word.lower(), heading.strip(), closing is not None)


def _read_options(body: list[str], places: Sequence[Place], options: Options) -> int:
    for position, line in enumerate(body):
        if not line[:1].isspace() or not line.strip() or PART.fullmatch(line):
            return position
        option = OPTION.fullmatch(line)
        if not option:
            raise Problem(
                places[position],
                "an option is `name: value`. Leave a blank line before the question, "
                "and do not indent it.",
            )
        if (name := option[1].lower()) in options:
            raise Problem(places[position], f"the option '{name}' is given twice. Keep one.")
        options[name] = option[2].strip().strip("\"'")
    return len(body)


def _part(word: str, rest: str, place: Place) -> Part:
    if word.lower() not in WORDS:
        remedy = did_you_mean(f"@{word.lower()}", [f"@{known}" for known in WORDS])
        raise Problem(
            place, f"an exercise has no part '@{word}'. {remedy} For a plain @, write &#64;."
        )
    argument, text = split_at_colon(rest) or (rest, "")
    return Part(word.lower(), argument.strip(), place, [text], [place])
