import json
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text

PROBE = (
    "import sys, mkdocs.commands.build as b, mkdocs.config as c; b.build(c.load_config());"
    "print('imported:', 'mkdocs_jupyter' in sys.modules)"
)
PAGE = "lab/defter/index.html"


@pytest.fixture
def write(folder):
    folder.configure(
        "site_url: https://example.org/ders/\nextra: {kodizi: {limits: {seconds: 60}}}"
    )

    def write(*cells, **metadata):
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=metadata)
        return folder.write({"docs/lab/defter.ipynb": nbformat.writes(notebook)})

    return write


def test_the_page_is_like_any_other(write):
    folder = write(
        text("# Sınıf\n\n!!! note\n    [Ana sayfa](../index.md) ve $0,5$"),
        code("print('<b>a</b> $x$ `#!value y`')\n6 * 7"),
        code("from IPython.display import Markdown\nMarkdown('*eğik*')"),
        code("from kodizi.kit.table import table\ntable([['a', 0.5]])"),
        code("%time gizli = 1", metadata={"tags": ["remove-cell"]}),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
    )
    html = folder.html(PAGE)
    for wanted in [
        '<h1 id="sinif">',
        'class="admonition note"',
        '<a href="../../">Ana sayfa</a>',
        "<mn>0,5</mn>",
        "&lt;b&gt;a&lt;/b&gt; $x$ `#!value y`\n</pre>",
        ">42</pre>",
        "<em>eğik</em>",
        "<td>0,5</td>",
        "ZeroDivisionError",
        'href="../defter.ipynb" download',
    ]:
        assert wanted in html
    assert not any(unwanted in html for unwanted in ("<style", "<script", "http", "gizli"))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("x = (", "raised SyntaxError"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("input()", "nobody to answer"),
        ("import os; os._exit(0)", "os._exit"),
    ],
)
def test_a_failing_cell_fails_the_build(write, source, cause):
    folder = write(text("# Defter"), code("a = 1"), code(source), code("b = 2"))
    built = folder.command("mkdocs", "build")
    assert built.returncode == 1
    [line] = [
        line for line in built.stdout.split("\n") if line.startswith("docs/lab/defter.ipynb:")
    ]
    assert f"cell 3 (`{source}`)" in line
    assert cause in line


@pytest.mark.parametrize(
    ("saved", "cause"), [("{\n<<<<", ":2: the notebook is not"), ("[]", ":1:")]
)
def test_a_damaged_notebook_is_named(folder, saved, cause):
    built = folder.write({"docs/d.ipynb": saved}).command("mkdocs", "build")
    assert built.returncode == 1
    assert f"docs/d.ipynb{cause}" in built.stdout


def test_the_result_is_cached_until_an_import_changes(write):
    folder = write(code("import time, bir\nprint('değer', bir.N, time.perf_counter_ns())"))
    folder.write({"course_code/bir.py": "from iki import N", "course_code/iki.py": "N = 1"})
    first = folder.html(PAGE)
    assert "imported: False" in folder.write({"probe.py": PROBE}).command("probe").stdout
    assert "değer 1" in first
    assert first in (folder.root / "site" / PAGE).read_text("utf-8")
    assert "değer 2" in folder.write({"course_code/iki.py": "N = 2"}).html(PAGE)


def test_the_download_runs_without_the_course_or_kodizi(write, tmp_path):
    folder = write(
        text('!!! tip "İpucu"\n    [Ana sayfa](../index.md#ders)\n\nSonra.'),
        code("from ders import N\nfrom kodizi.kit import format_value\nprint(format_value(N))"),
        code("print(open('veri.txt').read())"),
    )
    folder.write({"course_code/ders.py": "N = 0.5", "docs/lab/veri.txt": "sayim"}).html(PAGE)
    copy = nbformat.read(folder.root / "site/lab/defter.ipynb", 4)
    nbformat.validate(copy)
    quotation = "> **İpucu**\n> \n> [Ana sayfa](https://example.org/ders/#ders)\n\nSonra."
    assert copy.cells[1].source == quotation
    program = "\n".join(cell.source for cell in copy.cells if cell.cell_type == "code")
    (tmp_path / "copy.py").write_text(program, "utf-8")
    printed = subprocess.check_output([sys.executable, "-I", "-S", "copy.py"], cwd=tmp_path)
    assert printed.split() == [b"0,5", b"sayim"]


@pytest.mark.parametrize("name", ["notlar.txt", "docs/notlar.txt", "docs/.notlar"])
def test_a_file_that_the_site_does_not_publish_stays_out_of_the_download(write, name):
    folder = write(code(f"len(open('../../{name}').read())"))
    folder.configure("exclude_docs: notlar.txt")
    assert ">5</pre>" in folder.write({name: "gizli"}).html(PAGE)
    copy = json.loads((folder.root / "site/lab/defter.ipynb").read_bytes())
    assert len(copy["cells"]) == 1


def test_another_language_shows_its_saved_outputs(write):
    saved = [nbformat.v4.new_output("stream", text="[1] 3")]
    kernel = {"name": "ir", "display_name": "R", "language": "R"}
    assert "[1] 3" in write(code("x <- 3", outputs=saved), kernelspec=kernel).html(PAGE)


def test_a_display_shows_its_last_update_in_its_own_place(write):
    first = "h = display('bekl' + 'iyor', display_id=True)\nh.update('az' + 'kaldı')"
    html = write(code(first), code("h.update('bit' + 'ti')")).html(PAGE)
    assert [html.count(word) for word in ("bekliyor", "azkaldı", "bitti")] == [0, 0, 1]
    assert html.index("bitti") < html.rindex("<kodizi-cell")
