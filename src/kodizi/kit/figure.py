"""An SVG figure that is drawn in data coordinates."""

import math
from collections.abc import Iterable
from typing import Literal, SupportsFloat

from kodizi.kit import shapes
from kodizi.kit.axis import Axis
from kodizi.kit.html import Html, tag
from kodizi.kit.shapes import Spot, Style

__all__ = ["Axis", "Figure"]

Number = SupportsFloat
Point = tuple[Number, Number]
Side = Literal["above", "below", "left", "right", "centre"]

# One unit is about one pixel on a phone, so what fits here can be read there.
WIDTH = 320
LETTER_WIDTH, DIGIT_WIDTH = 8, 7
SIDES = {
    "above": (0, -8, "middle"),
    "below": (0, 17, "middle"),
    "left": (-9, 4, "end"),
    "right": (9, 4, "start"),
    "centre": (0, 4, "middle"),
}
UNIT_AXIS = Axis()


class Figure:
    """Print it, or put it in an element. `alt` tells what it shows to those who cannot see it.

    A `style` is 0 to 5 for a series, or "good", "bad", "mark", "ink" or "muted". `legend` names
    a mark under the figure.
    """

    def __init__(
        self,
        alt: str,
        *,
        x: Axis = UNIT_AXIS,
        y: Axis = UNIT_AXIS,
        caption: object = None,
        height: int = 220,
    ) -> None:
        if not alt.strip():
            raise ValueError("a figure needs a text alternative. Say in `alt` what it shows.")
        self.alt, self.x, self.y, self.caption, self.height = alt, x, y, caption, height
        self._x_ticks, self._y_ticks = x.labelled_ticks(), y.labelled_ticks()
        widest = max((_width(text) for _, text in self._y_ticks), default=0)
        self._left = max(14, widest + 10)
        self._right = WIDTH - 16
        self._top = 28 if y.label else 12
        self._bottom = height - (22 if self._x_ticks else 8) - (18 if x.label else 0)
        self._marks: list[Html] = []
        self._texts: list[Html] = []
        self._legend: dict[str, Html] = {}

    def spot(self, x: Number, y: Number) -> Spot:
        """A point in the SVG's own units, for use with `add`."""
        return (
            self._left + self.x.share(x) * (self._right - self._left),
            self._bottom - self.y.share(y) * (self._bottom - self._top),
        )

    def add(self, mark: Html) -> None:
        self._marks.append(mark)

    def line(
        self,
        points: Iterable[Point],
        *,
        style: Style = 0,
        dashed: bool | None = None,
        legend: str = "",
    ) -> None:
        self.add(shapes.stroke([self.spot(*point) for point in points], style, dashed))
        if legend:
            self._legend[legend] = shapes.stroke([(1, 9), (25, 9)], style, dashed)

    def vline(self, x: Number, *, style: Style = "muted", dashed: bool | None = None) -> None:
        self.line([(x, self.y.low), (x, self.y.high)], style=style, dashed=dashed)

    def hline(self, y: Number, *, style: Style = "muted", dashed: bool | None = None) -> None:
        self.line([(self.x.low, y), (self.x.high, y)], style=style, dashed=dashed)

    def arrow(self, start: Point, end: Point, *, style: Style = "ink") -> None:
        tail, (x, y) = self.spot(*start), self.spot(*end)
        back = math.atan2(tail[1] - y, tail[0] - x)
        barbs = [(x + 7 * math.cos(a), y + 7 * math.sin(a)) for a in (back - 0.5, back + 0.5)]
        self.add(shapes.stroke([tail, (x, y), barbs[0], (x, y), barbs[1]], style, dashed=False))

    def point(
        self,
        x: Number,
        y: Number,
        label: object = None,
        *,
        side: Side = "above",
        style: Style = 0,
        shape: str | None = None,
        hollow: bool = False,
        legend: str = "",
    ) -> None:
        self.add(shapes.marker(self.spot(x, y), style, shape, hollow))
        if label is not None:
            self.text(x, y, label, side=side, style=style)
        if legend:
            self._legend[legend] = shapes.marker((13, 9), style, shape, hollow)

    def area(
        self, corners: Iterable[Point], *, style: Style = 0, hatched: bool = True, legend: str = ""
    ) -> None:
        self.add(shapes.region([self.spot(*corner) for corner in corners], style, hatched))
        if legend:
            swatch = [(2, 2), (24, 2), (24, 16), (2, 16)]
            self._legend[legend] = shapes.region(swatch, style, hatched)

    def bar(
        self,
        x: Point,
        y: Point,
        label: object = None,
        *,
        style: Style = 0,
        hatched: bool = True,
        legend: str = "",
    ) -> None:
        """A rectangle over the ranges `x` and `y`, with `label` in its middle."""
        (left, right), (bottom, top) = x, y
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        self.area(corners, style=style, hatched=hatched, legend=legend)
        if label is not None:
            self.text((float(left) + float(right)) / 2, (float(bottom) + float(top)) / 2, label)

    def text(
        self,
        x: Number,
        y: Number,
        text: object,
        *,
        side: Side = "centre",
        style: Style = "ink",
        shift: Spot = (0, 0),
    ) -> None:
        """Text on one `side` of a point, above all marks. `shift` moves it right and down."""
        if side not in SIDES:
            raise ValueError(f"unknown side {side!r}. Choose from: {', '.join(SIDES)}.")
        shapes.look_of(style)
        (across, down), (dx, dy, anchor) = self.spot(x, y), SIDES[side]
        self._texts.append(_text(text, across + dx + shift[0], down + dy + shift[1], anchor, style))

    def __html__(self) -> str:
        keys = [
            tag.span(tag.svg(swatch, viewBox="0 0 26 18", aria_hidden=True), name)
            for name, swatch in self._legend.items()
        ]
        drawing = tag.svg(
            self._axes(),
            self._marks,
            self._texts,
            viewBox=f"0 0 {WIDTH} {self.height}",
            role="img",
            aria_label=self.alt,
        )
        return tag.figure(
            drawing,
            tag.div(keys, class_="kz-legend") if keys else None,
            tag.figcaption(self.caption) if self.caption else None,
            class_="kz-figure",
        )

    __str__ = __html__

    def _axes(self) -> list[Html]:
        left, right, top, bottom = self._left, self._right, self._top, self._bottom
        grid, frame, texts = "", "", []
        for value, text in self._x_ticks:
            x, _ = self.spot(value, self.y.low)
            grid += f"M{x:.1f} {top}V{bottom}" * self.x.grid
            frame += f"M{x:.1f} {bottom}v4"
            texts.append(_text(text, x, bottom + 17, "middle"))
        for value, text in self._y_ticks:
            _, y = self.spot(self.x.low, value)
            grid += f"M{left} {y:.1f}H{right}" * self.y.grid
            texts.append(_text(text, left - 6, y + 4, "end"))
        frame += f"M{left} {bottom}H{right}" * bool(self._x_ticks)
        frame += f"M{left} {top}V{bottom}" * bool(self._y_ticks)
        if self.x.label:
            texts.append(_text(self.x.label, (left + right) / 2, self.height - 5, "middle"))
        if self.y.label:
            texts.append(_text(self.y.label, 2, 13, "start"))
        return [tag.path(d=grid, class_="kz-rules"), tag.path(d=frame, class_="kz-axes"), *texts]


def _width(text: str) -> int:
    return sum(LETTER_WIDTH if sign.isalpha() else DIGIT_WIDTH for sign in text)


def _text(text: object, x: float, y: float, anchor: str, style: Style | None = None) -> Html:
    return tag.text(text, x=f"{x:.1f}", y=f"{y:.1f}", text_anchor=anchor, data_style=style)
