"""Pages written for markdown-exec, after its documentation, build the same with kodizi added."""

import re

import pytest
from bs4 import BeautifulSoup

from support.folder import Folder, block

CONFIG = """\
site_name: A
theme: {{name: material, features: [content.code.annotate]}}
plugins: [markdown-exec{}]
markdown_extensions:
  - admonition
  - md_in_html
  - toc: {{permalink: true}}
  - pymdownx.superfences
  - pymdownx.tabbed: {{alternate_style: true}}
"""
SOURCES = ["above", "below", "block", "material-block", "console", "tabbed-left", "tabbed-right"]
HELLO = 'print("**Hello**, `world`!")'
TRANSCRIPT = ">>> n = 6\n>>> for m in (1, 7):\n...     print(n * m)\nold output\n>>> n + 1"
WRITES = """import os, pathlib
site = pathlib.Path(os.environ["MKDOCS_CONFIG_DIR"], "site")
site.mkdir(exist_ok=True)
(site / "made.txt").write_text("made")"""
PAGES = {
    **{f"source-{source}": block(HELLO, f'source="{source}"') for source in SOURCES},
    **{
        f"result-{source}": block("print({1: 2})", f'source="{source}" result="json"')
        for source in SOURCES
    },
    **{
        f"html-{source}": block('print("<b>*a*</b>")', f'source="{source}" html="1"')
        for source in SOURCES[:3]
    },
    **{f"pycon-{source}": block(TRANSCRIPT, f'source="{source}"', "pycon") for source in SOURCES},
    "pycon-interactive": block(TRANSCRIPT, 'interactive="on"', "pycon"),
    "tabs": block(HELLO, r'source="tabbed-left" tabs="A \| B|Out"'),
    "listing": block("a = 1\nb = 2", 'source="above" title="a.py" hl_lines="2" linenums="3"'),
    "hidden": block("a = 1  # markdown-exec: hide\nprint(a)", 'source="above"'),
    "annotations": block("print(1)  # (1)!", 'source="below"') + "1. Why.",
    "sessions": block("def greet(n): print(n, '!')", 'session="g"')
    + block("greet('a')", 'session="g"')
    + block(">>> greet('b')", 'session="g"', "pycon"),
    "headings": "## Own\n\n"
    + block('print("## Printed\\n\\n[up](#printed)")', 'id="one"')
    + block('print("## Bare")', 'idprefix=""')
    + block('print("## Counted")')
    + block('print("## Apart")', 'updatetoc="no" idprefix="x-"'),
    "nested": '!!! note\n\n    ```python exec="true"\n    print("| a |\\n|---|\\n| 1 |")\n    ```',
    "literate": '````md exec="1" source="above"\n' + block(HELLO) + "````",
    "others": block("echo '*hi*'", 'source="tabbed-right"', "bash") + "```tree\na\n    b\n```",
    "width": block("import os; print(os.environ['COLUMNS'])", 'width="44"'),
    "files": block(WRITES),
    "ansi": block(r'print("\033[31merror\033[0m plain")', 'result="ansi"'),
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    def site(more):
        files = {f"docs/{name}.md": f"# Page\n\n{text}" for name, text in PAGES.items()}
        folder = Folder(tmp_path_factory.mktemp("site"))
        folder.write(files | {"mkdocs.yml": CONFIG.format(more)}).html()
        return folder

    return site(""), site(", kodizi")


def parts(folder, name):
    page = BeautifulSoup(folder.read(f"site/{name}/index.html"), "html.parser")
    return page.select_one("article"), page.select_one(".md-sidebar--secondary")


@pytest.mark.parametrize("name", [name for name in PAGES if name != "ansi"])
def test_the_page_and_its_contents_are_the_same(sites, name):
    # markdown-exec counts conversions to tell ids apart, and kodizi needs fewer.
    # It also leaves an empty paragraph for a block that prints nothing.
    alone, both = (
        re.sub(r"exec-\d+--|<p></p>|\s+(?=<)", "", str(parts(site, name))) for site in sites
    )
    assert both == alone


def test_colours_are_the_same_but_need_no_lexer(sites):
    alone, both = (parts(site, "ansi")[0] for site in sites)
    assert both.text.split() == alone.text.split()
    assert both.select_one("[class*=kz-ansi]").text == alone.select_one(".-Color-Red").text


def test_a_file_that_is_written_into_the_site_is_kept(sites):
    assert [site.read("site/made.txt") for site in sites] == ["made", "made"]


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_a_generated_image_is_published_with_its_page(folder, host):
    draws = (
        'from pathlib import Path\nPath("docs/a/g.svg").write_text("<svg/>")\nprint("![ş](g.svg)")'
    )
    folder.write({"docs/a/b.md": block(draws) + "![yine](g.svg)"})
    for _ in ("cold", "cached"):
        built = folder.command(host, "build")
        assert built.returncode == 0 and "WARNING" not in built.stdout, built.stdout
        assert folder.read("site/a/b/index.html").count('src="../g.svg"') == 2
        assert folder.read("site/a/g.svg") == "<svg/>"
    assert not (folder.root / "docs/a/g.svg").exists()
