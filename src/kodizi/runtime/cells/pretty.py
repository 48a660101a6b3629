"""A value's text as a notebook lays it out. `pprint` sorts dicts and splits strings instead."""

from contextlib import suppress
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

WIDTH = 79
MOST_ITEMS = 1000
BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    dict: ("{", "}"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
}


def pretty(value: Any, indent: int = 0, around: tuple[int, ...] = (), column: int = 0) -> str:
    kind = type(value)
    if kind is type:
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    if kind not in BRACKETS or not value:
        return repr(value).replace("\n", "\n" + " " * indent)
    opening, closing = BRACKETS[kind]
    if id(value) in around:
        return f"{opening}...{closing}"
    inner, around, items = indent + len(opening), (*around, id(value)), value
    if kind in (set, frozenset):
        with suppress(TypeError):
            items = sorted(value)
    parts = []
    for _, item in zip(range(MOST_ITEMS), items, strict=False):
        text = pretty(item, inner, around)
        if kind is dict:
            text += ": " + pretty(value[item], inner, around, len(text) + 2)
        parts.append(text)
    parts += ["..."] * (len(value) > MOST_ITEMS)
    closing = ",)" if kind is tuple and len(value) == 1 else closing
    line = opening + ", ".join(parts) + closing
    if indent + column + len(line) <= WIDTH and "\n" not in line:
        return line
    return opening + (",\n" + " " * inner).join(parts) + closing
