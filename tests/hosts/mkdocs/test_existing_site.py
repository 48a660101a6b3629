"""A Material site that adds only the plugin, and a course that lists no `nav`."""

import re

CONFIG = """\
site_name: Old site
site_url: https://example.org/old/
theme: {name: material, custom_dir: overrides, palette: {primary: red}}
extra_css: [own.css]
plugins: [search, markdown-exec, kodizi]
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""
MAIN = '{% extends "base.html" %}{% block announce %}Own banner{% endblock %}'
PAGE = """\
# Old page

```mermaid
graph LR
```

```bash exec="on" source="above"
echo "**from bash**"
```

```python exec="on" trace="on"
print(6 * 7)
```
"""


def test_it_gets_the_assets_and_keeps_the_rest(folder):
    files = {"mkdocs.yml": CONFIG, "overrides/main.html": MAIN, "docs/own.css": ""}
    article = folder.write(files | {"docs/a/page.md": PAGE}).html("a/page/index.html")
    for wanted in ('<pre class="mermaid">', "<strong>from bash</strong>", "<kodizi-trace"):
        assert wanted in article
    site = folder.root / "site"
    html = (site / "a/page/index.html").read_text("utf-8")
    for wanted in ("Own banner", 'data-md-color-primary="red"', "javascripts/workers/search."):
        assert wanted in html
    assets = re.findall(r'"\.\./\.\./(assets/kodizi/kodizi-\w+\.(?:css|js))"', html)
    assert [(site / asset).is_file() for asset in assets] == [True, True]
    assert html.index("stylesheets/palette") < html.index(assets[0]) < html.index("own.css")
    assert f'"/old/{assets[0]}"' in (site / "404.html").read_text("utf-8")


def test_an_own_main_html_under_the_kodizi_theme_keeps_the_assets(folder):
    config = "site_name: S\ntheme: {name: kodizi, custom_dir: overrides}\nplugins: [search, kodizi]"
    folder.write({"mkdocs.yml": config, "overrides/main.html": MAIN}).html()
    html = (folder.root / "site/index.html").read_text("utf-8")
    assert len(re.findall(r"assets/kodizi/kodizi-\w+\.js", html)) == 1
    assert "md-search__input" in html


PAGES = {
    "docs/bolum10/index.md": "# Açık artırma",
    "docs/bolum2/index.md": "# Nash dengesi",
    "docs/bolum2/ders10.md": "# Onuncu",
    "docs/bolum2/ders9.md": "# Dokuzuncu",
}


def navigation(folder):
    folder.html()
    html = (folder.root / "site/index.html").read_text("utf-8")
    menu = html[html.index("md-nav--primary") : html.index("md-sidebar--secondary")]
    titles = re.findall(r'class="md-ellipsis">\s*(.*?)\s*<', menu, re.DOTALL)
    return list(dict.fromkeys(titles))


def test_folders_are_titled_and_sorted_by_number(folder):
    titles = navigation(folder.write(PAGES))
    assert titles == ["Ders", "Nash dengesi", "Dokuzuncu", "Onuncu", "Açık artırma"]
    last = (folder.root / "site/bolum2/ders10/index.html").read_text("utf-8")
    assert '<link rel="prev" href="../ders9/">' in last
    assert '<link rel="next" href="../../bolum10/">' in last


def test_a_listed_nav_is_kept(folder):
    nav = "nav: [index.md, {Son: [bolum10/index.md, bolum2/ders10.md, bolum2/ders9.md]}]"
    assert navigation(folder.write(PAGES).configure(nav)) == ["Ders", "Son", "Onuncu", "Dokuzuncu"]
