"""Shows `$…$` and `$$…$$` as MathML."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from kodizi.course.problems import Problem
from kodizi.document.inline import Formula, Value

DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\*?\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))"
)


class ShownValue(NamedTuple):
    text: str
    html: Markup | None = None  # of one that the browser may change


def render_formula(
    formula: Formula,
    values: Mapping[Value, ShownValue],
    macros: Mapping[str, str],
    report: Callable[[Problem], None],
) -> Markup:
    from kodizi.render.mathml import LatexError, as_latex, number_slot, to_mathml  # slow to import

    latex, numbers = "", list[str]()
    for part in formula.parts:
        if isinstance(part, str):
            latex += part
        elif html := values[part].html:
            latex += number_slot(len(numbers))
            numbers.append(html)
        else:
            latex += as_latex(values[part].text)
    try:
        if not formula.parts:
            raise LatexError(r"this $$ is not closed in its paragraph. A dollar sign is \$.")
        mathml = to_mathml(
            _definitions(latex, macros) + latex, is_block=formula.is_display, numbers=numbers
        )
    except LatexError as error:
        lines = zip(formula.written.split("\n"), formula.places, strict=True)
        place = next((place for line, place in lines if error.culprit in line), formula.places[0])
        report(Problem(place, f"bad formula: {error}", formula.written))
        return Markup("<code data-kodizi-problem>{}: {}</code>").format(formula.written, error)
    shown = f'<span class="kz-maths">{mathml}</span>'
    if formula.lead or formula.tail:
        shown = f'<span class="kz-unbroken">{formula.lead}{shown}{formula.tail}</span>'
    return Markup(shown)


def macros_in(latex: str) -> dict[str, str]:
    """Each definition by its name. As under MathJax, it holds for the rest of the page."""
    macros = {}
    for start in DEFINITION.finditer(latex):
        depth = 0
        for sign in re.finditer(r"\\.|[{}]", latex[start.end() :]):
            depth += (sign[0] == "{") - (sign[0] == "}")
            if sign[0] == "}" and not depth:
                macros[start[1] or start[2]] = latex[start.start() : start.end() + sign.end()]
                break
    return macros


def _definitions(latex: str, macros: Mapping[str, str]) -> str:
    """Of the macros that it uses, and of those that they use."""
    texts = [latex]
    for text in texts:  # grows as we go
        used = (macros.get(name) for name in re.findall(r"\\[a-zA-Z]+", text))
        texts += dict.fromkeys(each for each in used if each and each not in texts)
    return "".join(reversed(texts[1:]))
