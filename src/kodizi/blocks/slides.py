"""What an author says about slides: speaker notes, and text for the page only."""

from xml.etree.ElementTree import Element

from kodizi.blocks.box import Box
from kodizi.render.page import Page


class SpeakerNotes(Box):
    NAME = "speaker-notes"
    MISTAKEN_NAMES = ("notes",)

    def create(self, page: Page) -> Element:
        # `no-tooltip`: a glossary term's one link belongs in the text that students see.
        marks = {"data-speaker-notes": "", "data-search-exclude": "", "class": "no-tooltip"}
        return Element("aside", marks, hidden="hidden")


class PageOnly(Box):
    NAME = "page-only"

    def create(self, page: Page) -> Element:
        return Element("div", {"class": "page-only"})


KINDS = [SpeakerNotes, PageOnly]
