"""Finds `$…$` and `$$…$$` in a page and puts MathML in their place."""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor

from kodizi.course.problems import Place, Problem
from kodizi.document.page import CODE_SPAN
from kodizi.render.page import Page

# \x02 starts one of Markdown's placeholders, such as a code span's.
BODY = r"(?:[^$\\\x02]|\\.)++"
DISPLAY = rf"\$\$(?P<display>{BODY})\$\$"
# Prices and shell variables stay text: "$5 or $6", "5$ ya da 6$", "$HOME/$USER".
INLINE = rf"(?<!\d)\$(?!\s)(?P<inline>{BODY})(?<!\s)\$(?![\dA-Z{{])"
# A suffix or a comma must not wrap to the next line without its formula.
TAIL = r"(?P<tail>(?:['’][^\W_]+)?[.,;:]?)"
FORMULA = rf"(?<!\\)(?:{DISPLAY}|{INLINE}{TAIL}|\$\$(?=\s*[\\\w]))"
CODE_OR_FORMULA = re.compile(f"{CODE_SPAN.pattern}|{DISPLAY}|(?<!\\\\){INLINE}")
HIDDEN_BAR = "\ufdd1"


class Formula(InlineProcessor):
    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(FORMULA, md)
        self._page = page

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        from kodizi.render.mathml import LatexError, to_mathml  # slow to import

        written = m[0].replace(HIDDEN_BAR, "|")
        latex = (m["display"] or m["inline"] or "").replace(HIDDEN_BAR, "|")
        try:
            if not latex:
                written = data[m.start() :]
                raise LatexError(r"this $$ is not closed in its paragraph. A dollar sign is \$.")
            mathml = to_mathml(latex, is_block=bool(m["display"]))
        except LatexError as error:
            place = self._place_of(written, error.culprit)
            self._page.report(Problem(place, f"bad formula: {error}", written))
            html = f"<code data-kodizi-problem>{escape(f'{written}: {error}')}</code>"
        else:
            html = f'<span class="kz-maths">{mathml}</span>'
            if m["tail"]:
                html = f'<span class="kz-unbroken">{html}{m["tail"]}</span>'
        return self.md.htmlStash.store(html), *m.span()

    def _place_of(self, formula: str, culprit: str) -> Place:
        """An inline value has changed its line, so the longest start that the file has decides."""
        lines = [line.strip() for line in formula.split("\n") if line.strip("$ ")]
        line = next((line for line in lines if culprit in line), lines[0] if lines else formula)
        source = "\n".join(self._page.written)
        starts = (
            line[:end] for end in range(len(line), len(line.partition(culprit or " ")[0]), -1)
        )
        return self._page.place_of(next((s for s in starts if s in source), culprit or line[:6]))


class FormulaParagraph(BlockProcessor):
    """Keeps Markdown from reading a formula's lines as a heading, a quotation or a table."""

    def test(self, parent: Element, block: str) -> bool:
        return block.startswith("$$") and bool(re.fullmatch(DISPLAY, block.strip(), re.DOTALL))

    def run(self, parent: Element, blocks: list[str]) -> None:
        SubElement(parent, "p").text = blocks.pop(0).strip()


class HideBars(BlockProcessor):
    """Runs before the table is split into cells, and leaves the block to it."""

    def test(self, parent: Element, block: str) -> bool:
        return "$" in block and "|" in block and "table" in self.parser.blockprocessors

    def run(self, parent: Element, blocks: list[str]) -> bool:
        def hide(found: re.Match[str]) -> str:
            return found[0] if found[1] else found[0].replace("|", HIDDEN_BAR)

        hidden = CODE_OR_FORMULA.sub(hide, blocks[0].replace("\n", "\x02\n")).replace(
            "\x02\n", "\n"
        )
        if self.parser.blockprocessors["table"].test(parent, hidden):
            blocks[0] = hidden
        return False


def extend(md: Markdown, page: Page) -> None:
    if "pymdownx.arithmatex" in page.course.extensions:
        return
    md.ESCAPED_CHARS.append("$")
    md.inlinePatterns.register(Formula(md, page), "kodizi_maths", 189)  # right after code spans
    md.parser.blockprocessors.register(FormulaParagraph(md.parser), "kodizi_maths", 79)
    md.parser.blockprocessors.register(HideBars(md.parser), "kodizi_maths_bars", 76)
