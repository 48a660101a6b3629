"""Rewrites latex2mathml's output so that browsers, which know MathML Core, set it as TeX would."""

import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element

from latex2mathml import commands

ROWS = {"mrow", "mtd", "mstyle", "msqrt", "mpadded"}
SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
FUNCTIONS = {name[1:] for name in commands.FUNCTIONS}
OPENING, CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉|‖!")
OPERATORS = set(":;±∖×÷⟹⟸⟺⟶⟵⪯⪰⩽⩾") | OPENING | CLOSING
UNSPACED = set("/|‖.!…∞∅∀∃∂∇")
JOINABLE = [("mn", {}), ("mi", {"mathvariant": "normal"})]
BETTER_SIGNS = {"⧵": "∖", "·": "⋅", "―": "‾", "^": "ˆ"}
LIMITS_BELOW = {"max", "min", "lim", "sup", "inf"}
THIN = "0.1667em"
# Unicode names these alphabets differently from MathML, and some letters stand outside the block.
ALPHABETS = {"fraktur": ("FRAKTUR", "BLACK-LETTER")}


def polish(math: Element) -> None:
    for element in math.iter():
        _polish_token(element)
    for row in list(math.iter()):
        if row.tag in ROWS:
            row[:] = _joined(list(row))
            _space(row)
    _tighten_scripts(math, is_script=False)


def _polish_token(element: Element) -> None:
    text = element.text = BETTER_SIGNS.get(element.text or "", element.text or "")
    variant = element.get("mathvariant", "normal")
    if variant != "normal" and element.tag != "mtext":  # the stylesheet sets those of text
        element.text = "".join(_styled(letter, variant) for letter in text)
        del element.attrib["mathvariant"]
    if element.tag == "mi" and text in OPERATORS:
        element.tag = "mo"
        element.set("stretchy", "false")
    if element.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        element.set("mathvariant", "normal")
    if element.tag == "mo" and text in UNSPACED:
        element.attrib |= {"lspace": "0", "rspace": "0"}
    if element.tag == "mo" and text == ":":
        element.attrib |= {"lspace": "0.2222em", "rspace": "0.2778em"}


def _styled(letter: str, variant: str) -> str:
    name = unicodedata.name(letter, "").replace("LATIN ", "").replace("GREEK ", "")
    for alphabet in ALPHABETS.get(variant, (variant.upper().replace("-ITALIC", " ITALIC"),)):
        for block in ("MATHEMATICAL ", ""):
            with suppress(KeyError):
                return unicodedata.lookup(f"{block}{alphabet} {name.replace('LETTER ', '')}")
    return letter


def _joined(row: list[Element]) -> list[Element]:
    """Makes one token of `0,25` and of an upright name, so that they are also read out as one."""
    joined: list[Element] = []
    for element in row:
        kind = (element.tag, element.attrib)
        if kind in JOINABLE and joined and (joined[-1].tag, joined[-1].attrib) == kind:
            joined[-1].text = f"{joined[-1].text}{element.text}"
        else:
            joined.append(element)
    return joined


def _space(row: Element) -> None:
    for before, element, after in zip([None, *row], row, [*row[1:], None], strict=False):
        if element.tag == "mo" and element.text in ("−", "+", "±") and _awaits_operand(before):
            element.set("form", "prefix")
        base = element[0] if element.tag in SCRIPTS else element
        if _is_function(base):
            base.tag = "mo"
            if element.tag == "msub" and base.text in LIMITS_BELOW:
                element.tag = "munder"
                base.set("movablelimits", "true")  # back to a subscript in a line of text
            base.set("lspace", "0" if before is None or _awaits_operand(before) else THIN)
            base.set("rspace", "0" if after is None or after.text in OPENING else THIN)


def _tighten_scripts(element: Element, is_script: bool) -> None:
    if is_script and element.tag == "mo" and not _is_function(element):
        element.attrib |= {"lspace": "0", "rspace": "0"}
    for position, child in enumerate(element):
        _tighten_scripts(child, is_script or (element.tag in SCRIPTS and position > 0))


def _awaits_operand(element: Element | None) -> bool:
    return element is not None and element.tag == "mo" and element.text not in CLOSING


def _is_function(element: Element) -> bool:
    text = element.text or ""
    if element.tag == "mo":
        return len(text) > 1 and text[0].isalpha()
    return element.tag == "mi" and text in FUNCTIONS
