"""A grouped bar chart."""

from collections.abc import Mapping, Sequence

from kodizi.kit.figure import Axis, Figure, Number
from kodizi.messages import translator
from kodizi.runtime.formatting import current_locale, format_value

GROUP_WIDTH = 0.76


def bar_chart(
    alt: str,
    categories: Sequence[str],
    series: Mapping[str, Sequence[Number | None]],
    *,
    y: Axis | None = None,
    spec: str = "",
    caption: object = None,
    height: int = 200,
) -> Figure:
    """Each series has one value for each category; the category at index i stands at x = i."""
    if y is None:
        known = [float(value) for row in series.values() for value in row if value is not None]
        low, high = min([0, *known]), max([0, *known])
        y = Axis(1.25 * low, 1.15 * high if high or low else 1, spec=spec)
    x = Axis(-0.5, len(categories) - 0.5, ticks=dict(enumerate(categories)), grid=False)
    figure = Figure(alt, x=x, y=y, caption=caption, height=height)
    for style, (name, values) in enumerate(series.items()):
        if len(values) != len(categories):
            raise ValueError(
                f"the series {name!r} has {len(values)} values for {len(categories)} categories."
            )
        width = GROUP_WIDTH / len(series)
        for index, value in enumerate(values):
            middle = index - GROUP_WIDTH / 2 + (style + 0.5) * width
            sides = (middle - 0.45 * width, middle + 0.45 * width)
            figure.bar(sides, (0, value or 0), style=style, legend=name if len(series) > 1 else "")
            if value is None:
                undefined = translator("figure", current_locale().language)("undefined")
                figure.text(middle, 0, undefined, side="above", style="muted")
            elif float(value) < 0:
                figure.text(middle, value, format_value(value, spec), side="below", shift=(0, -3))
            else:
                figure.text(middle, value, format_value(value, spec), side="above", shift=(0, 3))
    return figure
