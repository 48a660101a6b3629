import json
import re
from html import unescape

import pytest

from support.cells import cell
from support.folder import block, exercise
from support.runs import build, program

OUTPUTS = {
    "from IPython.display import Image\nImage(url='https://a.invalid/b')": "https://a.invalid/b",
    "x = 'a'\nx": "'a'",
    "1\n2": "2",
    "print(1)": "1",
    "'ğ' * 2 ;  # sessiz": "",
    "for i in range(2):\n    i": "",
    "type(1), {3, 1, 20}, (1,)": "(int, {1, 3, 20}, (1,))",
    "a = [1]; a.append(a); a": "[1, [...]]",
    "['x' * 40, {'k': 'y' * 40}]": f"['{'x' * 40}',\n {{'k': '{'y' * 40}'}}]",
    "import asyncio\nawait asyncio.sleep(0, 'bitti')": "'bitti'",
    "class A:\n    def _repr_html_(self): return '<b>a</b>'\ndisplay(A())\nA": (
        "<div><b>a</b></div>__main__.A"
    ),
    "class A:\n    __getattr__ = lambda s, n: 1 / 0\n    __repr__ = lambda s: 'a'\nA()": "a",
}


def test_a_last_expression_shows_its_value_as_in_a_notebook(folder):
    folder.page("".join(map(cell, OUTPUTS)))
    assert [output.strip() for output in folder.outputs()] == list(OUTPUTS.values())


def test_a_trace_starts_with_the_variables_of_its_session(folder):
    folder.page(cell("a = [1]", "s") + block("b = len(a)", 'trace="on" session="s"'))
    steps = folder.results()[1]["trace"]["steps"]
    assert [[name for _, name, _ in step["variables"]] for step in steps] == [["a"], ["b"]]


def test_a_data_frame_is_a_table_and_each_figure_is_shown_once(folder):
    folder.configure("extra: {kodizi: {limits: {seconds: 120}}}")
    codes = [
        "import pandas as pd\npd.DataFrame({'puan': [5, 1000]})",
        "%matplotlib inline\nfrom IPython.display import display\nimport matplotlib.pyplot as plt",
        "plt.plot([0, 1]);",
        "figure, _ = plt.subplots()\nfigure",
        "plt.plot([1, 0]); plt.show(); print('sonra')",
    ]
    folder.page("".join(cell(code, "s") for code in codes))
    table, *others = (result["output"] for result in folder.results())
    assert "<td>1000</td>" in table[0][1]
    streams = [[stream for stream, _ in output] for output in others]
    assert streams == [[], ["image"], ["image"], ["image", "out"]]


def test_displaying_without_end_meets_the_limit_on_output(folder):
    code = "from IPython.display import HTML\nwhile True: display(HTML('a'))"
    [(result, _)] = build(folder, program(code, is_cell=True))
    assert result["stop"] == "output"


def test_the_page_has_text_as_text_and_rich_output_as_html(folder):
    code = "from IPython.display import Markdown\nprint('<i>*a*</i>')\nMarkdown('*b* $x$')"
    update = "h = display(1, display_id=True)\nh.update(2)"
    html = folder.page(cell(code) + cell(update) + cell("3", options='browser="off"')).html()
    for wanted in ["&lt;i&gt;*a*&lt;/i&gt;\n</span>", "<em>b</em>", "<math", "<pre>2</pre>"]:
        assert wanted in html
    assert "<pre>1</pre>" not in html
    assert (html.count("<kodizi-cell"), html.count("data-editable")) == (3, 2)


def test_a_page_gets_only_the_fences_that_its_cells_need(folder):
    hidden, after = block("a = 1", 'session="s"'), block("b = 'sonra'", 'session="s"')
    folder.page(hidden + "`#!value a + 5`\n\n" + exercise("soru") + cell("a", "s") + after)
    [data] = re.findall(r"data-session='(.*?)'", folder.html())
    assert [step["cell"]["code"] for step in json.loads(unescape(data))["before"]] == ["a = 1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            cell("6 * 7\n\n# Beklenen çıktı:\n# 41"),
            "index.md:5: the output is not the expected one",
        ),
        (cell("a = 1", "s") + cell("a + b", "s"), "index.md:6: NameError"),
        (cell("1", options='trace="on"'), "both `edit` and `trace`"),
        (block("1", 'edti="on"'), "Did you mean 'edit'?"),
    ],
)
def test_a_fault_is_named_with_its_line(folder, text, cause):
    [problem] = folder.page(text).problems()
    assert cause in problem


def test_a_session_is_compared_with_pyodide(folder):
    folder.page(
        block("import sys", 'session="a"')
        + cell("1 + 1", "a")
        + cell("sys.platform", "a")
        + block("import yaml", 'session="b"')
        + cell("2", "b")
    )
    output = folder.kodizi("check").output
    assert re.findall(r"index\.md:(\d+): students (\w+)", output) == [
        ("9", "would"),
        ("13", "cannot"),
    ]
