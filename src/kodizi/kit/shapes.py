"""SVG shapes in a figure's own units. Each style differs in more than colour."""

from collections.abc import Sequence
from typing import NamedTuple

from kodizi.kit.html import Html, tag

Spot = tuple[float, float]
Style = int | str
HATCH_GAP = 6

MARKERS = {
    "circle": "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "square": "m-4-4h8v8h-8z",
    "triangle": "m0-5.5l5.2 9.3h-10.4z",
    "diamond": "m0-5.6l5.6 5.6-5.6 5.6-5.6-5.6z",
    "cross": "m0-2l3.4-3.4 2 2-3.4 3.4 3.4 3.4-2 2-3.4-3.4-3.4 3.4-2-2 3.4-3.4-3.4-3.4 2-2z",
    "star": "m0-7l2 4.5 4.8.4-3.6 3.2 1 4.8-4.2-2.5-4.2 2.5 1-4.8-3.6-3.2 4.8-.4z",
    "ring": "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z",
}


class Look(NamedTuple):
    marker: str
    dashes: str | None
    hatches: tuple[Spot, ...]  # the normal of each family of lines


RISING, FALLING, LEVEL, UPRIGHT = (0.7071, 0.7071), (0.7071, -0.7071), (0.0, 1.0), (1.0, 0.0)
LOOKS: dict[Style, Look] = {
    0: Look("circle", None, ()),
    1: Look("square", "7 4", (RISING,)),
    2: Look("triangle", "1 4", (FALLING,)),
    3: Look("diamond", "8 4 1 4", (RISING, FALLING)),
    4: Look("cross", "3 4", (LEVEL,)),
    5: Look("star", "12 4", (UPRIGHT,)),
    "good": Look("circle", None, ()),
    "bad": Look("cross", "7 4", (RISING, FALLING)),
    "mark": Look("star", None, (FALLING,)),
    "ink": Look("circle", None, ()),
    "muted": Look("circle", "3 4", ()),
}


def look_of(style: Style) -> Look:
    if style not in LOOKS:
        raise ValueError(f"unknown style {style!r}. Choose from: {', '.join(map(repr, LOOKS))}.")
    return LOOKS[style]


def stroke(spots: Sequence[Spot], style: Style, dashed: bool | None = None) -> Html:
    dashes = look_of(style).dashes
    if dashed is not None:
        dashes = (dashes or "5 4") if dashed else None
    return tag.path(d=_path(spots), class_="kz-stroke", data_style=style, stroke_dasharray=dashes)


def marker(spot: Spot, style: Style, shape: str | None = None, hollow: bool = False) -> Html:
    usual = look_of(style).marker
    shape = shape or usual
    if shape not in MARKERS:
        raise ValueError(f"unknown shape {shape!r}. Choose from: {', '.join(MARKERS)}.")
    kind = "kz-stroke" if shape == "ring" else "kz-hollow" if hollow else "kz-marker"
    return tag.path(d=_path([spot]) + MARKERS[shape], class_=kind, data_style=style)


def region(corners: Sequence[Spot], style: Style, hatched: bool = True) -> Html:
    normals = look_of(style).hatches
    lines = "".join(_hatch(corners, normal) for normal in normals) if hatched else ""
    return tag.g(
        tag.path(d=_path(corners) + "z", class_="kz-region"),
        tag.path(d=lines, class_="kz-hatch") if lines else None,
        data_style=style,
    )


def _path(spots: Sequence[Spot]) -> str:
    if not spots:
        raise ValueError("a line or an area needs at least one point.")
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in spots)


def _hatch(corners: Sequence[Spot], normal: Spot) -> str:
    """Lines cut to the polygon. An SVG pattern would need an id, unique in the whole page."""
    depths = [(x * normal[0] + y * normal[1]) / HATCH_GAP for x, y in corners]
    crossings: dict[int, list[Spot]] = {}
    for index, (x, y) in enumerate(corners):
        (from_x, from_y), start, end = corners[index - 1], depths[index - 1], depths[index]
        # Lines beyond any figure's size are not drawn, however far the polygon reaches.
        for line in range(
            max(int(min(start, end) // 1) + 1, -300), min(int(max(start, end) // 1), 300) + 1
        ):
            share = (line - start) / (end - start)
            spot = (from_x + share * (x - from_x), from_y + share * (y - from_y))
            crossings.setdefault(line, []).append(spot)
    for spots in crossings.values():
        spots.sort(key=lambda spot: spot[0] * normal[1] - spot[1] * normal[0])
    return "".join(
        _path(spots[index : index + 2])
        for spots in crossings.values()
        for index in range(0, len(spots), 2)
    )
