"""What a page's ordinary Markdown and output look like to a reader."""

import pytest
from playwright.sync_api import expect

from support.folder import HOSTED_CONFIG, block

RICH = """from rich.console import Console
console = Console(force_terminal=True, color_system="standard")
with console.capture() as c:
    console.print("[red]hata[/] düz")
print(c.get())"""


@pytest.fixture(scope="module")
def site(build_course):
    tabs = (
        block("print(1)  # (1)!", f'source="tabbed-{side}"') + f"1. Açıklama {side}.\n\nAra.\n\n"
        for side in ("left", "right")
    )
    return build_course(
        {
            "mkdocs.yml": HOSTED_CONFIG.replace("tr}", "tr, features: [content.code.annotate]}"),
            "docs/index.md": "# Ders\n\nMetin[^1].\n\n- [x] Bitti\n\n[^1]: Dipnot.\n\n"
            + block(RICH, 'result="ansi"')
            + "".join(tabs),
            "docs/cizge.md": "# Çizge\n\n## Mermaid\n\n```mermaid\ngraph LR\n  A --> B\n```",
        }
    )


@pytest.fixture
def opened(site, serve, page):
    page.goto(serve(site))
    return page


def test_footnotes_and_task_lists(opened):
    expect(opened.locator(".footnote")).to_contain_text("Dipnot.")
    expect(opened.locator(".task-list-item input")).to_be_checked()


def test_a_programs_colours_show(opened):
    colour = opened.get_by_text("hata", exact=True).evaluate("e => getComputedStyle(e).color")
    red, green, blue = map(int, colour[4:-1].split(","))
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize(("index", "side"), list(enumerate(["left", "right"])))
def test_a_tabbed_source_keeps_its_annotations(opened, index, side):
    tabs = opened.locator(".tabbed-set").nth(index)
    tabs.get_by_text("Source", exact=True).click()
    expect(tabs.get_by_text(f"Açıklama {side}.")).to_be_hidden()
    tabs.locator(".md-annotation__index").click(force=True)  # it pulses for ever
    expect(opened.get_by_text(f"Açıklama {side}.")).to_be_visible()


def test_a_diagram_is_drawn_with_the_sites_own_copy_of_mermaid(site, serve, page):
    page.goto(serve(site) + "cizge/")
    page.wait_for_function("document.querySelector('div.mermaid')?.offsetHeight > 30")


def test_a_site_without_diagrams_has_no_mermaid(folder):
    folder.html()
    assert max(path.stat().st_size for path in (folder.root / "site").rglob("*.js")) < 2_000_000
