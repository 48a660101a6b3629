import re
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.kit import shapes
from kodizi.kit.bars import bar_chart
from kodizi.kit.figure import Axis, Figure


def spots(path):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def test_alternative_labels_legend_and_caption_stay_text():
    figure = Figure('"a" < b', caption="<c>")
    figure.point(0.5, 0.5, "<p>", legend="<l>")
    made = fromstring(str(figure))
    assert made.find("svg[@role='img']").get("aria-label") == '"a" < b'
    assert {"<p>", "<l>", "<c>", "0,2"} <= set(made.itertext())


def test_data_coordinates_rise_to_the_right_and_upwards():
    figure = Figure("a", x=Axis(10, 20), y=Axis(-1, 1))
    (left, bottom), (right, top) = figure.spot(10, -1), figure.spot(20, 1)
    assert 0 < left < right < 320
    assert 0 < top < bottom < figure.height
    assert figure.spot(15, 0) == ((left + right) / 2, (top + bottom) / 2)


@settings(derandomize=True)
@given(st.integers(-1000, 1000), st.integers(1, 1000), st.integers(-4, 4))
def test_automatic_ticks_are_few_distinct_and_in_range(low, length, power):
    axis = Axis(low * 10.0**power, (low + length) * 10.0**power)
    ticks = axis.labelled_ticks()
    assert 2 <= len({text for _, text in ticks}) == len(ticks) <= 7
    assert all(-1e-6 <= axis.share(value) <= 1 + 1e-6 for value, _ in ticks)


def test_whole_number_ticks_take_a_whole_number_format():
    assert [text for _, text in Axis(0, 100, spec="d").labelled_ticks()][:2] == ["0", "20"]


@pytest.mark.parametrize(
    "draw", [shapes.stroke, shapes.region, lambda s, n: shapes.marker(s[0], n)]
)
def test_series_differ_without_colour(draw):
    drawn = [draw([(0, 0), (40, 0), (40, 40)], style) for style in range(6)]
    assert len({re.sub(r'data-style="\d"', "", each) for each in drawn}) == 6


def test_hatching_stays_out_of_a_polygons_notch():
    u_shape = [(0, 1), (20, 1), (20, 40), (40, 40), (40, 1), (60, 1), (60, 59), (0, 59)]
    ends = spots(fromstring(shapes.region(u_shape, 4))[1])
    assert [x for x, y in ends if y == 12] == [0, 20, 40, 60]
    assert [x for x, y in ends if y == 48] == [0, 60]


def test_bars_are_proportional_and_an_undefined_one_says_so():
    made = fromstring(str(bar_chart("a", ["x", "y", "z"], {"A": [1, 3, None]})))
    heights = [spots(bar)[0][1] - spots(bar)[2][1] for bar in made.iterfind("svg/g/path")]
    assert heights[1] == pytest.approx(3 * heights[0], abs=0.3)
    assert heights[2] == 0
    assert "tanımsız" in made.itertext()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: Figure(" "), "text alternative"),
        (lambda: Figure("a", x=Axis(1, 1)), "Give it a range"),
        (lambda: Figure("a").point(None, 0), "undefined values"),
        (lambda: Figure("a").point(0, float("nan")), "undefined values"),
        (lambda: Figure("a").point(0, 0, style="red"), "unknown style"),
        (lambda: Figure("a").point(0, 0, shape="blob"), "unknown shape"),
        (lambda: Figure("a").text(0, 0, "t", side="up"), "unknown side"),
        (lambda: Figure("a").line([]), "at least one point"),
        (lambda: bar_chart("a", ["x"], {"A": [1, 2]}), "2 values for 1 categories"),
    ],
)
def test_mistakes_are_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
