"""Keeps what kodizi has made out of Markdown's way. Each piece travels as a token.

Markdown's own placeholders would not survive its white-space pass, and a fence must be read before
that pass, with its tabs. Markdown itself then decides what an inline token stands in: text, code,
an attribute or raw HTML.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import AMP_SUBSTITUTE, ETX, HTML_PLACEHOLDER_RE, STX
from markupsafe import Markup

from kodizi.course.problems import Place, Problem


class Piece(NamedTuple):
    shown: Callable[[], str]  # among text; HTML if it is `Markup`
    text: str  # in code or in an attribute
    in_raw_html: str
    in_raw_tag: str


class Stash:
    def __init__(self, md: Markdown) -> None:
        self._md = md
        self._opening = f"\ufdd0{id(self)}."  # so that no text can pose as a token
        self.pattern = re.compile(rf"{re.escape(self._opening)}(\d+)\ufdd1")
        self._pieces: list[Piece | tuple[str, Place]] = []
        self._trees: dict[str, Callable[[], Iterable[Element]]] = {}  # by token
        self._blocks: dict[str, Place] = {}  # by Markdown's placeholder

    def block(self, html: str, place: Place) -> str:
        return self._token((html, place))

    def inline(self, piece: Piece) -> str:
        return self._token(piece)

    def tree(self, make: Callable[[], Iterable[Element]]) -> str:
        """For a paragraph of its own, which becomes these elements."""
        self._trees[token := self.inline(Piece(str, "", "", ""))] = make
        return token

    def plant_trees(self, root: Element) -> None:
        for parent in list(root.iter()) if self._trees else ():
            made = (self._trees.get(child.text or "", partial(list, [child]))() for child in parent)
            parent[:] = list(chain.from_iterable(made))

    def as_written(self, text: str) -> str:
        return self.pattern.sub(lambda token: self._piece(token).text, text)

    def hand_over_blocks(self, lines: list[str]) -> list[str]:
        def placeholder(token: re.Match[str]) -> str:
            piece = self._pieces[int(token[1])]
            if isinstance(piece, Piece):
                return token[0]
            self._blocks[stored := self._md.htmlStash.store(piece[0])] = piece[1]
            return stored

        return [self.pattern.sub(placeholder, line) for line in lines]

    def show(self, token: re.Match[str]) -> str:
        shown = self._piece(token).shown()
        if isinstance(shown, Markup):
            return self._md.htmlStash.store(shown)
        return re.sub(f"[{STX}{ETX}]", "", shown).replace("&", f"{AMP_SUBSTITUTE}amp;")

    def restore_text(self, root: Element) -> None:
        for element in root.iter() if self._pieces else ():
            for name, value in element.items():
                element.set(name, self.as_written(value))
            if text := element.text:
                restored = self.pattern.sub(lambda t: escape(self._piece(t).text, False), text)
                element.text = type(text)(restored)

    def restore_code(self, root: Element) -> list[Problem]:
        """Returns a Problem for each block that Markdown has taken for indented code."""
        misplaced: list[Place] = []
        for code in root.iterfind(".//pre/code"):
            self.restore_text(code)
            found = (each[0] for each in HTML_PLACEHOLDER_RE.finditer(code.text or ""))
            misplaced += filter(None, map(self._blocks.get, found))
        cause = "this block is indented under no list, tab or box, so Markdown takes it for text"
        remedy = "Remove the indentation or, to show it as it is, put it in a longer fence."
        return [Problem(place, f"{cause}. {remedy}") for place in misplaced]

    def restore_raw_html(self, html: str) -> str:
        def restored(token: re.Match[str]) -> str:
            is_in_tag = html.rfind("<", 0, token.start()) > html.rfind(">", 0, token.start())
            return self._piece(token).in_raw_tag if is_in_tag else self._piece(token).in_raw_html

        return self.pattern.sub(restored, html)

    def _piece(self, token: re.Match[str]) -> Piece:
        piece = self._pieces[int(token[1])]
        assert isinstance(piece, Piece)
        return piece

    def _token(self, piece: Piece | tuple[str, Place]) -> str:
        self._pieces.append(piece)
        return f"{self._opening}{len(self._pieces) - 1}\ufdd1"
