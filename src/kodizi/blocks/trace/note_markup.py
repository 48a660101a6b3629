"""Turns a note's inline code, emphasis and maths into HTML, with a slot for each of its values.

The build does this once. A run, in the build or in the browser, gives only the values, and the
page puts them into the slots as text.
"""

import re
from collections.abc import Sequence
from html import escape

from kodizi.runtime.protocol import Step
from kodizi.runtime.templates import Field, Template

FIRST_SLOT, MOST_SLOTS = 0xE000, 256
SLOT = "\ue000-\ue0ff"
# A sign counts only at the edge of a word, so 2*3*4, a_b_c, __init__ and "$5 or $6" stay text.
OPENS = rf"(?<![\w{SLOT}*)\]])"
PRICES = rf"[\d{SLOT}][\w{SLOT}.,;]*\s[\w\s{SLOT}.,;]*\$"  # no formula is mere words and numbers
MARKUP = re.compile(
    r"\\(?P<escaped>[`*$_])"
    r"|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)(?!`)"
    rf"|(?<![\d{SLOT}])\$(?![\s$]|{PRICES})"
    rf"(?P<maths>(?:[^$\\]|\\.)+)(?<!\s)\$(?![\dA-Z{SLOT}])"
    rf"|{OPENS}\*\*(?![\s*])(?P<strong>.+?)(?<![\s(,])\*\*(?![\d*])"
    rf"|{OPENS}\*(?![\s*])(?P<em>[^*]+)(?<![\s(,])\*(?![\d{SLOT}*])"
    rf"|{OPENS}_(?![\s_])(?P<underlined>[^_]+)(?<!\s)_(?![\w{SLOT}])"
)


def note_markup(text: str) -> str | None:
    """None for a note that is plain text. Raises ValueError for a formula that is wrong."""
    template = Template(text)
    count = sum(isinstance(part, Field) for part in template.parts)
    if count > MOST_SLOTS or re.search(f"[{SLOT}]", text):
        return None
    slotted = template.with_values(chr(FIRST_SLOT + index) for index in range(count))
    return _html(slotted) if MARKUP.search(slotted) else None


def note_html(step: Step, markups: Sequence[str]) -> str:
    """What the page makes of a step's note."""

    def filled(markup: str, values: list[str]) -> str:
        return re.sub(f"[{SLOT}]", lambda slot: escape(values[ord(slot[0]) - FIRST_SLOT]), markup)

    return " ".join(
        escape(part) if isinstance(part, str) else filled(markups[part[0]], part[1])
        for part in step.get("marked_up", [step.get("note", "")])
    )


def _html(text: str) -> str:
    pieces, done = [], 0
    for found in MARKUP.finditer(text):
        pieces += [escape(text[done : found.start()]), _element(found)]
        done = found.end()
    return "".join(pieces) + escape(text[done:])


def _element(found: re.Match[str]) -> str:
    if found["escaped"]:
        return found["escaped"]
    if found["code"]:
        return f"<code>{escape(found['code'].strip())}</code>"
    if found["maths"]:
        return f'<span class="kz-maths">{_mathml(found["maths"])}</span>'
    if found["strong"]:
        return f"<strong>{_html(found['strong'])}</strong>"
    return f"<em>{_html(found['em'] or found['underlined'])}</em>"


def _mathml(latex: str) -> str:
    from kodizi.render.mathml import LatexError, to_mathml  # slow to import

    # A value keeps the braces that it stood in, so \frac{a}{b} is a fraction of two values.
    try:
        mathml = to_mathml(re.sub(f"[{SLOT}]", r"{\g<0>}", latex))
    except LatexError as error:
        raise ValueError(f"bad formula in this note: {error}") from None
    return re.sub(f"<m[io][^>]*>([{SLOT}])</m[io]>", r"<mn>\1</mn>", mathml)
