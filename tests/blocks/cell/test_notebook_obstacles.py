import json

import pytest

from kodizi.blocks.cell.obstacles import Browser, obstacles
from kodizi.course.problems import Problem
from kodizi.document.notebook import read_notebook
from support.cells import notebook, tagged

# Each cell's code, and what stands in its way.
NOTEBOOKS = [
    {"!pip install x\nimport numpy as np\nimport scipy": "!pip", "np.pi": "", "scipy": "scipy"},
    {"!pip install numpy": "!pip", "%matplotlib inline\nimport numpy": "", "%%bash\nls": "%%bash"},
    {
        "s = '''\n%time x\n!ls\n'''": "",
        "a = (7\n%3)": "",
        "len?": "len?",
        "%matplotlib qt": "%matplotlib",
    },
    {"import pandas as pd": "pandas", "df = pd.DataFrame()": "pd", "df": "df", "df = 1\ndf": ""},
    {"xs = [2, 1]": "", "%time xs.sort()": "%time", "xs[0]": "xs", "[xs for xs in 'a']": ""},
    {"files = !ls": "!ls", "def f(files): return files": "", "def g(): return files": "files"},
    {"import os": "", "import os, scipy\nos.chdir('.')": "scipy", "os.sep": ""},
    {"try:\n    import scipy\nexcept ImportError:\n    pass": "", "import turtle": "turtle"},
    {"from urllib.parse import quote": "", "from urllib import request": "urllib.request"},
    {
        "from IPython.display import HTML": "",
        "from IPython.display import Audio": "IPython.display.Audio",
    },
    {"import plain": "", "from heavy import f": "scipy", "open('../gizli.csv')": "gizli.csv"},
]


def read(tmp_path, text):
    (tmp_path / "d.ipynb").write_text(text, "utf-8")
    return read_notebook(tmp_path / "d.ipynb", "d.ipynb")


@pytest.mark.parametrize("expected", NOTEBOOKS)
def test_a_cell_says_what_the_browser_lacks(tmp_path, expected):
    (tmp_path / "plain.py").write_text("import plain, math")
    (tmp_path / "heavy.py").write_text("import scipy")
    cells = read(tmp_path, notebook(*expected)).cells
    found = obstacles(cells, Browser({"numpy"}, [tmp_path], ["gizli.csv"]))
    assert {c.source: found[c.number].what if c.number in found else "" for c in cells} == expected


def test_a_check_runs_a_notebook_in_pyodide(folder):
    thread = "import threading\nthreading.Thread().start()"
    first = "open('veri.txt').read()"
    folder.write({"docs/veri.txt": "1", "docs/d.ipynb": notebook(first, "!echo", thread)})
    output = folder.kodizi("check").output
    assert "cell 3 fails in the browser" in output
    assert "no threads" in output
    folder.write({"docs/d.ipynb": notebook(first, tagged(thread, "browser-off"))})
    assert folder.kodizi("check").exit_code == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"source": 5}, "`source`"),
        ({"source": ["a", None]}, "`source`"),
        ({"cell_type": "kod"}, "`cell_type`"),
        ({"metadata": {"tags": "a"}}, "`metadata`"),
        ({"metadata": []}, "`metadata`"),
        ({"outputs": [1]}, "`outputs`"),
        ({"attachments": {"a.png": 1}}, "`attachments`"),
        ({"source": "1" * 200_001}, "the limit is 200,000"),
    ],
)
def test_a_damaged_cell_is_named(tmp_path, change, cause):
    data = json.loads(notebook("1", "2"))
    data["cells"][1] |= change
    with pytest.raises(Problem, match=rf"d\.ipynb:\d\d: cell 2 .*{cause}"):
        read(tmp_path, json.dumps(data, indent=1))


def test_an_oversized_notebook_is_refused_unread(tmp_path):
    with (tmp_path / "big.ipynb").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(Problem, match="101 MB"):
        read_notebook(tmp_path / "big.ipynb", "big.ipynb")
    with pytest.raises(Problem, match="cell 2001 is past the limit"):
        read(tmp_path, json.dumps({"cells": [{"cell_type": "raw", "source": ""}] * 2001}))
