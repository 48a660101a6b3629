"""What is wrong with a course, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from textwrap import indent
from typing import NamedTuple


class Place(NamedTuple):
    file: str  # relative to the course folder
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Problem(Exception):
    """`message` gives the cause and the remedy; `detail` is a diff or a traceback."""

    def __init__(self, place: Place, message: str, detail: str = "") -> None:
        super().__init__(place, message, detail)
        self.place, self.message, self.detail = place, message, detail

    def __str__(self) -> str:
        detail = "\n" + indent(self.detail.rstrip("\n"), "    ") if self.detail else ""
        return f"{self.place}: {self.message}{detail}"

    def shown_at(self, place: Place) -> "Problem":
        """The same problem, naming also the block that brings its file into a page."""
        if place.file == self.place.file:
            return self
        return Problem(place, f"{self.place}: {self.message}", self.detail)


def report(problems: Iterable[Problem]) -> str:
    texts = list(dict.fromkeys(map(str, problems)))
    count = f"kodizi found {len(texts)} problem{'s' * (len(texts) != 1)}:"
    return "\n\n".join([count, *texts])


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(get_close_matches(word, list(choices), 1, cutoff)), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A remedy: the nearest choice, or else all of them."""
    known = sorted(choices)
    match = closest(word, known, 0.6)
    return f"Did you mean '{match}'?" if match else f"Choose from: {', '.join(known)}."
