"""The simplest app: a drawing that follows its sliders."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from kodizi.kit.app.model import Action, App
from kodizi.kit.controls import Number, slider
from kodizi.kit.html import tag

Values = dict[str, int | Fraction]


class Slider(NamedTuple):
    label: str
    low: Number
    high: Number
    start: Number | None = None  # the low end, unless given
    step: Number = 1
    spec: str = "g"


def with_sliders(
    draw: Callable[..., object], /, *, styles: Sequence[str] = (), **sliders: Slider
) -> App[Values]:
    """`draw` takes each slider's value by its name, as an int or an exact Fraction."""

    def update(values: Values, action: Action) -> Values:
        return values | {action.name: action.value}

    def view(values: Values) -> object:
        controls = [
            slider(each.label, name, values[name], each.low, each.high, each.step, spec=each.spec)
            for name, each in sliders.items()
        ]
        return tag.div(controls, class_="kz-columns kz-sliders"), draw(**values)

    return App({name: _start(each) for name, each in sliders.items()}, update, view, styles=styles)


def _start(control: Slider) -> int | Fraction:
    number = Fraction(str(control.low if control.start is None else control.start))
    return number.numerator if number.denominator == 1 else number
