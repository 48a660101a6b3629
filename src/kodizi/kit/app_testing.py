"""Plays an app in a test as a reader would: by the labels in its view, with no browser."""

import json
from fractions import Fraction
from html.parser import HTMLParser
from typing import Any, Literal
from xml.etree.ElementTree import Element, TreeBuilder

from kodizi.kit.app import App
from kodizi.kit.html import VOID_TAGS
from kodizi.runtime.app_driver import Event, drawn, resumed, step

MOST_TIMERS = 1000


class Player:
    """`html` is the view. After a refusal, `message` and `refused_field` say why and where."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._home = getattr(app.view, "__module__", "")
        self._show(drawn(app, app.start))

    @property
    def text(self) -> str:
        return _text(self._root)

    @property
    def buttons(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        return [_name(each) for each in self._root.iter("button") if _is_enabled(each)]

    def part(self, name: str) -> str:
        """The text of the element with this `data-part`."""
        return _text(_only(self._root.findall(f".//*[@data-part='{name}']"), f"part {name!r}"))

    def press(self, label: str) -> None:
        found = [b for b in self._root.iter("button") if _name(b) == label and _is_enabled(b)]
        pressed = _only(found, f"button {label!r} among {self.buttons}")
        fields = {
            field.attrib["name"]: field.attrib["value"]
            for form in self._root.iter("form")
            if pressed in form.iter()
            for field in form.iterfind(".//*[@data-typed]")
        }
        name, value = json.loads(pressed.attrib["data-action"])
        self._send("value", name, value, fields)

    def set(self, label: str, value: object) -> None:
        """Types in a field, moves a slider, ticks a checkbox or picks an option by its text."""
        control = self._labelled(label)
        name = control.attrib["name"]
        if "data-typed" in control.attrib:
            control.set("value", str(value))
            if "data-live" in control.attrib:
                self._send_text(name, str(value))
        elif control.get("type") == "range":
            low, high = Fraction(control.attrib["min"]), Fraction(control.attrib["max"])
            if not low <= Fraction(str(value)) <= high:
                raise ValueError(f"the slider {label!r} runs from {low} to {high}.")
            self._send("number", name, str(value), {})
        elif control.tag == "select":
            option = _only([each for each in control if _text(each) == value], f"option {value!r}")
            self._send("value", name, json.loads(option.attrib["value"]), {})
        else:
            self._send("value", name, bool(value), {})

    def wait(self) -> None:
        """Lets the view's timers run until it has none left."""
        for _ in range(MOST_TIMERS):
            timer = self._root.find(".//*[@data-after]")
            if timer is None:
                return
            name, value = json.loads(timer.attrib["data-action"])
            self._send("value", name, value, {})
        raise TimeoutError(f"the app still has a timer after {MOST_TIMERS} of them.")

    @property
    def link(self) -> str:
        """The text that the view's share button puts in a link."""
        return _only(self._root.findall(".//*[@data-share]"), "share button").attrib["data-share"]

    def open_link(self, text: str) -> None:
        self._send("link", "", text, {})

    def reload(self) -> None:
        """Goes on from the saved state, as a reader does after a reload."""
        if "unsaveable" in self._reply:
            raise ValueError(f"the state cannot be saved: it holds {self._reply['unsaveable']}.")
        if "saved" in self._reply:
            reply = resumed(self._app, self._reply["saved"], self._home)
            if "unfit" in reply:
                raise ValueError(f"the saved state cannot be drawn: {reply['unfit']}")
            self._show(reply)

    def _send_text(self, name: str, text: str) -> None:
        """What is typed in the other fields outlasts the redraw, as it does on the page."""
        typed = {each.attrib["name"]: each.attrib["value"] for each in self._typed_fields()}
        self._send("value", name, text, {})
        for each in self._typed_fields():
            each.set("value", typed.get(each.attrib["name"], each.attrib["value"]))

    def _typed_fields(self) -> list[Element]:
        return self._root.findall(".//*[@data-typed]")

    def _labelled(self, label: str) -> Element:
        found = [
            control
            for holder in self._root.iter("label")
            for control in holder.iterfind("*[@name]")
            if label == control.get("aria-label", " ".join(map(_text, holder.iterfind("span"))))
        ]
        return _only(found, f"control labelled {label!r}")

    def _send(
        self, kind: Literal["value", "number", "link"], name: str, value: Any, fields: Any
    ) -> None:
        event: Event = {"kind": kind, "name": name, "value": value, "fields": fields}
        reply = step(self._app, self._reply["state"], event, self._home)
        if "refusal" in reply:
            self.message, self.refused_field = reply["refusal"], reply["field"]
        else:
            self._show(reply)

    def _show(self, reply: dict[str, str]) -> None:
        self._reply, self.html = reply, reply["html"]
        self.message = self.refused_field = ""
        parser = _TreeParser()
        parser.feed(f"<div>{self.html}</div>")
        self._root = parser.builder.close()


class _TreeParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in VOID_TAGS:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_TAGS:
            self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def _text(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def _name(button: Element) -> str:
    return button.get("aria-label") or _text(button)


def _is_enabled(button: Element) -> bool:
    return button.get("aria-disabled") != "true"


def _only(found: list[Element], what: str) -> Element:
    if len(found) != 1:
        raise LookupError(f"the view has {'more than one' if found else 'no'} {what}.")
    return found[0]
