"""An app is a state, a function that applies an action, and a function that draws the state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from kodizi.kit.controls import Number, slider
from kodizi.kit.html import tag
from kodizi.runtime.numbers import NumberError, read_number

State = TypeVar("State")
Values = dict[str, int | Fraction]


class Refusal(Exception):
    """Keeps the state as it was and shows the message: beside `field`, if the view has it."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Action:
    """The name and value of the control that was used, and the text in the fields of its form."""

    name: str
    value: Any = None
    fields: Mapping[str, str] = field(default_factory=dict)

    def number(self, name: str) -> Fraction:
        """The number in a field. Anything else is refused with a message beside that field."""
        try:
            return read_number(self.fields[name])
        except NumberError as error:
            raise Refusal(str(error), name) from None


@dataclass(frozen=True)
class App(Generic[State]):
    """`start` is the first state: any value that `pickle` takes.

    `update` returns the next state, and may change the one that it is given. `open_link` does
    the same for the text of a shared link. `styles` names CSS files beside the app's file.
    """

    start: State
    update: Callable[[State, Action], State]
    view: Callable[[State], Any]
    open_link: Callable[[State, str], State] | None = None
    styles: Sequence[str] = ()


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
    """The simplest app. `draw` takes each slider's value by name: an int or an exact Fraction."""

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
