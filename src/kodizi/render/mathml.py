"""Turns LaTeX into MathML, and refuses what latex2mathml would silently misprint."""

import re
from collections.abc import Sequence
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml import commands
from latex2mathml.converter import convert_to_element

from kodizi.render.mathml_core import polish

LONGEST_FORMULA = 10_000
# A sign that must stay text passes through the converter as a private-use character.
PRIVATE = 0xF0000
TO_PLAIN = {PRIVATE + code: code for code in range(128)}
# So does a piece of HTML that stands for a number.
FIRST_NUMBER = PRIVATE + 128
NUMBER = re.compile(f"[{chr(FIRST_NUMBER)}-\U000ffffd]")
SIGNS = re.compile(r"""[\\`*_{}\[\]<>&|$#!~^="]""")
# A percent sign never starts a comment.
LITERAL = re.compile(r"\\([%$&#_])|(%)|(?<=\d)(?:(,)|\{(,)\})(?=\d)|\\.")
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^}]*)\}")
SAME_AS = {"aligned": "align*", "dcases": "cases", "eqnarray": "align*", "flalign": "align*"}
SAME_AS |= dict.fromkeys(["gathered", "gather", "multline"], "matrix")
# What only numbers equations, which a page does not, or only says that this is maths.
UNSHOWN = re.compile(
    r"\\(?:begin|end)\s*\{(?:equation|displaymath|math)\*?\}|\\label\s*\{[^{}]*\}"
    r"|\\(?:nonumber|notag)(?![a-zA-Z])"
)
ARGUMENT_COUNTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2}
ARGUMENT_COUNTS |= {"msubsup": 3, "munderover": 3}
MISSING_ARGUMENT = "a command lacks an argument. Write each in braces, as in \\frac{1}{2}."
CAUSES = {
    "ExtraLeftOrMissingRightError": "each \\left needs a \\right.",
    "MissingSuperScriptOrSubscriptError": "nothing follows ^ or _. Write it like x^{2}.",
    "DoubleSubscriptsError": "two subscripts in a row. Group them, as in x_{i_j}.",
    "DoubleSuperscriptsError": "two superscripts in a row. Group them, as in n^{n^n}.",
    "MissingEndError": "each \\begin needs its \\end.",
    "InvalidAlignmentError": "an array's columns are l, c or r, as in \\begin{array}{lr}.",
    "InvalidWidthError": "a width is a number with a unit, such as 1em.",
    "LimitsMustFollowMathOperatorError": "\\limits must follow an operator such as \\sum.",
    "RecursionError": "it is nested too deeply. Split it.",
}


class LatexError(Exception):
    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self.culprit = culprit


def as_latex(text: str) -> str:
    """What shows `text` as it is."""
    return SIGNS.sub(lambda sign: chr(PRIVATE + ord(sign[0])), text)


def number_slot(index: int) -> str:
    """What shows `numbers[index]`."""
    return chr(FIRST_NUMBER + index)


def to_mathml(latex: str, *, is_block: bool = False, numbers: Sequence[str] = ()) -> str:
    if len(latex) > LONGEST_FORMULA:
        raise LatexError(f"it is longer than {LONGEST_FORMULA} characters. Split it.")
    latex = UNSHOWN.sub(" ", latex).replace(r"\renewcommand", r"\newcommand")
    latex = ENVIRONMENT.sub(_known_environment, LITERAL.sub(_hide_literal, latex))
    latex = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", latex)  # the converter lacks it
    _check_braces(latex)
    try:
        math = convert_to_element(latex, display="block" if is_block else "inline")
    except Exception as error:  # it raises built-in types as well as its own
        raise LatexError(CAUSES.get(type(error).__name__, MISSING_ARGUMENT)) from None
    for element in math.iter():
        element.text = unescape(element.text or "")
        _check(element)
        if element.tag == "mi" and len(element.text) == 1 and ord(element.text) in TO_PLAIN:
            element.tag = "mn" if element.text.translate(TO_PLAIN) in ",%" else "mo"
        if element.tag == "mi" and NUMBER.match(element.text):
            element.tag = "mn"
        element.text = element.text.translate(TO_PLAIN)
    math.attrib = {"display": "block"} if is_block else {}
    polish(math)
    mathml = tostring(math, encoding="unicode", short_empty_elements=False)
    return mathml.translate(dict(enumerate(numbers, FIRST_NUMBER)))


def _hide_literal(found: re.Match[str]) -> str:
    if not found.lastindex:
        return found[0]
    return chr(PRIVATE + ord(found[found.lastindex]))


def _known_environment(found: re.Match[str]) -> str:
    name = SAME_AS.get(found[2].rstrip("*"), found[2])
    if f"\\{name}" not in commands.MATRICES:
        raise LatexError(f"unknown environment '{name}'. Use aligned, cases or array.", found[0])
    return f"\\{found[1]}{{{name}}}"


def _check_braces(latex: str) -> None:
    depth = 0
    for token in re.findall(r"\\.|[{}]", latex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
    if depth:
        raise LatexError("its braces do not pair up. A brace that should show is \\{ or \\}.")


def _check(element: Element) -> None:
    text = element.text or ""
    if command := re.search(r"\\(?:[a-zA-Z]+|.?)", text):
        if element.tag == "mtext":
            raise LatexError(f"{command[0]} cannot be in \\text{{…}}. Move it out.", command[0])
        if command[0] in (r"\right", r"\end"):
            raise LatexError(f"{command[0]} closes nothing. Add its opening.", command[0])
        raise LatexError(f"unknown command {command[0]}. Check its spelling.", command[0])
    if element.tag == "mi" and text == "&":
        raise LatexError("& belongs in an environment such as aligned. The sign is \\&.", "&")
    if len(element) != ARGUMENT_COUNTS.get(element.tag, len(element)):
        raise LatexError(MISSING_ARGUMENT)
