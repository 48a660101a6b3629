"""Finds the inline values, formulas and links in prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from kodizi.course.problems import Place, closest
from kodizi.document.lines import Line, width_of, without_prefix

# A line break inside a paragraph, and one that also starts no item, row, heading or box.
BREAK = r"\n(?![ \t>]*+(?:\n|\Z))"
SOFT_BREAK = BREAK + r"(?![ \t>]*+(?:[-*+:] |\d+\. |[#|]|[!?=]{3}))"
ITEM = re.compile(r"[ \t>]*+(?:[-*+:] |\d+\. |\||(?P<heading>#))")
VALUE = r"(?<![`\\])`#!(?P<word>[^\s`]+)(?P<field>[^`\n]*)`(?!`)"
IN_FORMULA = r"[^$\\`<\n]|\\.|<(?!/\w)|`#![^`\n]*`"
ENVIRONMENT = (
    r"(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}"
    rf"(?:(?!\\begin\{{(?P=name)\}})(?:[^\n]|{BREAK}))*?\\end\{{(?P=name)\}})"
)


def _spans(is_notebook: bool) -> re.Pattern[str]:
    """In a notebook, as under MathJax, an environment needs no dollars, and they may hold space."""
    environment = f"|{ENVIRONMENT}" * is_notebook
    no_space_after, no_space_before = ("", "") if is_notebook else (r"(?!\s)", r"(?<!\s)")
    return re.compile(
        r"(?=[`\\$\]<=\[h(])(?:"  # most characters start nothing
        rf"(?<!`)(?P<ticks>`++)(?:[^\n]|{SOFT_BREAK})+?(?<!`)(?P=ticks)(?!`)"
        rf"|(?P<open_value>`#!value.*){environment}"
        r"|\\[^\n]|<!--.*?-->"
        r"|\]\(\s*+(?P<inline_link>(?:<[^<>\n]*+>|`#![^`\n]*`|[^\n()]|\([^\n()]*+\))++)(?=\s*\))"
        r"""|(?:(?<=src)|(?<=href))=(?P<unquoted>[^\s"'<>`]++)"""
        r"|(?<![^\s>])\[(?!\^)[^\[\]\n]++\]:[ \t]*+(?P<reference>\S++)(?=[ \t]*+(?:[\"'(\n]|\Z))"
        r"""|(?<=[a-z])=(?P<quote>["'])(?P<attribute>[^"'\n]*+)(?P=quote)(?=[\s/>}])"""
        r"|https?://[^\s`<>\[\]]++"
        rf"|\$\$(?P<display>(?:{IN_FORMULA}|\\?{BREAK})++)\$\$"
        # Prices and shell variables stay text: "$5 or $6", "5$ ya da 6$", "$HOME/$USER".
        rf"|(?P<lead>\(?)(?<!\d)\${no_space_after}(?P<inline>(?:{IN_FORMULA}|{BREAK})++)"
        rf"{no_space_before}\$(?![\dA-Z{{])"
        # A bracket, a suffix or a comma must not stand on another line than its formula.
        r"(?P<tail>(?:['’][^\W_]+)?\)?[.,;:?]?)"
        r"|(?P<open_formula>\$\$)(?=\s*[\\\w]))"
    )


PAGE_SPAN, NOTEBOOK_SPAN = _spans(is_notebook=False), _spans(is_notebook=True)


@dataclass(frozen=True, eq=False)
class Value:
    """A code span that is, or nearly is, `#!value field`."""

    written: str
    place: Place
    word: str
    field: str


@dataclass(frozen=True, eq=False)
class Formula:
    written: str
    places: tuple[Place, ...]  # of each of its lines
    parts: tuple[str | Value, ...]  # between the dollars; none if they are not closed
    is_display: bool
    lead: str
    tail: str
    prefix: str  # of its first line; its later lines have lost theirs


@dataclass(frozen=True, eq=False)
class Link:
    """The address of a link or an image, or the value of an attribute."""

    place: Place
    parts: tuple[str | Value, ...]
    target: str


Span = str | Value | Formula | Link


def read_spans(lines: Sequence[Line], pattern: re.Pattern[str] = PAGE_SPAN) -> Iterator[Span]:
    text = "\n".join(line.text for line in lines)
    position = index = counted = searched = 0
    while found := pattern.search(text, searched):
        index += text.count("\n", counted, found.start())
        counted, searched = found.span()
        spanned = lines[index : index + found[0].count("\n") + 1]
        if found["inline"] and _leaves_its_item(spanned):
            searched = found.start() + 1
        elif span := _span(found, spanned):
            yield text[position : found.start()]
            yield span
            position = found.end()
    yield text[position:]


def _leaves_its_item(lines: Sequence[Line]) -> bool:
    """In a paragraph, a formula's next line may begin with a plus or a bar. In a list, not so."""
    first, *rest = (ITEM.match(line.text) for line in lines)
    return any(item and (first or item["heading"]) for item in rest)


def _span(found: re.Match[str], lines: Sequence[Line]) -> Span | None:
    place = lines[0].place
    if found["ticks"]:
        value = re.fullmatch(VALUE, found[0])
        if not value and found[0].startswith("`#!value") and "\n" in found[0]:
            return Value(found[0], place, "value", "")
        return _value(value, place) if value else None
    if found["open_value"]:
        return Value(found[0], place, "value", "")
    if target := next(
        filter(None, found.group("inline_link", "reference", "attribute", "unquoted")), ""
    ):
        target = re.sub(r"""\s+(".*"|'.*')\s*$""", "", target).strip()  # its title
        return Link(place, tuple(_parts(found[0], lines)), unescape(target.strip("<>")))
    display = found["display"] or found.groupdict().get("environment")
    if not (display or found["inline"] or found["open_formula"]):
        return None
    prefix = re.split(r"[^\s>]", lines[0].text, maxsplit=1)[0]
    width = width_of(prefix)

    def unindented(text: str) -> str:
        first, *rest = text.split("\n")
        return "\n".join([first, *(without_prefix(line, width) or line for line in rest)])

    parts = _parts(unindented(display or found["inline"] or ""), lines)
    places = tuple(line.place for line in lines)
    lead, tail = found["lead"] or "", found["tail"] or ""
    return Formula(
        unindented(found[0]), places, tuple(filter(None, parts)), bool(display), lead, tail, prefix
    )


def _parts(text: str, lines: Sequence[Line]) -> Iterator[str | Value]:
    position = 0
    for found in re.finditer(VALUE, text):
        if value := _value(found, lines[text.count("\n", 0, found.start())].place):
            yield from (text[position : found.start()], value)
            position = found.end()
    yield text[position:]


def _value(found: re.Match[str], place: Place) -> Value | None:
    word = found["word"].lower()
    is_meant = closest(word, ["value"], 0.75)
    return Value(found[0], place, word, found["field"].strip()) if is_meant else None
