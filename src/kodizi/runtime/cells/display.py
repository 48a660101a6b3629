"""Shows a value in the richest form that it offers, by Jupyter's `_repr_*_` methods."""

import builtins
import sys
from binascii import b2a_base64
from collections.abc import Callable
from typing import Any

from kodizi.runtime.cells.pretty import pretty
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.terminal import show_image

use_pristine_builtins(globals())

# Whoever draws the output converts what stands between these. It is not escaped.
MARKDOWN_START, MARKDOWN_END = "<markdown>", "</markdown>"
_display_numbers: dict[object, int] = {}


def _html(text: str) -> str:
    return f"<div>{text}</div>"


def _markdown(text: str) -> str:
    return MARKDOWN_START + text + MARKDOWN_END


def _picture(kind: str, data: str | bytes) -> str:
    """A text is base64 already."""
    text = data if isinstance(data, str) else b2a_base64(data).decode()
    return f"data:image/{kind};base64,{''.join(text.split())}"


# By Jupyter's order of preference: each type's method, and how it becomes an "image" chunk.
FORMS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "text/html": ("_repr_html_", _html),
    "text/markdown": ("_repr_markdown_", _markdown),
    "text/latex": ("_repr_latex_", _markdown),
    "image/svg+xml": ("_repr_svg_", lambda text: _picture("svg+xml", text.encode())),
    "image/png": ("_repr_png_", lambda data: _picture("png", data)),
    "image/jpeg": ("_repr_jpeg_", lambda data: _picture("jpeg", data)),
}


def show_value(value: object) -> None:
    if value is not None:
        display(value)
        vars(builtins)["_"] = value


class DisplayHandle:
    def __init__(self, display_id: object) -> None:
        self.display_id = display_id

    def update(self, value: Any, **options: Any) -> None:
        display(value, display_id=self.display_id, **options)


def display(*values: Any, raw: bool = False, display_id: object = None, **_: object) -> Any:
    """What is shown under a `display_id` takes the place of the cell's last such output."""
    display_id = object() if display_id is True else display_id
    for value in values:
        if own := _method(value, "_ipython_display_"):
            own()
            continue
        rich, plain = _forms(value, raw)
        if display_id:
            from html import escape

            number = _display_numbers.setdefault(display_id, len(_display_numbers))
            show_image(f"<!--{number}-->{rich or f'<pre>{escape(plain)}</pre>'}")
        elif rich:
            show_image(rich)
        else:
            print(plain)
    return DisplayHandle(display_id) if display_id else None


def _forms(value: Any, is_bundle: bool) -> tuple[str, str]:
    """Its rich form, or else its text."""
    if _is_a(value, "matplotlib.figure", "Figure"):
        from kodizi.runtime.figures import data_url

        sys.modules["matplotlib.pyplot"].close(value)  # or the cell's end would show it again
        return data_url(value), ""
    if _is_a(value, "kodizi.kit.html", "Html") or _is_a(value, "kodizi.kit.figure", "Figure"):
        return _html(str(value)), ""
    bundle = value if is_bundle else _ask(value, "_repr_mimebundle_", include=None, exclude=None)
    rich = _richest(bundle or {}, value)
    return rich, "" if rich else (bundle or {}).get("text/plain") or pretty(value)


def _richest(bundle: dict[str, Any], value: object) -> str:
    for kind, (method, as_chunk) in FORMS.items():
        if data := bundle.get(kind) or _ask(value, method):
            return as_chunk(data)
    return ""


def _is_a(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _method(value: object, name: str) -> Any:
    """Of its class: a class is not its own instance, and `__getattr__` may answer to any name."""
    return getattr(value, name) if callable(getattr(type(value), name, None)) else None


def _ask(value: object, name: str, **arguments: object) -> Any:
    try:
        answer = method(**arguments) if (method := _method(value, name)) else None
    except NotImplementedError:
        return None
    return answer[0] if isinstance(answer, tuple) else answer  # the second is its metadata
