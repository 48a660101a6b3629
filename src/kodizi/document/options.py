"""Reads options: those on the first line of a fence, and those under a container's."""

import re
from collections.abc import Collection

from kodizi.course.problems import Place, Problem, did_you_mean
from kodizi.document.lines import Line, width_of, without_prefix
from kodizi.document.nodes import Container, Node, Prose

OPTION = re.compile(
    r"""([#.]?[^\W\d][\w-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w./|-]+)))?(?:\s+|$)"""
)
LANGUAGE = re.compile(r"\{?\s*\.?([\w#.+-]*)\s*\{?\s*(.*?)\s*")
OPTION_LINE = re.compile(r"\s+([\w-]+)\s*:(.*)")
ON, OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0", "")


class Options(dict[str, str]):
    """Options that know their place for error messages."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.places: dict[str, Place] = {}  # of those that have a line of their own

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.get(name, "on" if default else "off").lower()
        if value not in (*ON, *OFF, name):
            raise Problem(self.place, f'{name}="{value}" is neither on nor off. Write {name}="on".')
        return value not in OFF

    def number(self, name: str) -> int:
        if not re.fullmatch(r"-?\d{1,9}", value := self.get(name, "0")):
            raise Problem(self.place, f'{name}="{value}" is not a whole number. Write one.')
        return int(value)

    def allow_only(self, known: Collection[str]) -> None:
        for name in self:
            if name not in known:
                remedy = did_you_mean(name, known)
                raise Problem(self.place, f"this block has no option '{name}'. {remedy}")


def split_header(header: str) -> tuple[str, str]:
    """The language and the rest, from `python a="b"`, `python {a="b"}` or `{.python a="b"}`."""
    match = LANGUAGE.fullmatch(header.strip().removesuffix("}"))
    return (match[1].lower(), match[2]) if match else ("", "")


def read_options(text: str, place: Place) -> Options:
    options = Options(place)
    position = 0
    while position < len(text):
        match = OPTION.match(text, position)
        if match is None:
            raise Problem(
                place,
                f"cannot read the options from '{text[position:]}' on. "
                'Write each as name="value", with straight quotes and a space between.',
            )
        name = match[1].lower()
        if name in options:
            raise Problem(place, f"the option '{name}' is given twice. Keep one.")
        if name[0] == "#":
            options["id"] = match[1][1:]
        elif name[0] != ".":
            options[name] = next((value for value in match.groups()[1:] if value is not None), name)
        position = match.end()
    return options


def option_lines(container: Container) -> tuple[list[Line], list[Node]]:
    """The indented lines right under its first, without the prefix, and all that follows."""
    nodes, width = list(container.children), width_of(container.prefix)
    lines: list[Line] = []
    if nodes and isinstance(first := nodes[0], Prose):
        for line in first.lines:
            text = without_prefix(line.text, width) or ""
            if not re.match(r"\s+[^\s@]", text):
                break
            lines.append(Line(text, line.place))
        rest = first.lines[len(lines) :]
        nodes[:1] = [Prose(rest)] if rest else []
    return lines, nodes


def read_option_lines(lines: list[Line], place: Place) -> Options:
    options = Options(place)
    for line in lines:
        option = OPTION_LINE.fullmatch(line.text)
        if not option:
            raise Problem(
                line.place,
                "an option is `name: value`. Leave a blank line before the text, "
                "and do not indent it.",
            )
        if (name := option[1].lower()) in options:
            raise Problem(line.place, f"the option '{name}' is given twice. Keep one.")
        options[name], options.places[name] = option[2].strip().strip("\"'"), line.place
    return options
