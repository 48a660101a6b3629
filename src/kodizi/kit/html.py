"""Builds HTML in which text stays text.

>>> print(tag.p("a < b: ", tag.b(0.5), class_="note"))
<p class="note">a &lt; b: <b>0,5</b></p>
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from kodizi.runtime.formatting import format_value

VOID_TAGS = frozenset({"area", "br", "col", "hr", "img", "input", "source", "track", "wbr"})
NAME = re.compile(r"[A-Za-z][A-Za-z0-9:-]*")
# Markdown's signs are escaped too, so that a printed element passes through it unchanged.
ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    | {sign: f"&#{ord(sign)};" for sign in "\\`*_{}[]|$~^\n\t"}
)


class Html(str):
    """Finished markup. Joining it with `+` or in an f-string makes it ordinary text again."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


def raw(markup: str) -> Html:
    """Markup that is used as written. Never pass it what a student typed."""
    return Html(markup)


def fragment(*children: object) -> Html:
    """The children one after another. Lists are flattened; None and False are left out."""
    return Html("".join(map(_markup, children)))


def element(name: str, /, *children: object, **attributes: object) -> Html:
    """`class_` is `class` and `data_part` is `data-part`. None and False leave an attribute out."""
    start = _checked(name) + "".join(_attribute(*each) for each in attributes.items())
    if name not in VOID_TAGS:
        return Html(f"<{start}>{fragment(*children)}</{name}>")
    if children:
        raise ValueError(f"<{name}> cannot hold anything. Put the content beside it.")
    return Html(f"<{start}>")


class Tags:
    """`tag.p(…)` is `element("p", …)`."""

    def __getattr__(self, name: str) -> Callable[..., Html]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(element, name.rstrip("_").replace("_", "-"))


tag = Tags()


def _markup(child: object) -> str:
    if child is None or child is False:
        return ""
    if hasattr(child, "__html__"):
        return str(child.__html__())
    if isinstance(child, list | tuple | Iterator):
        return fragment(*child)
    return format_value(child).translate(ESCAPES)


def _attribute(key: str, value: object) -> str:
    name = _checked(key.rstrip("_").replace("_", "-"))
    if isinstance(value, bool) and name.startswith("aria-"):
        value = str(value).lower()
    if value is None or value is False:
        return ""
    if value is True:
        return f" {name}"
    if isinstance(value, list | tuple):
        value = " ".join(str(word) for word in value if word)
    elif hasattr(value, "as_integer_ratio") and not isinstance(value, int):
        value = format(float(value), ".12g")  # type: ignore[arg-type]  # browsers read a point
    return f' {name}="{str(value).translate(ESCAPES)}"'


def _checked(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not a name for a tag or an attribute.")
    return name
