"""Reads the first line of a fence: its language and options."""

import re
from collections.abc import Collection

from kodizi.course.problems import Place, Problem, did_you_mean

OPTION = re.compile(
    r"""([#.]?[^\W\d][\w-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w./|-]+)))?(?:\s+|$)"""
)
LANGUAGE = re.compile(r"\{?\s*\.?([\w#.+-]*)\s*\{?\s*(.*?)\s*")
ON, OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0", "")


class Options(dict[str, str]):
    """A fence's options, which know their place for error messages."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place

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
