"""Moves a list of code annotations into the tab of its listing, where Material looks for it."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

# From a comment that holds `(1)` to the end of its listing, which ends its tab.
ANNOTATED = re.compile(
    r'<span class="c\w*">[^<]*\(\d+\)(?:(?!</code>).)*</code>(?:</\w+>)+', re.DOTALL
)


def move_annotations(root: Element, md: Markdown) -> None:
    for parent in root.iter():
        for block, following in pairwise(list(parent)):
            stored = (
                HTML_PLACEHOLDER_RE.fullmatch(block.text or "") if following.tag == "ol" else None
            )
            html = str(md.htmlStash.rawHtmlBlocks[int(stored[1])]) if stored else ""
            if html.startswith('<div class="tabbed-set') and (listing := ANNOTATED.search(html)):
                block.text = md.htmlStash.store(html[: listing.end()])
                rest = Element("p")
                rest.text = md.htmlStash.store(html[listing.end() :].lstrip())
                parent.insert(list(parent).index(following) + 1, rest)
