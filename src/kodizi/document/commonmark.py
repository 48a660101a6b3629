"""A notebook's text as Jupyter reads it: CommonMark, GitHub's additions and MathJax's formulas."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from kodizi.document.inline import NOTEBOOK_SPAN, Span, read_spans
from kodizi.document.lines import Line
from kodizi.document.nodes import Node, Prose
from kodizi.document.scanner import scan

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A block that runs, a container, an inline value, a tab or a snippet. Jupyter has none of them.
PAGE_SYNTAX = re.compile(r'(?m)^[ \t>]*(?:(?:```|~~~).*\bexec=|/// *\w|=== "|-+8<-)|`#!value')


@dataclass(frozen=True, eq=False)
class NotebookText(Prose):
    """One text cell. Nothing in it reaches into the next."""

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        code = [t.map for t in parser().parse(self.written) if t.type in ("fence", "code_block")]
        is_code = {index for lines in code if lines for index in range(*lines)}
        spans: list[Span] = []
        for in_code, run in groupby(enumerate(self.lines), lambda each: each[0] in is_code):
            lines = [line for _, line in run]
            spans += [Prose((*lines,)).written] if in_code else read_spans(lines, NOTEBOOK_SPAN)
            spans.append("\n")
        return tuple(spans)


def read_cell_text(lines: Sequence[Line]) -> Sequence[Node]:
    """A cell that uses a page's own syntax is read as a page is."""
    text = NotebookText(tuple(lines))
    return scan([*lines, Line("", lines[-1].place)]) if PAGE_SYNTAX.search(text.written) else [text]


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.admon import admon_plugin
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    md = MarkdownIt("gfm-like").use(admon_plugin).use(deflist_plugin).use(tasklists_plugin)
    assert md.linkify
    md.linkify.set({"fuzzy_link": False})  # or `main.py` would be a site in Paraguay
    md.validateLink = lambda url: True  # type: ignore[method-assign]  # the author's own, as in a page
    return md
