"""Every step that kodizi adds to a conversion, in the order in which they run."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from kodizi.markdown.conversion import Conversion


class Stage(NamedTuple):
    registry: str  # which of Markdown's lists it is in
    priority: float  # there, the highest runs first
    name: str
    run: Callable[..., Any]


def add_stages(md: Markdown, conversion: Conversion) -> None:
    stash = conversion.stash
    stages = [
        # Before snippets (32), which a Document has included, and while tabs are tabs (30).
        Stage("preprocessors", 33, "write_document", conversion.write_document),
        # After the white-space pass (30), which would strip Markdown's own placeholders.
        Stage("preprocessors", 29, "hand_over_blocks", stash.hand_over_blocks),
        # After links, images and raw tags (90 and up), whose addresses and titles are no text.
        Stage("inlinePatterns", 80, "show", stash.show),
        # First, so that a notebook's text is in the tree for all that follows.
        Stage("treeprocessors", 90, "plant_trees", stash.plant_trees),
        # Before indented code is highlighted (30).
        Stage("treeprocessors", 31, "restore_code", conversion.restore_code),
        # Right after the inline patterns (20), so that nothing else meets a token.
        Stage("treeprocessors", 19, "restore_text", stash.restore_text),
        # After markdown-exec (75) has looked a block's headings up by its HTML.
        Stage("treeprocessors", 18, "move_annotations", conversion.move_annotations),
        # Before toc (5), which then gives a heading of the same name another anchor.
        Stage("treeprocessors", 6, "anchor_terms", conversion.anchor_terms),
        # After toc, while markdown-exec (4) still has the printed headings in the tree.
        Stage("treeprocessors", 4.5, "check_anchors", conversion.check_anchors),
        # After toc, and before the host resolves links (0).
        Stage("treeprocessors", 3, "link_terms", conversion.link_terms),
        # Where the host would, had it made this converter.
        Stage("treeprocessors", 0, "resolve_printed_links", conversion.resolve_printed_links),
        # The rest come after raw HTML is back in the text (30).
        Stage("postprocessors", 6, "restore_raw_html", stash.restore_raw_html),
        Stage("postprocessors", 5, "mark_slides", conversion.mark_slides),
        # Last, when every widget is there to be seen.
        Stage("postprocessors", 1, "add_site_data", conversion.add_site_data),
    ]
    for stage in stages:
        is_inline = stage.registry == "inlinePatterns"
        processor = Tokens(stash.pattern.pattern, stage.run) if is_inline else stage
        getattr(md, stage.registry).register(processor, f"kodizi_{stage.name}", stage.priority)


class Tokens(InlineProcessor):
    def __init__(self, pattern: str, show: Callable[[re.Match[str]], str]) -> None:
        super().__init__(pattern)
        self._show = show

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self._show(m), *m.span()
