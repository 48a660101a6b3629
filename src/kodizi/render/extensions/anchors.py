"""Heading anchors that keep Turkish letters: `Sınıflar` gives `siniflar`."""

from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import toc
from markdown.treeprocessors import Treeprocessor

from kodizi.render.page import Page


def slugify(text: str, separator: str = "-") -> str:
    # Every other Turkish letter decomposes into an ASCII one and a mark, which toc drops.
    return toc.slugify(text.replace("ı", "i"), separator)


class UseTurkishSlugs(Treeprocessor):
    """Runs just before toc, which a site may list after kodizi."""

    def run(self, root: Element) -> None:
        if "toc" in self.md.treeprocessors:
            contents = self.md.treeprocessors["toc"]
            if isinstance(contents, toc.TocTreeprocessor) and contents.slugify is toc.slugify:
                contents.slugify = slugify


def extend(md: Markdown, page: Page) -> None:
    md.treeprocessors.register(UseTurkishSlugs(md), "kodizi_anchors", 5.5)
