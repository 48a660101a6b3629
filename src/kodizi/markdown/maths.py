"""Shows `$…$` and `$$…$$` as MathML."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from kodizi.course.problems import Problem
from kodizi.document.inline import Formula, Value


class ShownValue(NamedTuple):
    text: str
    html: Markup | None = None  # of one that the browser may change


def render_formula(
    formula: Formula, values: Mapping[Value, ShownValue], report: Callable[[Problem], None]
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
        mathml = to_mathml(latex, is_block=formula.is_display, numbers=numbers)
    except LatexError as error:
        lines = zip(formula.written.split("\n"), formula.places, strict=True)
        place = next((place for line, place in lines if error.culprit in line), formula.places[0])
        report(Problem(place, f"bad formula: {error}", formula.written))
        return Markup("<code data-kodizi-problem>{}: {}</code>").format(formula.written, error)
    shown = f'<span class="kz-maths">{mathml}</span>'
    return Markup(
        f'<span class="kz-unbroken">{shown}{formula.tail}</span>' if formula.tail else shown
    )
