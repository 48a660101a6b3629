"""A block that asks to run is run or reported, other text is left alone, and the menu orders."""

import re
from textwrap import indent

import pytest

from support.folder import Folder, block, exercise

FAILS = block("print(1 / 0)")
REPORTED = {
    "marker": ('1. ```python exec="on"\n   print(1 / 0)\n   ```', 2, "ZeroDivisionError"),
    "bullet": ('> - ```python exec="on"\n>   print(1 / 0)\n>   ```', 2, "ZeroDivisionError"),
    "nbsp": ("!!! note\n\n" + indent(FAILS, "\u00a0" * 4), 3, "U+00A0 (no-break space)"),
    "zero_width": ("\n\u200b" + FAILS, 2, "U+200B"),
    "pycon": (block(">>> x = 1\n>>> print(1 / 0)", "", "pycon"), 3, "ZeroDivisionError"),
    "console": (block(">>> 1\n1\n>>> 1 / 0", 'interactive="on"', "pycon"), 4, "ZeroDivisionError"),
    "bash": (block("false", "", "bash"), 1, "add markdown-exec under `plugins`"),
    "unknown": (block("1", "", "ruby"), 1, "not a language that runs"),
    "after_text": ("Örnek: " + FAILS, 1, "a line of its own"),
    "one_line": ('```python exec="on" file="a.py"```', 1, "a line of its own"),
    "arrow": (f"<!-- TODO\n\n{FAILS}```mermaid\nA --> B\n```", 4, "ZeroDivisionError"),
    "shown_comment": (f"Metin\n\n    <!-- açar\n\n{FAILS}-->", 6, "ZeroDivisionError"),
    "swallowed": ("```text\nkapanmadı\n\n" + FAILS, 4, "the fence at docs/swallowed.md:1 is open"),
    "indented": ("Metin.\n\n" + indent(block("print(1)"), "    "), 3, "indented under no list"),
    "backtick": (block("print(1 / 0)", 'title="`a`"'), 2, "ZeroDivisionError"),
    "title": ("/// steps | `#!value 1 / 0`\n1. a\n///", 1, "ZeroDivisionError"),
    "formula": ("$a$ ve $\\alfa$\n\n> $$\n> a\n> + \\alfa\n> $$", 5, "unknown command"),
}


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    pages = {f"docs/{name}.md": text for name, (text, _, _) in REPORTED.items()}
    return Folder(tmp_path_factory.mktemp("reading")).write(pages).problems()


@pytest.mark.parametrize("name", REPORTED)
def test_it_is_run_or_reported_at_its_true_line(problems, name):
    _, line, cause = REPORTED[name]
    assert any(p.startswith(f"docs/{name}.md:{line}: ") and cause in p for p in problems), problems


def test_a_fault_in_a_snippet_names_the_snippets_own_line(folder):
    broken = exercise("a").replace("@number 1", "@number yok")
    folder.write(
        {"a.txt": 'Bir\n\n--8<-- "b.txt"', "b.txt": "\n\n" + FAILS, "c.txt": "\n" + broken}
    )
    folder.page(
        '---\ntitle: A\n---\n\n!!! note\n\n    --8<-- "a.txt"\n\n--8<-- "c.txt"\n\n$\\alfa$'
    )
    places = [problem.partition(": ")[0] for problem in folder.problems()]
    assert places == ["b.txt:4", "c.txt:7", "docs/index.md:11"]


def test_a_block_that_is_switched_off_is_a_listing(folder):
    options = ['steps="on"', 'app="on"', 'html="on"', 'workdir="a"', 'tabs="a|b"', 'returncode="1"']
    options += ['trace="on" id="a" title="Ad"', "width=3"]
    headers = [f'python exec="off" {option}' for option in options]
    headers += [
        '{.python exec="no" steps="on"}',
        'python {exec="off"}',
        'bash exec="off" html="on"',
    ]
    html = folder.page(
        "".join(f"```{h}\n# yorum\nprint(1)\n```\n\nMetin.\n\n" for h in headers)
    ).html()
    assert html.count("<p>Metin.</p>") == html.count('<div class="highlight">') == len(headers)
    assert "exec=" not in html and '"filename">Ad<' in html


