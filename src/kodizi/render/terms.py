"""The terms of the page that a course marks as its glossary, and how to find them in text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from kodizi.course.problems import Place, Problem
from kodizi.document.document import Document
from kodizi.document.lines import Line
from kodizi.document.nodes import Node, Prose, walk
from kodizi.render.anchors import slugify
from kodizi.render.turkish import fold, inflected

DEFINITION = re.compile(r" {0,3}: +\S")
NO_TOOLTIP = ".no-tooltip"


class Term(NamedTuple):
    name: str
    entry: str  # the anchor of the first name that shares its definition
    place: Place
    has_tooltip: bool


def name_of_term(written: str) -> str:
    """What stands before the translation in brackets."""
    return normalize("NFC", re.split(r"[({]", written)[0].strip("*_ \t"))


def anchor_of(name: str) -> str:
    return slugify(name.replace("–", "-"))


class Glossary:
    def __init__(self, page: str, nodes: Sequence[Node]) -> None:
        self.page = page
        known: dict[str, Term] = {}
        for term in (term for n in walk(nodes) if isinstance(n, Prose) for term in _terms(n.lines)):
            first = known.setdefault(anchor_of(term.name), term)
            if first is not term:
                raise Problem(term.place, f"'{term.name}' is already at {first.place}. Keep one.")
        shown = (term for term in known.values() if term.has_tooltip)
        self._terms = sorted(shown, key=lambda term: -len(term.name))  # "taban oranı", then "oran"
        self._folded = [fold(term.name) for term in self._terms]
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
            pairs = zip(self._terms, self._folded, strict=True)
            terms = (term for term, name in pairs if name.startswith(letters))
            self._by_start[letters] = [(term, _pattern(term.name)) for term in terms]
        return self._by_start[letters]


def read_glossary(documents: Iterable[Document]) -> Glossary | None:
    """`glossary` in a page's front matter is true for the glossary, and false for no tooltips."""
    marked = [document for document in documents if document.meta.get("glossary") is True]
    if marked[1:]:
        message = f"{marked[0].name} is the glossary. Mark one page only."
        raise Problem(Place(marked[1].name, 1), message)
    return Glossary(marked[0].name, marked[0].nodes) if marked else None


def _pattern(name: str) -> re.Pattern[str]:
    forms = re.escape(name) if name.isupper() else inflected(name)
    return re.compile(rf"{forms}(?:['’][^\W\d_]+)?(?!\w)")


def _terms(lines: Sequence[Line]) -> Iterator[Term]:
    names: list[Line] = []  # the latest paragraph
    is_definition = False
    for index, line in enumerate(lines):
        text, is_first = line.text, index == 0 or not lines[index - 1].text.strip()
        if text.startswith(("#", "---")):
            names, is_definition = [], False
        elif DEFINITION.match(text):
            for written, place in names:
                name, entry = name_of_term(written), name_of_term(names[0].text)
                if anchor_of(name):
                    yield Term(name, anchor_of(entry), place, NO_TOOLTIP not in written)
            names, is_definition = [], True
        elif text.strip() and is_first:
            is_definition = text[0].isspace()
            names = [] if is_definition else [line]
        elif text.strip() and not is_definition:
            names.append(line)
