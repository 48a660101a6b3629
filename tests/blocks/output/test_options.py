"""Blocks in pages: markdown-exec's options, inline values, and files as people save them."""

import os
import re
from html import unescape
from unicodedata import normalize

import pytest

from support.folder import Folder

OPTIONS = {
    "markdown": ("", 'print("**kalın**")', r"<p><strong>kalın</strong></p>"),
    "result": ('result="text"', 'print("**a**\\n<b>")', r"<code>\*\*a\*\*\n&lt;b&gt;\n</code>"),
    "html": ('html="on"', 'print("<i>*a*</i>")', r"<i>\*a\*</i>"),
    "above": ('source="above"', "print(6 * 7)", r"(?s)>print<.*<p>42</p>"),
    "below": ('source="below"', "print(6 * 7)", r"(?s)<p>42</p>.*>print<"),
    "block": ('source="block"', "print(6 * 7)", r'class="result">\s*<p>42</p>'),
    "material": ('source="material-block"', "print(6 * 7)", r'class="result">\s*<p>42</p>'),
    "console": ('source="console"', "print(6 * 7)", r"(?s)<code>.*>print<.*42.*</code>"),
    "left": ('source="tabbed-left"', "print(1)", r">Source</label>.*>Result</label>"),
    "right": (
        'source="tabbed-right" tabs="Kod|Çıktı"',
        "print(1)",
        r">Çıktı</label>.*>Kod</label>",
    ),
    "html-source": ('html="on" source="above"', 'print("<i>a</i>")', r"(?s)>print<.*<i>a</i>"),
    "title": ('source="above" title="ad.py"', "x = 1", r'"filename">ad\.py<'),
    "lines": ('source="above" hl_lines="1" linenums="5"', "x = 1", r'(?s)>5<.*class="hll"'),
    "hide": (
        'source="above"',
        "gizli = 1  # markdown-exec: hide\nx = 2",
        r"(?s)\A(?!.*gizli).*>x<",
    ),
    "id": ('id="ilk"', 'print("### Bir")', r'<h3 id="ilk-bir">'),
    "idprefix": ('idprefix=""', 'print("### Yalin")', r'<h3 id="yalin">'),
    "updatetoc": ('idprefix="" updatetoc="no"', 'print("### Saklı")', r"<h3 id="),
    "workdir": ('workdir="docs"', 'print(open("veri.txt").read())', r"<p>belgelerde</p>"),
    "cwd": ("", 'print(open("docs/veri.txt").read())', r"<p>belgelerde</p>"),
    "width": ('width="33"', "import shutil; print(shutil.get_terminal_size()[0])", r"<p>33</p>"),
    "returncode": ('returncode="2"', 'print("çıktı"); exit(2)', r"<p>çıktı</p>"),
    "session": ('session="s"', "x = 0.5", r"\A\s*\Z"),
    "session-again": ('session="s"', "print(x * 4)", r"<p>2.0</p>"),
    "no-session": ("", 'print("x" in globals())', r"<p>False</p>"),
    "error": ("", "1 / 0\n# Beklenen hata: ZeroDivisionError", r"ZeroDivisionError"),
    "as-printed": (
        'result="text" source="above"',
        "print(\"\\n--8<-- 'docs/veri.txt'\\n```\\na\tb\")",
        r"(?s)a\tb.*<code>\n--8&lt;-- 'docs/veri.txt'\n```\na\tb\n</code>",
    ),
    "no-include": ("", "print(\"--8<-- 'docs/veri.txt'\")", r"--8&lt;-- 'docs/veri.txt'"),
    "included": ("", '--8<-- "course_code/parca.py"', r"<p>parçadan</p>"),
    "nested": ("", "print('```python exec=\"on\"\\nprint(5 * 5)\\n```')", r"<p>25</p>"),
    "stderr": ("", 'import sys; print("uyarı", file=sys.stderr)', r"\A\s*\Z"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("options"))
    folder.write({"docs/veri.txt": "belgelerde", "course_code/parca.py": "\ufeffprint('parçadan')"})
    blocks = [
        f'@{name}@\n\n````python exec="on" {options}\n{body}\n````\n\n'
        for name, (options, body, _) in OPTIONS.items()
    ]
    folder.write({"docs/index.md": "# Ders\n\n" + "".join(blocks) + "@end@"})
    parts = re.split(r"<p>@([\w-]+)@</p>", folder.html())
    whole = (folder.root / "site/index.html").read_text("utf-8")
    return dict(zip(parts[1::2], parts[2::2], strict=True)), whole


@pytest.mark.parametrize("name", OPTIONS)
def test_markdown_exec_options_keep_their_meaning(built, name):
    assert re.search(OPTIONS[name][2], built[0][name].replace("&#39;", "'")), built[0][name]


def test_printed_headings_join_the_contents_unless_told_not_to(built):
    assert 'href="#yalin" class="md-nav__link"' in built[1]
    assert not re.search(r'href="#sakl\w*" class="md-nav__link"', built[1])


def test_inline_values_are_text_in_the_sites_language(folder):
    folder.page("""
        ```python exec="on" session="s"
        from fractions import Fraction
        oran = Fraction(1, 3)
        ```

        ## Pay `#!value oran`

        | a | b |
        |---|---|
        | `#!value oran:.1%` | `#!value "<b>*x*|[y](z)"` |
    """)
    html = folder.html()
    assert "Pay 1/3" in html
    assert "<td>%33,3</td>" in html
    assert "<b>" not in html
    assert "<td><b>*x*|[y](z)</td>" in unescape(html)
    folder.write(
        {"mkdocs.yml": "site_name: A\ntheme: {name: kodizi, language: en}\nplugins: [kodizi]"}
    )
    assert "<td>33.3%</td>" in folder.html()


def test_blocks_run_inside_admonitions_tabs_lists_quotes_and_snippets(folder):
    def block(prefix, number):
        lines = [
            '```python exec="on" trace="on"',
            "if True:",
            f'\tprint(len("\t") * {number})',
            "```",
        ]
        return "".join(f"{prefix}{line}\n" for line in lines) + "\n"

    folder.write({"parca.txt": block("", 5)})
    folder.write(
        {
            "docs/index.md": f'!!! note\n\n{block("    ", 1)}=== "A"\n\n{block("    ", 2)}'
            + "Ara\n\n1. a\n\n"
            + block("\t", 3)
            + "Ara\n\n"
            + block("> ", 4)
            + '--8<-- "parca.txt"\n\n```python exec="off" trace="on"\nkapali = 1\n```\n'
        }
    )
    html = folder.html()
    assert re.findall(r'data-stream="out">(\d)', html) == list("12345")
    for container in ('class="admonition note"', 'class="tabbed-block"', "<li>", "<blockquote>"):
        assert re.search(rf"{container}>?\s*(<p[^>]*>[^<]*</p>\s*)?<kodizi-trace", html), container
    assert '<span class="n">kapali</span>' in html


def test_files_as_people_save_them_give_the_same_page(folder):
    program = 'for ad in ["Çağrı"]:\n    print(ad)  #: {ad} yazıldı\n\n# Beklenen çıktı:\n# Çağrı\n'
    page = '# Ders\n\n```python exec="on" trace="on" file="ilk bölüm/çağrı.py"\n```\n'
    name = "course_code/ilk bölüm/çağrı.py"
    clean = folder.write({name: program, "docs/index.md": page}).html()
    assert "Çağrı yazıldı" in clean

    def as_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    typed = page.replace("python", "Python").replace('exec="on"', "EXEC='On'").replace("/", "\\")
    program = program.replace(
        "# Beklenen çıktı:\n# Çağrı", normalize("NFD", "# BEKLENEN ÇIKTI:\n# Çağrı ")
    )
    folder.write(
        {name: as_on_windows(program), "docs/index.md": as_on_windows(normalize("NFD", typed))}
    )
    without_archive = re.compile(r"\w+\.zip")
    assert without_archive.sub("", folder.html()) == without_archive.sub("", clean)


def test_a_declared_encoding_is_read_as_python_reads_it(folder):
    folder.write({"course_code/a.py": "# coding: cp1254\nprint('ışık')".encode("cp1254")})
    assert folder.page('```python exec="on" file="a.py"\n```').outputs() == ["ışık\n"]


@pytest.mark.parametrize("locale", ["C", "tr_TR.ISO-8859-9"])
def test_the_locale_makes_no_difference(folder, locale):
    folder.write({"course_code/veri.txt": "ğ🎓"})
    folder.page("""
        ```python exec="on" trace="on"
        print(open("veri.txt").read(), "I".lower())
        # Beklenen çıktı:
        # ğ🎓 i
        ```
    """)
    built = folder.command("mkdocs", "build", env=os.environ | {"LC_ALL": locale})
    assert built.returncode == 0, built.stdout
    assert "ğ🎓 i" in (folder.root / "site/index.html").read_text("utf-8")


def test_a_link_out_of_the_course_is_neither_run_nor_published(folder, tmp_path):
    (tmp_path / "gizli.py").write_text("print(1)")
    (folder.root / "course_code/bag.py").symlink_to(tmp_path / "gizli.py")
    (problem,) = folder.page('```python exec="on" trace="on" file="bag.py"\n```').problems()
    assert "outside course_code/" in problem
    folder.page('```python exec="on" trace="on"\nprint(1)\n```').html()
    (archive,) = (folder.root / "site/assets/kodizi-course").glob("*.zip")
    assert b"bag.py" not in archive.read_bytes()
