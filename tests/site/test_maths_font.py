"""The maths font of a finished site."""

from fontTools.ttLib import TTFont

from kodizi.site.maths_font import FONT, cut_maths_font, signs_in
from kodizi.site.theme_files import THEME


def test_variables_are_told_from_upright_signs_in_pages_and_in_widgets_data():
    page = (
        b'Z <math><mi>x</mi><mo>&lt;</mo><mi>log</mi><mi mathvariant="normal">d</mi>'
        b"<msqrt><mi>&#x003B1;</mi><mi>&#x00398;</mi></msqrt></math>"
        b"<p data-a='&lt;math&gt;&lt;mi&gt;h&lt;/mi&gt;&lt;mo&gt;&amp;gt;&lt;/mo&gt;&lt;/math&gt;'>"
    )
    assert signs_in([page]) == (set("<logd√Θ>"), set("xαΘh"), set())


def test_the_font_follows_the_formulas_and_keeps_brackets_that_stretch(tmp_path):
    site = tmp_path / "site"
    (site / FONT).parent.mkdir(parents=True)

    def font_for(formula):
        (site / FONT).write_bytes((THEME / FONT).read_bytes())
        (site / "index.html").write_text(f"<math>{formula}</math>", "utf-8")
        cut_maths_font(site, tmp_path)
        return TTFont(site / FONT, lazy=False)

    font = font_for('<mo>(</mo><mi>h</mi><mo stretchy="false">]</mo>')
    glyphs = font.getBestCmap()
    assert [ord(sign) in glyphs for sign in "(ℎ7𝑥h"] == [True, True, True, False, False]
    assert ord("]") in glyphs
    assert font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs == [glyphs[ord("(")]]
    assert ord("𝑥") in font_for("<mi>x</mi>").getBestCmap()
