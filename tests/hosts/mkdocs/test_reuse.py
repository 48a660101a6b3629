"""What a rebuild reuses of MkDocs' and Material's work. Each trick leans on their internals."""

import re

import pytest


def test_templates_listings_and_search_entries_really_are_reused(folder):
    """Fails if a library stops calling the method that is wrapped."""
    hook = """
from jinja2 import Environment
from material.plugins.search.plugin import SearchIndex
from pymdownx.highlight import Highlight

def count(owner, name):
    original = getattr(owner, name)
    setattr(owner, name, lambda *a, **k: print("called", name) or original(*a, **k))

count(Environment, "compile")
count(SearchIndex, "add_entry_from_context")
count(Highlight, "highlight")
"""
    settings = "site_name: A\ntheme: kodizi\nplugins: [search, kodizi]\nhooks: [hook.py]"
    folder.write({"hook.py": hook, "mkdocs.yml": settings}).page("```python\nx = 1\n```")
    first, again = (folder.command("mkdocs", "build").stdout for _ in range(2))
    assert "called compile" in first and "called add_entry_from_context" in first
    assert "called highlight" in first
    assert "called" not in again


def test_reused_listings_templates_and_search_entries_follow_their_sources(folder):
    def build(word, template):
        folder.write(
            {
                "mkdocs.yml": "site_name: A\ntheme: {name: kodizi, custom_dir: own}\n"
                "plugins: [search, kodizi]\n",
                "own/main.html": '{% extends "base.html" %}{% block footer %}'
                + template
                + "{% endblock %}",
                "course_code/m.py": f"X = '{word}'",
            }
        )
        folder.page('# A\n\n```python exec="on" result="text"\nimport m\nprint(m.X)\n```').html()
        names = ("index.html", "search/search_index.json")
        return [(folder.root / "site" / name).read_text("utf-8") for name in names]

    first = build("elma", "ilk-alt")
    assert build("elma", "ilk-alt") == first
    page, index = build("armut", "yeni-alt")
    assert "armut" in page and "armut" in index and "yeni-alt" in page
    assert "elma" not in page + index and "ilk-alt" not in page


def test_a_listing_is_not_reused_with_other_options_or_in_another_place(folder):
    listing = "```python {}\nx = 1\n```\n\n"
    titled = listing.format('title="<b>{}</b>" title_mode="html"')
    page = listing.format("") + listing.format('hl_lines="1"') + titled.format("ad")
    first = folder.page(page).html()
    assert (first.count('class="hll"'), first.count("<b>ad</b>")) == (1, 1)
    assert folder.page(titled.format("öteki") + page).html().count("<b>ad</b>") == 1
    extensions = "markdown_extensions: [kodizi, pymdownx.highlight: {line_spans: satir}]"
    folder.write({"mkdocs.yml": f"site_name: A\ntheme: kodizi\nplugins: [kodizi]\n{extensions}"})
    spans = re.findall(r'id="(satir-[\d-]+)"', folder.page(listing.format("") * 2).html())
    assert len(set(spans)) == 2


def test_listings_are_indexed_as_material_indexes_them(folder):
    listing = "```python\ndef f(a):  # <b> & 'ı'\n\n    return a < 2\n```\n"
    hidden = '<pre><span data-search-exclude>gizli</span><span class="k">açık</span></pre>\n'

    def index(plugins):
        settings = "markdown_extensions: [pymdownx.highlight, pymdownx.superfences]\n"
        folder.write(
            {
                "mkdocs.yml": f"site_name: A\ntheme: material\n{settings}plugins: {plugins}",
                "docs/son.md": "# Son",
            }
        )
        folder.page(f"# A\n\n{listing}\n## B\n\n{hidden}").html()
        return (folder.root / "site/search/search_index.json").read_text("utf-8")

    ours = index("[search, kodizi]")
    assert "def f(a)" in ours and "gizli" not in ours
    assert ours.split() == index("[search]").split()


@pytest.mark.parametrize(
    ("change", "shown"),
    [("env.trim_blocks = True", "[I]"), ("env.filters['upper'] = lambda _: 'İ'", "[\nİ]")],
)
def test_a_template_is_compiled_again_when_a_hook_changes_how(folder, change, shown):
    footer = "[{% if 1 %}\n{{ 'i' | upper }}{% endif %}]"
    template = '{% extends "base.html" %}{% block footer %}' + footer + "{% endblock %}"
    settings = "site_name: A\ntheme: {name: kodizi, custom_dir: own}\nplugins: [kodizi]\n"
    folder.write({"own/main.html": template, "hook.py": f"def on_env(env, **_):\n    {change}\n"})
    for more, expected in [("", "[\nI]"), ("hooks: [hook.py]", shown), ("", "[\nI]")]:
        folder.write({"mkdocs.yml": settings + more}).html()
        assert expected in (folder.root / "site/index.html").read_text("utf-8")
