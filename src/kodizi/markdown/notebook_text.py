"""Puts a notebook's text into Markdown's tree, to have a page's headings, links and terms."""

import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup
from bs4.element import Comment, NavigableString, Tag
from markdown import Markdown
from markdown.util import AMP_SUBSTITUTE, AtomicString
from markdown_exec import code_block

from kodizi.document.commonmark import parser
from kodizi.markdown.stash import Stash
from kodizi.render.anchors import slugify
from kodizi.render.listing import render_diagram
from kodizi.render.page import FOR_FENCES, Page


class NotebookTrees:
    """Belongs to one conversion."""

    def __init__(self, md: Markdown, stash: Stash, page: Page) -> None:
        self._md, self._stash, self._page = md, stash, page
        self._anchors: set[str] = set()

    def elements(self, text: str) -> Iterator[Element]:
        soup = BeautifulSoup(parser().render(text), "html.parser", multi_valued_attributes=None)
        for box in soup.select("div.is-collapsible"):
            _fold(box)
        for heading in soup.find_all(re.compile("^h[1-6]$")):
            self._add_jupyters_anchor(heading, soup)
        root = self._element(soup)
        for text_between, element in [(root.text, None), *((each.tail, each) for each in root)]:
            if element is not None:
                element.tail = None
                yield element
            if text_between and text_between.strip():
                yield _paragraph(text_between.strip())

    def _element(self, tag: Tag) -> Element:
        if tag.name == "pre" and tag.code and tag.code.string is not None:
            return _paragraph(self._md.htmlStash.store(self._listing(tag.code)))
        element = Element(tag.name, {name: str(value) for name, value in tag.attrs.items()})
        if "#" in (address := element.get("href", "")) and ":" not in address:
            element.set(
                "href", "#".join([address.partition("#")[0], unquote(address.partition("#")[2])])
            )
        texts = [""]
        for child in tag.children:
            if isinstance(child, Tag):
                element.append(self._element(child))
                texts.append("")
            elif isinstance(child, NavigableString):
                texts[-1] += self._text(child, tag.name)
        element.text = AtomicString(texts[0])
        for inner, tail in zip(element, texts[1:], strict=True):
            inner.tail = AtomicString(tail)
        return element

    def _text(self, text: NavigableString, parent: str) -> str:
        if isinstance(text, Comment):
            return self._md.htmlStash.store(f"<!--{text}-->")
        if parent in ("script", "style"):
            return self._md.htmlStash.store(str(text))
        plain = text.replace("&", f"{AMP_SUBSTITUTE}amp;")
        return (
            plain if parent in ("code", "pre") else self._stash.pattern.sub(self._stash.show, plain)
        )

    def _listing(self, code: Tag) -> str:
        language = re.sub(r"^language-|[^\w#.+-].*", "", str(code.get("class", "")))
        source = self._stash.as_written(code.get_text().removesuffix("\n"))
        if language == "mermaid":
            return render_diagram(source)
        own = self._page.course.extensions.get("pymdownx.highlight", {})
        settings = FOR_FENCES | {"pymdownx.highlight": own}
        md = Markdown(extensions=list(settings), extension_configs=settings)
        return md.convert(code_block(language, source))

    def _add_jupyters_anchor(self, heading: Tag, soup: BeautifulSoup) -> None:
        """`Second-Part`, beside the page's own `second-part`."""
        name = re.sub(r"\s", "-", self._stash.as_written(heading.get_text().strip()))
        if name and name != slugify(name) and name not in self._anchors:
            self._anchors.add(name)
            heading.insert(0, soup.new_tag("span", id=name))


def _fold(box: Tag) -> None:
    """`??? note`, as Material writes it."""
    classes = str(box["class"]).split()
    kinds = [name for name in classes if name != "admonition" and "collapsible" not in name]
    box.name, box.attrs = "details", {"class": " ".join(kinds)}
    if "collapsible-open" in classes:
        box["open"] = "open"
    if title := box.select_one(":scope > .admonition-title"):
        title.name, title.attrs = "summary", {}


def _paragraph(text: str) -> Element:
    paragraph = Element("p")
    paragraph.text = AtomicString(text)
    return paragraph
