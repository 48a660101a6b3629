import pytest

from kodizi.blocks.trace.note_markup import note_html, note_markup


def shown(text, *values):
    return note_html({"marked_up": [(0, list(values))]}, [note_markup(text)])


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and 2 * 3 * 4 and x**2 + y**2",
        "{a}*{b}*{c} and (a+b)*c*(d)",
        "ilk_bolge ve son_bolge, __init__, _gizli",
        "$5 or $6, 5$ ya da 6$, ${a} to ${b}, {a}$ ya da {b}$",
        "f(*args, **options) and a < b & c",
        r"C:\dosya and a ` alone",
    ],
)
def test_signs_that_are_no_markup_stay_text(text):
    assert note_markup(text) is None


def test_code_and_emphasis():
    assert shown(r"`a[i] < *x*` **çok** *az*, _bu_ \*değil\*") == (
        "<code>a[i] &lt; *x*</code> <strong>çok</strong> <em>az</em>, <em>bu</em> *değil*"
    )


def test_values_stay_text_wherever_they_stand():
    html = shown(r"**{a}** `{b}` $\frac{c}{2}$", "*<i>*", "`", r"\x<", "2")
    assert html.startswith("<strong>*&lt;i&gt;*</strong> <code>`</code>")
    assert r"<mfrac><mrow><mn>\x&lt;</mn></mrow><mrow><mn>2</mn></mrow></mfrac>" in html
