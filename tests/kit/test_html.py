from fractions import Fraction
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import markdown

from kodizi.kit.html import element, fragment, raw, tag


def test_text_and_attributes_are_escaped_but_raw_markup_is_not():
    made = tag.p("<i>", raw("<br>"), title='"><x')
    assert made == '<p title="&quot;&gt;&lt;x">&lt;i&gt;<br></p>'


def test_numbers_are_localised_in_text_but_not_in_attributes():
    assert tag.b(0.5, value=Fraction(1, 4), max=3) == '<b value="0.25" max="3">0,5</b>'


def test_children_are_flattened_and_only_none_and_false_are_dropped():
    assert fragment([0, None], (n for n in (False, "a")), "") == "0a"


def test_attribute_names_and_flags():
    made = tag.input(class_=["a", None, "b"], data_x=0, checked=True, id=None, aria_pressed=False)
    assert made == '<input class="a b" data-x="0" checked aria-pressed="false">'


def test_joining_with_text_never_makes_markup():
    assert tag.p(tag.br() + "<x>") == "<p>&lt;br&gt;&lt;x&gt;</p>"


@pytest.mark.parametrize(
    "make", [lambda: element("a b"), lambda: tag.a(**{"x y": 1}), lambda: tag.br("text")]
)
def test_impossible_elements_are_refused(make):
    with pytest.raises(ValueError, match=r"not a name|cannot hold"):
        make()


@settings(derandomize=True, deadline=None)
@given(st.text("a1 \n\t*_`[]()<>&#|$\\!{}-", max_size=20), st.sampled_from(["span", "div"]))
def test_an_element_passes_through_markdown_unchanged(text, name):
    made = element(name, text, title=text)
    assert made in markdown(made, extensions=["extra"])
    assert unescape(fragment(text)) == text
