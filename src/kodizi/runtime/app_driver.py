"""Runs an app for the build, the page and tests. Nothing is remembered from call to call."""

import binascii
import linecache
import pickle
import sys
from fractions import Fraction
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, NotRequired, TypedDict

from kodizi.kit.app import Action, App, Refusal
from kodizi.kit.html import fragment
from kodizi.messages import translator
from kodizi.runtime.formatting import current_locale

LONGEST_LINK = 8000


class Source(TypedDict):
    module: str
    code: NotRequired[str]  # of an app that is written inside its fence


class Event(TypedDict):
    kind: Literal["value", "number", "link"]
    name: str
    value: Any
    fields: dict[str, str]


def begin(source: Source) -> dict[str, Any]:
    """The first state and view, and the names of the style sheets."""
    app = load(source)
    styles = [app.styles] if isinstance(app.styles, str) else list(app.styles)
    return {**drawn(app, app.start), "styles": styles}


def respond(source: Source, state: str, event: Event) -> dict[str, str]:
    return step(load(source), state, event)


def step(app: App[Any], state: str, event: Event) -> dict[str, str]:
    """The next state and view, or a refusal and its field."""
    # Only `drawn` makes what is unpickled here. A link's text goes to `open_link`, as text.
    current = pickle.loads(binascii.a2b_base64(state))
    try:
        following = _apply(app, current, event)
    except Refusal as refusal:
        return {"refusal": str(refusal), "field": refusal.field}
    if following is None:
        action = "a link" if event["kind"] == "link" else f"the action {event['name']!r}"
        raise TypeError(f"the app gave no state for {action}. Return the next state.")
    return drawn(app, following)


def drawn(app: App[Any], state: object) -> dict[str, str]:
    packed = binascii.b2a_base64(pickle.dumps(state, protocol=5), newline=False).decode()
    view = app.view(state)
    if view is None:
        raise TypeError("the app's view returned None. Return what it draws.")
    return {"state": packed, "html": fragment(view)}


def load(source: Source) -> App[Any]:
    name = source["module"]
    if "code" in source and name not in sys.modules:
        _define_module(name, source["code"])
    app = getattr(import_module(name), "app", None)
    if not isinstance(app, App):
        raise TypeError("this code defines no app. End it with `app = App(start, update, view)`.")
    return app


def _define_module(name: str, code: str) -> None:
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look it up there
    try:
        exec(compile(code, name, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise


def _apply(app: App[Any], state: object, event: Event) -> object:
    value = event["value"]
    if event["kind"] == "link":
        t = translator("app", current_locale().language)
        if app.open_link is None:
            raise Refusal(t("link_unwanted"))
        if len(value) > LONGEST_LINK:
            raise Refusal(t("link_too_long", most=LONGEST_LINK))
        return app.open_link(state, value)
    if event["kind"] == "number":
        # A slider reports a third as 0.333333333333.
        number = Fraction(value).limit_denominator(10**9)
        value = number.numerator if number.denominator == 1 else number
    return app.update(state, Action(event["name"], value, event["fields"]))
