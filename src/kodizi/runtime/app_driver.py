"""Runs an app for the build, the page and tests. Nothing is remembered from call to call."""

import binascii
import linecache
import pickle
import sys
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, NotRequired, TypedDict

from kodizi.kit.app import Action, App, Refusal
from kodizi.kit.html import fragment
from kodizi.messages import translator
from kodizi.runtime.apps import saving
from kodizi.runtime.apps.trust import NotPlain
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


def respond(source: Source, first: str, state: str, event: Event) -> dict[str, str]:
    return step(_as_built(source, first), state, event, source["module"])


def resume(source: Source, first: str, saved: str) -> dict[str, str]:
    return resumed(_as_built(source, first), saved, source["module"])


def resumed(app: App[Any], saved: str, home: str) -> dict[str, str]:
    """The state and view for a saved text, or why it does not fit the app as it is now."""
    try:
        return {**drawn(app, saving.restore(saved, app.start, home)), "saved": saved}
    except Exception as error:
        return {"unfit": f"{type(error).__name__}: {error}"}


def step(app: App[Any], state: str, event: Event, home: str) -> dict[str, str]:
    """The next state, its view and its saved text; or a refusal and its field."""
    current = _unpacked(state)
    try:
        following = _apply(app, current, event)
    except Refusal as refusal:
        return {"refusal": str(refusal), "field": refusal.field}
    if following is None:
        action = "a link" if event["kind"] == "link" else f"the action {event['name']!r}"
        raise TypeError(f"the app gave no state for {action}. Return the next state.")
    try:
        kept = {"saved": saving.save(following, app.start, home)}
    except NotPlain as error:
        kept = {"unsaveable": str(error)}
    return drawn(app, following) | kept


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


def _as_built(source: Source, first: str) -> App[Any]:
    """With the first state that the page shows: one that is drawn at random differs here."""
    return replace(load(source), start=_unpacked(first))


def _unpacked(state: str) -> object:
    # Only `drawn` makes what is unpickled here, and the page neither stores nor shares it.
    return pickle.loads(binascii.a2b_base64(state))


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
