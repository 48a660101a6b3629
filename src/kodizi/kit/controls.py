"""The controls of an app. Each one sends `Action(name, value)`; a value is anything JSON takes."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from kodizi.kit.html import Html, tag
from kodizi.runtime.formatting import format_value

Number = int | float | Fraction


def button(
    label: object,
    name: str,
    value: object = None,
    *,
    enabled: bool = True,
    look: Literal["primary", "quiet"] | None = None,
    **attributes: object,
) -> Html:
    """Inside a form it also sends the fields, and Enter there presses the first primary button."""
    usual = {
        "type": "submit" if look == "primary" else "button",
        "class_": "kz-button",
        "data_look": look,
        "data_action": _action(name, value),
        "data_key": name if value is None else f"{name} {value}",
        # Unlike `disabled`, this leaves the keyboard's focus where it is.
        "aria_disabled": None if enabled else True,
    }
    return tag.button(label, **usual | attributes)


def choices(label: str, name: str, value: object, options: Mapping[Any, object]) -> Html:
    """A row of buttons, one for each value and label in `options`. That of `value` is pressed."""
    return tag.div(
        tag.span(label, class_="kz-caption", aria_hidden=True),
        (button(text, name, each, aria_pressed=each == value) for each, text in options.items()),
        class_="kz-row kz-choices",
        role="group",
        aria_label=label,
    )


def select(label: object, name: str, value: object, options: Mapping[Any, str]) -> Html:
    """Like `choices`, as a drop-down list."""
    entries = [
        tag.option(text, value=json.dumps(each), selected=each == value)
        for each, text in options.items()
    ]
    control = tag.select(entries, class_="kz-field", name=name, data_key=name, data_live=True)
    return tag.div(tag.label(tag.span(label), control, class_="kz-labelled"))


def slider(
    label: object,
    name: str,
    value: Number,
    low: Number,
    high: Number,
    step: Number = 1,
    *,
    spec: str = "g",
    shown: str | None = None,
) -> Html:
    """Sends an int or an exact Fraction while it moves. `shown` replaces the value's text."""
    if not (low <= value <= high and step > 0):
        raise ValueError(
            f"the slider {name!r} cannot stand at {value}: it runs from {low} to {high} "
            f"in steps of {step}."
        )
    text = format_value(value, spec) if shown is None else shown
    control = tag.input(
        type="range",
        min=low,
        max=high,
        step=step,
        value=value,
        name=name,
        aria_valuetext=text,
        autocomplete="off",  # or a reload would bring back a position that the state lacks
        data_key=name,
        data_live=True,
    )
    heading = tag.span(label), tag.b(text, aria_hidden=True)
    return tag.div(tag.label(heading, control, class_="kz-labelled"))


def checkbox(label: object, name: str, value: bool) -> Html:
    """Sends True or False."""
    control = tag.input(
        type="checkbox", name=name, checked=value, autocomplete="off", data_key=name, data_live=True
    )
    return tag.label(control, tag.span(label), class_="kz-checkbox")


def form(*children: object) -> Html:
    """Holds fields and the buttons that send them."""
    return tag.form(children, class_="kz-form", novalidate=True)


def field(
    label: object, name: str, value: object = "", *, live: bool = False, **attributes: object
) -> Html:
    """A line of text, for use inside a form. A `live` one also sends its text as it is typed."""
    usual = {
        "type": "text",
        "class_": "kz-field",
        "name": name,
        "value": format_value(value),
        "autocomplete": "off",
        "data_key": f"field {name}",
        "data_typed": True,
        "data_live": live or None,
    }
    control = tag.input(**usual | attributes)
    return tag.div(tag.label(tag.span(label), control, class_="kz-labelled"))


def after(seconds: float, name: str, value: object = None) -> Html:
    """Sends its action when the view has stood this long. In the first view it does nothing."""
    return tag.span(hidden=True, data_after=round(1000 * seconds), data_action=_action(name, value))


def share(label: object, text: str) -> Html:
    """A button that copies a link. Whoever opens it has `text` passed to the app's `open_link`."""
    return tag.button(label, type="button", class_="kz-button", data_share=text, data_key="share")


def status(*children: object, **attributes: object) -> Html:
    """Text that a screen reader speaks whenever it changes."""
    return tag.div(children, **{"role": "status", "data_key": "status"} | attributes)


def row(*children: object) -> Html:
    """Controls side by side, on as many lines as they need."""
    return tag.div(children, class_="kz-row")


def columns(*children: object) -> Html:
    """Equal columns, as many as there is room for."""
    return tag.div(children, class_="kz-columns")


def _action(name: str, value: object) -> str:
    return json.dumps([name, value], ensure_ascii=False, allow_nan=False, separators=(",", ":"))
