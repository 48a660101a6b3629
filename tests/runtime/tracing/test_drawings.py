"""`#: @draw` and `#: @setup`."""

import pytest

from support.replay import notes, output

COUNTING = """
#: @setup from kodizi.kit.html import tag
for n in range(3):
    half = n // 2  #: @draw tag.b(half)
print("tag" in globals())
"""


def drawings(result):
    return [step["drawing"] for step in result["trace"]["steps"] if "drawing" in step]


def test_a_drawing_is_kept_when_it_differs_and_its_setup_is_unseen(run):
    result = run(COUNTING)
    assert drawings(result) == ["<b>0</b>", "<b>1</b>"]
    assert output(result) == "False\n"
    assert result["trace"]["pictures"]["figures"] == 1


def test_drawings_combine_with_conditions_and_notes(run):
    result = run("""
        #: @setup unit = "cm"
        for n in range(4):
            pass  #: @if n == 1: One {unit}.
            #: @visit 3: @draw ["third ",
            #:     n]
            #: @else: @draw "<other>"
    """)
    assert drawings(result) == ["&lt;other&gt;", "third 2", "&lt;other&gt;"]
    assert notes(result) == ["One cm."]


def test_a_drawing_follows_its_line_and_is_dropped_if_it_raises(run):
    moved = run(COUNTING, edited=lambda code: "x = 1\n" + code.replace("range(3)", "range(4, 6)"))
    assert drawings(moved) == ["<b>2</b>"]
    broken = run(COUNTING, edited=lambda code: code.replace("half =", "halF ="))
    assert (drawings(broken), broken["error"], "note_error" in broken) == ([], None, False)


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("@draw 1 / 0", "the drawing raised ZeroDivisionError"),
        ("@draw (", "cannot read this note"),
        ("@setup import nowhere", "`@setup` raised ModuleNotFoundError"),
        ("@if x: @setup y = 1", "`@setup` runs once"),
        ("@darw x", "@draw"),
        (r"@if x: $\wrong$", r"unknown command \wrong"),
    ],
)
def test_a_fault_fails_the_build_with_its_line(folder, comment, cause):
    folder.page(f'```python exec="on" trace="on"\nx = 1  #: Fine.\n#: {comment}\n```\n')
    (problem,) = folder.problems()
    assert "index.md:3" in problem
    assert cause in problem


def test_a_format_applies_to_an_arrays_numbers(run):
    result = run("""
        import numpy as np, pandas as pd
        m = np.array([[0.25, 1], [2, 3]])  #: {m:.1f} {m[1]}
        s = pd.Series({"a": 0.5})  #: {s:.0%}
    """)
    assert notes(result) == ["[[0,2; 1,0]; [2,0; 3,0]] [2. 3.]", "{a: %50}"]


def test_a_printed_figure_is_an_image_among_the_text(run):
    result = run("""
        from kodizi.kit.table import table
        print("<b>", table([[1]]))
        print("end")
    """)
    chunks = [chunk for step in result["trace"]["steps"] for chunk in step.get("output", [])]
    assert [stream for stream, _ in chunks] == ["out", "image", "out"]
    assert (chunks[0][1], chunks[2][1]) == ("<b> ", "end\n")
