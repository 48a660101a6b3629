"""Replaces each exercise with its element. Its prose stays in the page, as the page's Markdown."""

import re
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby
from textwrap import indent

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markupsafe import Markup

from kodizi.course.problems import Problem
from kodizi.document.exercise import Exercise, read_exercise
from kodizi.document.exercise_containers import find_containers
from kodizi.render.exercise import Slot
from kodizi.render.page import Page

NAME = "kodizi_exercise"
MARK = "\ufdee"  # Markdown's own placeholders would not survive its whitespace pass
# A value that can be dealt again passes through Markdown and LaTeX as a number like this one.
STAND_IN = "9081726354{:05}"
STAND_INS = re.compile(r"9081726354(\d{5})")
UNTOUCHABLE = re.compile(r"(<annotation\b.*?</annotation>|<[^<>]*>)", re.DOTALL)
# MkDocs checks links against the ids that it finds in a page's Markdown. This one goes in the end.
ANCHOR = '<span data-exercise-anchor id="{}"></span>'
ANCHORS = re.compile(f"<p>{ANCHOR.format('[^<>]+')}</p>")

Pieces = Callable[[Exercise], Iterable[str | Slot]]


class Exercises(Preprocessor):
    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self._page = page
        self.expected: dict[str, tuple[Pieces, Callable[[str], str]]] = {}
        self.html: list[str] = []
        self.slots: list[Slot] = []

    def run(self, lines: list[str]) -> list[str]:
        if not self.expected:
            return lines
        lines, places = lines.copy(), [self._page.place_of("")] * len(lines)
        for container in reversed(list(find_containers(lines))):
            try:
                exercise = read_exercise(container, lines, places)
            except Problem as problem:  # a block inside it printed something that broke it
                self._page.report(problem)
                continue
            text = self._markdown(exercise, *self.expected[exercise.id])
            spaced = indent(f"\n{text}\n\n", container.prefix, lambda _: True)
            lines[container.start : container.end] = spaced.split("\n")[:-1]
        return lines

    def _markdown(self, exercise: Exercise, pieces: Pieces, as_text: Callable[[str], str]) -> str:
        def spell(piece: str | Slot) -> str:
            if isinstance(piece, str):
                return piece
            if not exercise.is_dealt:
                return escape(piece.text) if piece.in_html else as_text(piece.text)
            self.slots.append(piece)
            return STAND_IN.format(len(self.slots) - 1)

        def is_html(piece: str | Slot) -> bool:
            return piece.in_html if isinstance(piece, Slot) else isinstance(piece, Markup)

        paragraphs = [ANCHOR.format(exercise.id)]
        for in_html, run in groupby(pieces(exercise), is_html):
            text = "".join(map(spell, run))
            if in_html:
                self.html.append(text)
            paragraphs.append(f"{MARK}{len(self.html) - 1}{MARK}" if in_html else text)
        return "\n\n".join(paragraphs)


class StashHtml(Preprocessor):
    def __init__(self, md: Markdown, html: list[str]) -> None:
        super().__init__(md)
        self._html = html

    def run(self, lines: list[str]) -> list[str]:
        def stash(mark: re.Match[str]) -> str:
            return self.md.htmlStash.store(self._html[int(mark[1])])

        pattern = f"{MARK}(\\d+){MARK}"
        return [re.sub(pattern, stash, line) if MARK in line else line for line in lines]


class Finish(Postprocessor):
    def __init__(self, md: Markdown, page: Page, exercises: Exercises) -> None:
        super().__init__(md)
        self._page, self._expected, self._slots = page, exercises.expected, exercises.slots

    def run(self, text: str) -> str:
        if not self._expected:
            return text
        text = ANCHORS.sub("", text)
        for name in re.findall(r'<h[1-6] [^<>]*\bid="([^"]*)"', text):
            if name in self._expected:
                message = f"a heading has the anchor '{name}' too. Give this exercise another id."
                self._page.report(Problem(self._page.place_of(f"id: {name}"), message))
        return self._fill_slots(text) if self._slots else text

    def _fill_slots(self, text: str) -> str:
        def plain(found: re.Match[str]) -> str:
            return escape(self._slots[int(found[1])].text)

        def marked(found: re.Match[str]) -> str:
            name = escape(self._slots[int(found[1])].name)
            return f'<span data-value="{name}">{plain(found)}</span>'

        parts = enumerate(UNTOUCHABLE.split(text))
        return "".join(STAND_INS.sub(plain if odd % 2 else marked, part) for odd, part in parts)


def expect_exercise(md: Markdown, name: str, pieces: Pieces, as_text: Callable[[str], str]) -> None:
    """`as_text` writes a value so that Markdown leaves it alone."""
    exercises = md.preprocessors[NAME]
    assert isinstance(exercises, Exercises)
    exercises.expected[name] = pieces, as_text


def extend(md: Markdown, page: Page) -> None:
    exercises = Exercises(md, page)
    md.preprocessors.register(exercises, NAME, 32.9)  # right after the blocks have run
    md.preprocessors.register(StashHtml(md, exercises.html), f"{NAME}_stash", 28.9)
    md.postprocessors.register(Finish(md, page, exercises), NAME, 5)
