"""Other plugins and tools work with kodizi, under its own theme."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from support.folder import HOSTED_CONFIG, block, exercise

TRACE = block("print(6 * 7)", 'trace="on" id="iz"')
LANGUAGES = "[{locale: tr, name: Türkçe, default: true}, {locale: en, name: English}]"


def with_plugins(plugins):
    return {"mkdocs.yml": HOSTED_CONFIG.replace("search, kodizi", plugins)}


@pytest.mark.parametrize("blog", ["blog", "material/blog"])
def test_a_trace_runs_in_a_blogs_excerpt(open_course, blog):
    post = "---\ndate: 2026-01-05\n{}---\n\n" + TRACE + "<!-- more -->\n\nDevamı."
    files = {"docs/blog/posts/a.md": post.format(""), "docs/blog/index.md": "# Günlük"}
    files["docs/blog/posts/taslak.md"] = post.format("draft: true\n") + "\n\n" + block("1 / 0")
    page = open_course(with_plugins(f"search, {blog}, kodizi") | files, "blog/")
    page.get_by_role("button", name="Düzenle").click()
    page.locator("kodizi-trace").get_by_role("textbox").fill("print(6 * 9)")
    page.get_by_role("button", name="Çalıştır").click()
    expect(page.locator('[data-part="output"]')).to_contain_text("54")


def test_tags_and_search(folder):
    tagged = "---\ntags: [sıralama]\n---\n\n# Kabarcık\n\n" + block("print('yazılan', 'sözcük')")
    files = {"docs/a.md": tagged, "docs/index.md": "# Etiketler\n\n<!-- material/tags -->"}
    assert "Kabarcık" in folder.write(with_plugins("search, tags, kodizi") | files).html()
    assert 'class="md-tag"' in folder.read("site/a/index.html")
    entries = json.loads(folder.read("site/search/search_index.json"))["docs"]
    assert [e["tags"] for e in entries if "yazılan sözcük" in e["text"]] == [["sıralama"]]


@pytest.mark.parametrize("order", ["search, kodizi, {}", "search, {}, kodizi"])
def test_each_language_has_its_own_exercises_sessions_and_notebooks(folder, order):
    def page(title, value):
        return f"# {title}\n\n" + block(f"x = {value}", 'session="s"') + exercise("s1", title)

    lab = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(6 * 7)")])
    folder.write(with_plugins(order.format(f"{{i18n: {{languages: {LANGUAGES}}}}}")))
    folder.write(
        {
            "docs/index.md": page("Soru", 0.5),
            "docs/index.en.md": page("Question", 0.25),
            "docs/son.md": block("", 'session="s"') + "Değer `#!value x`.",
            "docs/lab.ipynb": nbformat.writes(lab),
        }
    )
    assert "Çözüm" in folder.html() and "Solution" in folder.read("site/en/index.html")
    assert 'hreflang="en"' in folder.read("site/index.html")
    assert "Değer 0,5" in folder.read("site/son/index.html")
    assert "Değer 0.25" in folder.read("site/en/son/index.html")
    for language in ("", "en/"):
        assert 'href="lab/"' in folder.read(f"site/{language}index.html")
        assert re.search(
            r'(?s)href="../lab.ipynb".*>42', folder.read(f"site/{language}lab/index.html")
        )
        assert json.loads(folder.read(f"site/{language}lab.ipynb"))["cells"]
    assert "en/index.html" in folder.read("site/kodizi-offline.json")
    assert folder.check().exit_code == 0
    checked = folder.write({"docs/index.en.md": page("Question", "1 / 0")}).check()
    assert "docs/index.en.md:4: ZeroDivisionError" in checked.output


def test_awesome_nav_orders_the_menu_and_the_sessions(folder):
    folder.write(with_plugins("search, awesome-nav, kodizi")).write(
        {
            "docs/.nav.yml": "nav: [index.md, {Önce: z}, a]",
            "docs/z/index.md": "# Zeytin\n\n" + block("x = 41", 'session="s"'),
            "docs/a/index.md": "# Armut\n\n" + block("print(x + 1)", 'session="s"'),
        }
    )
    assert "<p>42</p>" in folder.html("a/index.html")
    assert "Önce" in folder.read("site/index.html")
    assert folder.check().exit_code == 0


def test_a_version_that_mike_deploys_runs(folder, serve, page, monkeypatch, tmp_path):
    def git(*arguments):
        subprocess.run(["git", *arguments], cwd=folder.root, check=True, capture_output=True)

    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    folder.write({"mkdocs.yml": HOSTED_CONFIG + "extra: {version: {provider: mike}}"}).page(TRACE)
    git("init")
    git("config", "user.name", "Ders")
    git("config", "user.email", "ders@example.org")
    git("commit", "--allow-empty", "-m", "Ders")
    subprocess.run(["mike", "deploy", "2026"], cwd=folder.root, check=True)
    git("worktree", "add", str(tmp_path / "published"), "gh-pages")
    page.goto(serve(tmp_path / "published") + "2026/")
    expect(page.locator(".md-version__current")).to_have_text("2026")
    page.get_by_role("button", name="Düzenle").click()
    page.locator("kodizi-trace").get_by_role("textbox").fill("print(6 * 9)")
    page.get_by_role("button", name="Çalıştır").click()
    expect(page.locator('[data-part="output"]')).to_contain_text("54")
