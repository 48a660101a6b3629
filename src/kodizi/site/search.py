"""A page's HTML as its search entries should read."""

import re
from html import escape
from operator import itemgetter
from xml.etree.ElementTree import Element, ParseError, fromstring

LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
COLOURED = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')
FORMULA = re.compile(r"<math\b.*?</math>", re.DOTALL)
# A term, with the other names that share its definition.
TERMS = re.compile(r'<dt[^<>]* id="([^"]+)"[^<>]*>(.*?)</dt>\s*(?=<dd)', re.DOTALL)
CELL_END = re.compile(r"</t[dh]>(?=\s*<t[dh])")
PART_END = re.compile(r"</(?:tr|text|div|label|summary|caption|figcaption|dt)>|<br ?/?>")
JOINTS = {
    "mfrac": "/",
    "msup": "^",
    "msub": "_",
    "munder": "_",
    "msubsup": "_^",
    "munderover": "_^",
}


def as_indexed(html: str) -> tuple[str, list[str]]:
    """Also gives the anchors of the glossary's terms, each of which becomes a section."""
    anchors: list[str] = []

    def heading(terms: re.Match[str]) -> str:
        anchors.append(terms[1])
        names = re.sub(r"</dt>\s*<dt[^<>]*>", ", ", terms[2])
        return f'<h6 id="{terms[1]}">{names}</h6>'

    # Most of a page's tags only colour its code, and the index drops them one at a time.
    html = LISTING.sub(lambda code: COLOURED.sub(itemgetter(1), code[0]), html)
    html = TERMS.sub(heading, FORMULA.sub(_formula, html))
    # The index joins the text of all tags but paragraphs and lists.
    return PART_END.sub(r"\g<0> ", CELL_END.sub(r"\g<0> · ", html)), anchors


def _formula(mathml: re.Match[str]) -> str:
    try:
        return escape(" ".join(_in_one_line(fromstring(mathml[0])).split()), quote=False)
    except ParseError:  # the author's own MathML, with HTML's entities
        return mathml[0]


def _in_one_line(element: Element) -> str:
    parts = [_in_one_line(child) for child in element]
    if joints := JOINTS.get(element.tag):
        first, *rest = (part if part.isalnum() or len(part) == 1 else f"({part})" for part in parts)
        return first + "".join(map(str.__add__, joints, rest))
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    text = "".join(element.itertext()) if element.tag in ("mi", "mn", "mo", "mtext") else ""
    if element.tag == "mo" and element.get("form") != "prefix" and text not in "()[]{}|/.!":
        return f"{text} " if text in ",;" else f" {text} "
    return text or {"mtable": "; ", "mtr": " "}.get(element.tag, "").join(parts)
