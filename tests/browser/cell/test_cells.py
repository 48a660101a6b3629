"""A cell on its own: running, rich output, stepping, saving, sharing and downloading."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.trace_pages import PYTHON_MS, fence
from support.browser import PHONE, violations
from support.cells import cell, cells_of
from support.folder import block

PRICES = "prices = [3, 4]\nprint('sum')\nsum(prices)"
COURSE = {
    "docs/index.md": "# Hücre\n\n" + cell(PRICES) + fence(PRICES + " + 1"),
    "docs/session.md": "# Oturum\n\n## Vergi\n\n"
    + block("rate = 2", 'session="s"')
    + cell("def kdv(x):\n    return x * rate", "s", 'title="Vergi"')
    + cell("kdv(5)", "s"),
    "docs/progress.md": "# İlerleme\n\n/// progress\n///\n",
}
HOSTILE = """
<script>window.harmed = 1</script><img src=x onerror="window.harmed = 1">
<img src="http://elsewhere.invalid/a.png" srcset="http://elsewhere.invalid/b.png 2x">
<style>body { display: none }</style><link rel=stylesheet href="http://elsewhere.invalid/c.css">
<svg><image href="http://elsewhere.invalid/d.png"/></svg><iframe src="http://elsewhere.invalid/"></iframe>
<p style="background: URL(//elsewhere.invalid/e.png)" data-kodizi-site="{}" data-part="error">a</p>
<button popovertarget=over>b</button><p popover id=over>c</p><label for=__drawer>d</label>
<div style="position: fixed; inset: 0; z-index: 99; background: red">cover</div>
"""


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(COURSE))


@pytest.fixture
def first(page, url):
    page.goto(url)
    return cells_of(page)[0]


def test_it_shows_its_built_output_until_it_is_run_and_after_a_reset(page, first):
    first.shows("sum 7")
    expect(first.button("Çalıştır")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert [name for name in loaded if "/python-" in name or "/pyodide" in name] == []
    first.run("print('a\\rb')\n{'k': 'v'}")
    first.shows("b {'k': 'v'}")
    first.run("x = 1\nx / 0")
    expect(first.part("error")).to_contain_text("2. satırda hata")
    first.press("Sıfırla")
    first.shows("sum 7")
    expect(first.part("error")).to_have_count(0)


def test_it_asks_for_each_line_of_input(first):
    first.run("1")
    first.write("int(input('a? ')) * int(input('b? '))")
    first.press("Çalıştır")
    for prompt, answer in [("a?", "6"), ("b?", "7")]:
        first.element.get_by_label(prompt).fill(answer, timeout=PYTHON_MS)
        first.press("Gönder")
    first.shows("a? 6 b? 7 42")


def test_an_endless_cell_is_stopped_and_keeps_its_edit(page, first):
    first.write("print('başladı')\nwhile True: pass")
    first.press("Çalıştır")
    first.shows("başladı")
    first.press("Durdur")
    expect(first.part("note")).to_contain_text("durdurdunuz")
    page.reload()
    expect(first.editor).to_contain_text("while True")
    first.run("6 * 7")
    first.shows("42")


def test_markdown_formulas_and_updates_are_shown(first):
    first.run(
        "from IPython.display import Markdown, clear_output\nprint('silinir'); clear_output()\n"
        "h = display('bekliyor', display_id=True)\nh.update('bitti')\nMarkdown('**kalın** $x^2$')"
    )
    expect(first.output.locator("strong")).to_have_text("kalın")
    expect(first.output.locator("math msup")).to_be_visible()
    first.shows("'bitti'kalın x2")


@pytest.mark.parametrize("kind", ["HTML", "Markdown"])
def test_rich_output_can_do_no_harm(page, first, kind):
    """The fixture fails on any request to another host."""
    first.run(f"from IPython.display import {kind}\n{kind}({HOSTILE!r})")
    expect(first.output).to_contain_text("cover")
    unwanted = "script, style, link, iframe, button, label, [onerror], [popover], [data-part]"
    expect(first.output.locator(unwanted)).to_have_count(0)
    assert page.evaluate("window.harmed") is None
    page.locator("h1").click(timeout=5000)  # nothing lies over it


def test_its_present_code_opens_in_the_stepper(first):
    first.write("a = 20\nb = a + 1\nb * 2")
    first.press("Adım adım izle")
    stepping = first.part("stepping")
    expect(stepping.get_by_role("slider")).to_have_attribute("max", "3", timeout=PYTHON_MS)
    for _ in range(3):
        first.press("İleri")
    expect(stepping.locator('[data-name="b"] .kz-value')).to_have_text("21")
    expect(stepping.locator('[data-part="output"]')).to_have_text("42")
    first.editor.fill("1")
    expect(stepping).to_be_empty()


def test_a_link_shows_the_code_and_runs_nothing(page, new_page, first):
    first.write("'paylaşılan'")
    first.press("Paylaş")
    other = new_page()
    other.goto(first.element.locator("input").input_value())
    [shared] = cells_of(other)
    expect(shared.editor).to_have_text("'paylaşılan'")
    shared.shows("sum 7")


def test_an_edit_of_a_trace_is_not_taken_for_that_of_a_cell_like_it(page, first):
    [trace] = cells_of(page, "kodizi-trace")
    trace.write("print(1)")
    page.reload()
    expect(trace.editor).to_have_text("print(1)")
    expect(first.element.locator(".kz-notice")).to_have_count(0)


def test_a_download_has_the_sessions_earlier_blocks(page, url):
    page.goto(url + "session/")
    define, use = cells_of(page)
    define.write("def kdv(x): return x * rate + 1")
    with page.expect_download() as download:
        use.press("İndir")
    assert subprocess.check_output([sys.executable, download.value.path()]).strip() == b"11"


def test_a_session_runs_on_slides(page, url):
    page.goto(url + "session/#slide:vergi")
    expect(page.locator(".kz-deck kodizi-cell")).to_have_count(2)
    define, use = cells_of(page)
    define.write("def kdv(x): return x * rate * 3")
    define.press("Hepsini çalıştır")
    use.shows("30")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_fits_a_phone(new_page, url, scheme):
    page = new_page(**PHONE, color_scheme=scheme)
    page.goto(url + "session/")
    define, use = cells_of(page)
    define.write("x = 1")
    expect(use.button("Hepsini çalıştır")).to_be_visible()
    assert violations(page) == []
    for tools in page.locator(".kz-cell-tools").all():
        assert tools.evaluate("e => e.scrollWidth <= e.clientWidth")
