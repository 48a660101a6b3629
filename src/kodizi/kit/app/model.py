"""What the author of an app works with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from kodizi.kit.numbers import NumberError, read_number

State = TypeVar("State")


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
