"""Material's style sheets, less what a site does not use."""

import re
import shutil
from pathlib import Path

import material
import pytest

from kodizi.hosts.mkdocs.stylesheets import BLOCKS, trim_stylesheets, without

ASSETS = Path(material.__file__).parent / "templates/assets"


def css_of(site, body="", script="", module=""):
    """The names of the sheets that a page links to, and their text."""
    shutil.copytree(ASSETS / "stylesheets", site / "assets/stylesheets")
    sheets = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.css"))
    links = "".join(f'<link href="{sheet}">' for sheet in sheets)
    (site / "index.html").write_text(links + body, "utf-8")
    (site / "own.js").write_text(script, "utf-8")
    (site / "app.py").write_text(module, "utf-8")
    trim_stylesheets(site, [site / "app.py"])
    names = re.findall(r'href="(.*?)"', (site / "index.html").read_text("utf-8"))
    return names, "".join((site / name).read_text("utf-8") for name in names)


@pytest.mark.parametrize(
    ("rule", "use"),
    [
        (".md-tabs{", {"body": '<nav class="md-tabs">'}),
        (".md-banner{", {"script": 'note.className = "md-banner"'}),
        ("--md-tasklist-icon:", {"body": '<li class="task-list-item">'}),
        (".admonition.bug", {"body": '<details class="bug">'}),
        (".admonition.danger", {"module": 'kind = "danger" if lost else "note"'}),
        (".md-version{", {"body": '{"version": {"provider": "mike"}}'}),
        (".md-annotation{", {"body": '{"features": ["content.code.annotate"]}'}),
        ("[dir=rtl] .md-nav", {"body": '<body dir="rtl">'}),
        ("[data-md-color-primary=red]", {"body": '<body data-md-color-primary="red">'}),
        ("[data-md-color-accent=red]", {"script": "body.dataset.mdColorAccent = chosen"}),
    ],
)
def test_a_part_is_there_only_if_the_site_uses_it(tmp_path, rule, use):
    names, css = css_of(tmp_path / "plain")
    other_names, other_css = css_of(tmp_path / "using", **use)
    assert (rule in css, rule in other_css) == (False, True)
    assert names != other_names


def test_only_selectors_that_need_a_part_go():
    css = "a{b:c}.x,.y:is(.x,.z){d:e}@media print{.x>p{f:g}p:not(.x){h:i}}"
    assert without([".x"], css) == "a{b:c}.y:is(.x,.z){d:e}@media print{p:not(.x){h:i}}"


def test_materials_script_names_only_blocks_that_it_finds_in_a_page():
    script = next(ASSETS.glob("javascripts/bundle.*.js")).read_text("utf-8")
    assert {block for block in BLOCKS.split() if f"md-{block}" in script} == {"source", "status"}
