from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.render.mathml import LatexError, to_mathml


@pytest.mark.parametrize(
    ("latex", "wanted"),
    [
        ("0,25", "<mn>0,25</mn>"),
        ("0{,}25", "<mn>0,25</mn>"),
        ("[0, 1]", "<mn>0</mn><mo>,</mo><mn>1</mn>"),
        ("%33,3 + x", "<mn>%33,3</mn><mo>+</mo><mi>x</mi>"),
        (r"\%5", "<mn>%5</mn>"),
        (r"\mathrm{TPR}", '<mi mathvariant="normal">TPR</mi>'),
        (r"\mathbf{xy}", "<mi>𝐱</mi><mi>𝐲</mi>"),
        (r"\text{eğer 0,5}", "<mtext>eğer\xa00,5</mtext>"),
        (r"\text{<script>}", "<mtext>&lt;script&gt;</mtext>"),
        ("a = -1", '<mo form="prefix">−</mo>'),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", '</mtr><mtr><mtd columnalign="right">'),
    ],
)
def test_formula(latex, wanted):
    assert wanted in to_mathml(latex)


PIECES = r"x 1 , { } ^ _ & \\ \frac \sqrt \left( \right) \text{a} \begin{cases} \end{cases} < % \ "


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8).map(" ".join))
def test_any_formula_is_refused_or_set_without_leftover_latex(latex):
    try:
        mathml = to_mathml(latex)
    except LatexError:
        return
    assert "\\" not in "".join(fromstring(mathml).itertext())


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\fraq{1}{2}", r"unknown command \fraq"),
        (r"\frac{1}", "lacks an argument"),
        (r"\frac{1}{2", "braces"),
        ("x}", "braces"),
        ("x^", "nothing follows"),
        ("a_b_c", "two subscripts"),
        (r"\left( x", r"needs a \right"),
        (r"\begin{cazes} x \end{cazes}", "unknown environment"),
        (r"\begin{cases} x", r"needs its \end"),
        ("a & b", "belongs in an environment"),
        ("{" * 2000 + "x" + "}" * 2000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_latex_names_its_line(convert, latex, cause):
    _, [problem] = convert(f"# Başlık\n\nİyi: $x$, $a$.\n\nKötü: ${latex}$.\n")
    assert problem.startswith("docs/index.md:5: ")
    assert cause in problem


def test_an_error_in_a_long_formula_names_the_line_of_the_command(convert):
    _, [problem] = convert("$$\na = 1\n+ \\alfa\n$$\n")
    assert problem.startswith("docs/index.md:3: ")


def test_an_unclosed_formula_fails_the_build(folder):
    built = folder.page("Bir\n\n$$x + 1\n").command("mkdocs", "build")
    assert built.returncode == 1
    assert "docs/index.md:3: bad formula: this $$ is not closed" in built.stdout


@pytest.mark.parametrize(
    "text",
    ["$5 or $6", "5$ ya da 6$", "$HOME/$USER", r"\$x\$", "`$x$`", "```\n$x$\n```", "    $x$"],
)
def test_other_dollars_stay_text(convert, text):
    html, problems = convert(text)
    assert "<math" not in html
    assert html.count("$") == 2
    assert not problems


def test_markdown_leaves_a_formula_alone(convert):
    html, problems = convert("$a*b*c_1 + d_2$\n\n$$\nx\n=\ny\n> z\n$$\n")
    assert html.count("<math") == 2
    assert not any(tag in html for tag in ("<em", "<h1", "<blockquote"))
    assert not problems


def test_a_bar_in_a_formula_keeps_the_cells(convert):
    html, _ = convert("| $|x|$ | b |\n|---|---|\n| $P(A|B)$ | son |\n| 5$ | 6$ |\n|`$`|`$`|\n")
    table = fromstring(html)
    cells = ["".join(cell.itertext()) for row in table.iter("tr") for cell in row]
    assert cells == ["|x|", "b", "P(A|B)", "son", "5$", "6$", "$", "$"]


def test_inline_values_in_a_formula(convert):
    html, problems = convert(
        '```python exec="on" session="s"\nfrom fractions import Fraction\n'
        "p = Fraction(1, 3)\n```\n\n"
        "$`#!value 0.25` + `#!value p` + \\frac{`#!value p:.1%`}{2} \\in `#!value {1}`$\n"
    )
    assert not problems
    assert "<mn>0,25</mn>" in html
    assert "".join(fromstring(html).itertext()) == "0,25+1/3+%33,32∈{1}"


def test_a_site_with_arithmatex_keeps_it(folder):
    folder.write({"mkdocs.yml": "site_name: S\nplugins: [kodizi]\ntheme: material\n"})
    with (folder.root / "mkdocs.yml").open("a") as config:
        config.write("markdown_extensions: [pymdownx.arithmatex]\n")
    html = folder.page("$\\mymacro$").html()
    assert 'class="arithmatex"' in html
    assert "<math" not in html


def test_the_converters_are_imported_only_when_needed(folder):
    program = (
        "import sys, mkdocs.commands.build as b, mkdocs.config as c; b.build(c.load_config());"
        "print('loaded:', {'latex2mathml', 'mkdocs_jupyter', 'IPython'} & set(sys.modules))"
    )
    folder.write({"probe.py": program})
    assert "loaded: set()" in folder.page("5$ eder").command("probe").stdout
    assert "loaded: {'latex2mathml'}" in folder.page("$x$").command("probe").stdout
