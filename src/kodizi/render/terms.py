"""The terms of the page that a course marks as its glossary, and how to find them in text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from kodizi.course.files import read_text
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.page import Fence, scan
from kodizi.render.extensions.anchors import slugify
from kodizi.render.turkish import fold, inflected

FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
DEFINITION = re.compile(r" {0,3}: +\S")
NO_TOOLTIP = ".no-tooltip"


class Term(NamedTuple):
    name: str
    entry: str  # the anchor of the first name that shares its definition
    place: Place
    has_tooltip: bool


def glossary_flag(text: str, name: str) -> bool | None:
    """`glossary` in a page's front matter: true for the glossary, false for no tooltips."""
    front = FRONT_MATTER.match(text)
    setting = front and re.search(r"^glossary: *([^#\n]*)", front[1], re.MULTILINE)
    if not setting:
        return None
    value = setting[1].strip().lower()
    if value not in ("true", "false", "yes", "no"):
        place = Place(name, text.count("\n", 0, setting.start()) + 2)
        raise Problem(place, f"`glossary` cannot be '{value}'. Write true or false.")
    return value in ("true", "yes")


def name_of_term(written: str) -> str:
    """What stands before the translation in brackets."""
    return normalize("NFC", re.split(r"[({]", written)[0].strip("*_ \t"))


def anchor_of(name: str) -> str:
    return slugify(name.replace("–", "-"))


class Glossary:
    def __init__(self, page: str, lines: Sequence[str]) -> None:
        self.page = page
        known: dict[str, Term] = {}
        for term in _terms(page, lines):
            first = known.setdefault(anchor_of(term.name), term)
            if first is not term:
                raise Problem(term.place, f"'{term.name}' is already at {first.place}. Keep one.")
        shown = (term for term in known.values() if term.has_tooltip)
        self._terms = sorted(shown, key=lambda term: -len(term.name))  # "taban oranı", then "oran"
        self._by_start: dict[str, list[tuple[Term, re.Pattern[str]]]] = {}

    def find(self, text: str) -> Iterator[tuple[Term, int, int]]:
        folded, end = fold(text), 0
        for word in re.finditer(r"(?<![\w'-])\w\w", folded):
            if word.start() < end:
                continue
            for term, pattern in self._starting_with(word[0]):
                # An abbreviation is matched as it is written: "EF" is not in "ef" or "efe".
                if found := pattern.match(text if term.name.isupper() else folded, word.start()):
                    end = found.end()
                    yield term, word.start(), end
                    break

    def _starting_with(self, letters: str) -> list[tuple[Term, re.Pattern[str]]]:
        if letters not in self._by_start:
            terms = (term for term in self._terms if fold(term.name).startswith(letters))
            self._by_start[letters] = [(term, _pattern(term.name)) for term in terms]
        return self._by_start[letters]


def read_glossary(course: Course) -> Glossary | None:
    glossary = None
    for path in course.pages():
        if b"glossary:" not in path.read_bytes():
            continue
        name = course.name_of(path)
        text = read_text(path, name)
        if glossary_flag(text, name):
            if glossary:
                raise Problem(
                    Place(name, 1), f"{glossary.page} is the glossary. Mark one page only."
                )
            glossary = Glossary(name, text.split("\n"))
    return glossary


def _pattern(name: str) -> re.Pattern[str]:
    forms = re.escape(name) if name.isupper() else inflected(name)
    return re.compile(rf"{forms}(?:['’][^\W\d_]+)?(?!\w)")


def _terms(page: str, lines: Sequence[str]) -> Iterator[Term]:
    fenced = {n for f in scan(lines) if isinstance(f, Fence) for n in range(f.start, f.end)}
    names: list[int] = []  # the lines of the latest paragraph
    is_definition = False
    for index, line in enumerate(lines):
        is_first = index == 0 or not lines[index - 1].strip()
        if index in fenced or line.startswith(("#", "---")):
            names, is_definition = [], False
        elif DEFINITION.match(line):
            for number in names:
                name, entry = name_of_term(lines[number]), name_of_term(lines[names[0]])
                has_tooltip = NO_TOOLTIP not in lines[number]
                if anchor_of(name):
                    yield Term(name, anchor_of(entry), Place(page, number + 1), has_tooltip)
            names, is_definition = [], True
        elif line.strip() and is_first:
            is_definition = line[0].isspace()
            names = [] if is_definition else [index]
        elif line.strip() and not is_definition:
            names.append(index)
