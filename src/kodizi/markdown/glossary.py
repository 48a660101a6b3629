"""Links a term to the glossary, once in each section. The page's script makes that a tooltip."""

import posixpath
import re
from unicodedata import normalize
from urllib.parse import quote
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

from kodizi.render.terms import Glossary, anchor_of, name_of_term

PLAIN_TAGS = {"a", "abbr", "button", "code", "dt", "kbd", "label", "pre", "summary", "svg", "th"}
PLAIN_TAGS |= {f"h{level}" for level in range(1, 7)}
# What these hold may be out of sight, so a link in them does not stand for the whole section.
FOLDED_TAGS = {"details", "kodizi-steps"}
PLAIN_CLASSES = {"admonition-title", "no-tooltip"}
RAW_TAG = re.compile(rf"<(/?)(?:{'|'.join(PLAIN_TAGS)})(?:\s[^>]*)?>")


def anchor_terms(root: Element) -> None:
    for term in root.iter("dt"):
        written = HTML_PLACEHOLDER_RE.sub("", "".join(term.itertext()))
        if anchor := anchor_of(name_of_term(written)):
            term.set("id", anchor)


class TermLinker:
    def __init__(self, md: Markdown, glossary: Glossary, page: str) -> None:
        self._md, self._glossary = md, glossary
        self._target = quote(posixpath.relpath(glossary.page, posixpath.dirname(page)))
        self._linked: set[str] = set()
        self._open_raw_tags = 0

    def visit(self, element: Element) -> None:
        if element.tag == "h2":
            self._linked.clear()
        is_widget = str(element.tag).startswith("kodizi-") and element.tag not in FOLDED_TAGS
        classes = element.get("class", "").split()
        if element.tag in PLAIN_TAGS or is_widget or PLAIN_CLASSES.intersection(classes):
            return
        linked_before = self._linked.copy() if element.tag in FOLDED_TAGS else None
        element.text, children = self._split(element.text)
        for child in element:
            self.visit(child)
            child.tail, links = self._split(child.tail)
            children += [child, *links]
        element[:] = children
        if linked_before is not None:
            self._linked = linked_before

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text before the first link, and the links with the text after each."""
        if not text or text.isspace():
            return text, []
        composed = normalize("NFC", text)
        links: list[Element] = []
        between: list[str] = []
        position = 0
        for term, start, end in self._glossary.find(self._without_raw_links(composed)):
            if term.entry not in self._linked:
                self._linked.add(term.entry)
                link = Element("a", {"class": "kz-term", "href": f"{self._target}#{term.entry}"})
                link.text = composed[start:end]
                links.append(link)
                between.append(composed[position:start])
                position = end
        if not links:
            return text, []
        for link, tail in zip(links, [*between[1:], composed[position:]], strict=True):
            link.tail = tail
        return between[0], links

    def _without_raw_links(self, text: str) -> str:
        """Blanks what stands in a link or code that is written as HTML, whose tags are stashed."""
        pieces = HTML_PLACEHOLDER_RE.split(text)
        for index, piece in enumerate(pieces):
            if index % 2:
                if tag := RAW_TAG.fullmatch(str(self._md.htmlStash.rawHtmlBlocks[int(piece)])):
                    self._open_raw_tags = max(0, self._open_raw_tags + (-1 if tag[1] else 1))
                pieces[index] = "#" * len(self._md.htmlStash.get_placeholder(int(piece)))
            elif self._open_raw_tags:
                pieces[index] = "#" * len(piece)
        return "".join(pieces)
