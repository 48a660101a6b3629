"""A notebook's text reads as it does in Jupyter."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text

from support.folder import Folder, exercise

PICTURES = {name: {"image/png": "AAAA\nBBBB"} for name in ("my plot.png", "şekil.png")}
# The cells, and what the page then holds: a selector, and the text of each match.
CASES = {
    "list": (["Steps:\n- read\n- sort"], "p + ul > li", ["read", "sort"]),
    "numbers": (["Steps:\n1. read\n2. sort", "1) a"], "ol > li", ["read", "sort", "a"]),
    "table": (["Results:\n| n | t |\n|---|---|\n| $P(A|B)$ | 2 |"], "td", ["P(A|B)", "2"]),
    "opening": (["Deadline: Friday\nBring a laptop."], "p", ["Deadline: Friday\nBring a laptop."]),
    "nested": (["- fruit\n  - apple\n- bread", "1. a\n   - b\n2. c"], "li li", ["apple", "b"]),
    "environments": (
        [
            "\\begin{equation}\nx^2 = 4\\label{a}\n\\end{equation}",
            "So\n\\begin{align*}\na &= 1 \\\\\n- b &= 2\n\\end{align*}",
            "$$\\begin{equation}x=3\\end{equation}$$",
            code(r"from IPython.display import Latex; Latex(r'\begin{align*}a&=5\end{align*}')"),
        ],
        "math[display]",
        ["x2=4", "a=1−b=2", "x=3", "a=5"],
    ),
    "spaces": (["Let $ x^2 $ grow and $ a*b*c $ too, for $5 or $6."], "math", ["x2", "a*b*c"]),
    "macros": (
        [
            "$\\newcommand{\\half}{\\frac12} \\def\\both{\\half + \\half}$",
            "Take $\\half$, $\\both$.",
        ],
        "mfrac",
        ["12"] * 3,
    ),
    "addresses": (
        ['<img src="fig/a.png"> <a href="list.ipynb">next</a> [page](index.md)'],
        'img[src="../fig/a.png"], a[href="../list/"], a[href="../"]',
        ["", "next", "page"],
    ),
    "anchors": (
        ["[go](#Second-Part) [git](#Sınıf-İçi)", "## Second Part", "## Sınıf İçi"],
        '#second-part > #Second-Part, #sinif-ici > [id="Sınıf-İçi"], p > [href="#Sınıf-İçi"]',
        ["git", "", ""],
    ),
    "attachments": (
        [
            text(
                "![p](attachment:my%20plot.png) ![p](attachment:%C5%9Fekil.png)",
                attachments=PICTURES,
            )
        ],
        'img[src="data:image/png;base64,AAAABBBB"]',
        ["", ""],
    ),
    "github": (["~~old~~ new", "- [x] done\n- [ ] open"], "s, [type=checkbox]", ["old", "", ""]),
    "html": (
        [
            '<div class="alert">\n\n**Note** $x$\n\n</div>',
            "<details><summary>Hint</summary>\n\n**Sort** first\n\n</details>",
        ],
        ".alert strong, .alert math, details strong",
        ["Note", "x", "Sort"],
    ),
    "numbering": (["1. first", code("pass"), "2. second"], 'ol[start="2"]', ["second"]),
    "open_fence": (
        ["```python\nx = '$a$'", code("print(5)"), "## After\n```\ny\n```", "- a", "    indented"],
        "h2, pre",
        ["x = '$a$'", "print(5)", "5", "After", "y", "indented"],
    ),
    "dollars": (["[a](https://example.org/?$top=1&$skip=2)"], 'a[href$="?$top=1&$skip=2"]', ["a"]),
    "smaller": (
        ["three\\\nfour", "See https://example.org/a or main.py", "- ```python\n  x = 1\n  ```"],
        "br, p > a, li pre",
        ["", "https://example.org/a", "x = 1"],
    ),
    "hash": (
        ["#1 is best: `<b>&amp;` &lt;i&gt; *a* \\*b\\*"],
        "p",
        ["#1 is best: <b>&amp; <i> a *b*"],
    ),
    "boxes": (
        ['!!! note "Not"\n    Bir *pasta*.', '??? tip "İpucu"\n    İç'],
        ".admonition.note a.kz-term, details.tip > summary",
        ["pasta", "İpucu"],
    ),
    "exercise": ([exercise("a"), "Sonra:\n- b"], "kodizi-exercise ~ ul > li", ["b"]),
    "terminal": (
        [
            code(r"for i in range(3): print(f'\r{i}/2', end='')"),
            code(r"print('\x1b[31mred\x1b[0m')"),
        ],
        ".kz-cell-output pre, .kz-cell-output [class*=kz-ansi]",
        ["2/2", "red", "red"],
    ),
}


def notebook(cells):
    cells = [text(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {f"docs/{name}.ipynb": notebook(case[0]) for name, case in CASES.items()}
    files["docs/sozluk.md"] = "---\nglossary: true\n---\n\nPasta\n:   Bölünen şey."
    folder = Folder(tmp_path_factory.mktemp("notebooks")).write(files | {"docs/fig/a.png": ""})
    folder.configure("validation: {anchors: warn}\nextra: {kodizi: {limits: {seconds: 60}}}").html()
    return folder


@pytest.mark.parametrize("name", CASES)
def test_a_cell_reads_as_in_jupyter(course, name):
    _, selector, texts = CASES[name]
    article = BeautifulSoup(course.read(f"site/{name}/index.html"), "html.parser").article
    article.select_one(".kz-download").parent.decompose()
    assert [found.text.strip() for found in article.select(selector)] == texts
    assert not re.search("[\ufdd0\ufdd1\x02]", str(article))


def test_a_bad_formula_names_its_own_line(folder):
    written = notebook(["$\\newcommand{\\half}{\\frac12}$", "One\n\nTake $\\halff$."])
    line = next(n for n, row in enumerate(written.split("\n"), 1) if "halff" in row)
    (problem,) = folder.write({"docs/a.ipynb": written}).problems()
    assert problem.startswith(f"docs/a.ipynb:{line}: bad formula: unknown command \\halff")