def test_text_that_is_not_ours_is_left_alone(folder):
    settings = (
        "  - pymdownx.blocks.admonition: {types: [process]}\n  - kodizi\n  - pymdownx.snippets"
    )
    head = "site_name: A\ntheme: kodizi\n"
    folder.write(
        {
            "mkdocs.yml": f"{head}plugins: [kodizi]\nmarkdown_extensions:\n{settings}",
            "docs/g.png": "",
        }
    )
    html = folder.page("""
        [veri](https://example.org/a$b$c) [o](https://example.org/?$top=5&$skip=10 "$t$") [r][r]
        <https://example.org/$u$> <a href="https://example.org/$v$">$y$</a>

        ![$x$ grafiği](g.png)

        [r]: https://example.org/$r$

        <script>$("a").x($("b"))</script>

            /// Steps the iterator.
            a < $b<c$

        /// process | Süreç
        Metin
        ///

        ```{.python .trace .app}
        x = 1
        ```

        ;--8<-- "yok.md"
    """).html()
    for kept in ('a$b$c"', '?$top=5&amp;$skip=10"', 'title="$t$"', '/$u$"', '/$v$"', '/$r$"'):
        assert kept in html
    for kept in ('alt="$x$ grafiği"', '$("a").x($("b"))', "a &lt; $b&lt;c$", "--8&lt;--"):
        assert kept in html
    assert html.count("<math") == 1 and 'class="admonition process"' in html


def test_a_value_stays_text_wherever_it_stands(folder):
    html = folder.page(
        '`#!value "- a"`\n\n`#!value "1. &amp; <b>"`\n\n<div>`#!value "<i>"`</div>\n\n'
        "[b](https://example.org/`#!value 6 * 7`)"
    ).html()
    for shown in ("<p>- a</p>", "<p>1. &amp;amp; &lt;b&gt;</p>", "<div>&lt;i&gt;</div>", '/42"'):
        assert shown in html


def test_a_formula_may_wrap_anywhere_but_not_into_the_next_item(folder):
    html = folder.page("Süre $2T(n/2)\n+ O(n)$.\n\nVe $a\n|S|$.\n\n- $a\n- b$").html()
    assert html.count("<math") == 2 and "<li>b$</li>" in html


def test_a_block_runs_in_a_footnote(folder):
    html = folder.page(
        "Metin[^1].\n\n[^1]: Bir not.\n\n" + indent(block("print(6 * 7)"), "    ")
    ).html()
    assert re.search(r'(?s)<li id="fn:1">.*42.*</li>', html)


def test_boxes_nest_with_the_same_slashes(folder):
    html = folder.page("/// page-only\n/// steps\n1. a\n///\n\nİç\n///\n\nDış").html()
    assert re.search(r'(?s)"page-only">\s*<kodizi-steps.*<p>İç</p>\s*</div>\s*<p>Dış', html)


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
@pytest.mark.parametrize(
    ("first", "second", "nav"),
    [("giris", "devam", "nav: [index.md, giris.md, {B: [devam.md]}]"), ("bolum2", "bolum10", "")],
)
def test_sessions_and_the_progress_page_follow_the_menu(folder, host, first, second, nav):
    folder.configure(nav).write(
        {
            "docs/index.md": "/// progress\n///",
            f"docs/{first}.md": "# İlk\n\n" + block("x = 1", 'session="s"') + exercise("s1"),
            f"docs/{second}.md": "# Son\n\n"
            + block(">>> print('sonuç', x + 1)", 'session="s"', "pycon")
            + exercise("s2"),
        }
    )
    built = folder.command(host, "build", "--strict")
    assert built.returncode == 0, built.stdout
    assert "sonuç 2" in folder.read(f"site/{second}/index.html")
    assert re.findall(r'data-key="id:(\w+)"', folder.read("site/index.html")) == ["s1", "s2"]
