"""A tab that stays open while the site is published anew."""

from shutil import copytree

import pytest
from playwright.sync_api import expect

from support.student import CODE, COURSE, QUIZ, app_fence, dealt, editor, fence, press, trace, write

FIRST = "# Ders\n\n## Bir\n\n" + fence("import sabit", 'title="Toplam"') + dealt() + app_fence(QUIZ)
PAGES = {"docs/index.md": FIRST, "docs/kod.md": "# Kod\n" + CODE}


@pytest.fixture(scope="module")
def sites(build_course, tmp_path_factory):
    """Before; after a change to the course's code; and after a new kodizi."""
    before = build_course({**COURSE, **PAGES, "course_code/sabit.py": "N = 1\n"})
    changed = {
        "course_code/sabit.py": "N = 2\n",
        "docs/kod.md": PAGES["docs/kod.md"] + "\n!!! bug\n",
    }
    after = build_course({**COURSE, **PAGES, **changed})
    upgraded = copytree(before, tmp_path_factory.mktemp("upgraded") / "site")
    scripts = [path.name for path in (upgraded / "assets/kodizi").glob("*.js")]
    for path in [*upgraded.rglob("*.html"), *(upgraded / "assets/kodizi").glob("*.js")]:
        text = path.read_text("utf-8")
        for name in scripts:
            text = text.replace(name, name.replace("-", "-new"))
        path.unlink()
        path.with_name(path.name.replace("-", "-new")).write_text(text, "utf-8")
    return before, after, upgraded


@pytest.fixture
def server(sites, start_server, page):
    server = start_server(sites[0])
    page.goto(server.url, wait_until="networkidle")
    page.locator("#cevre").get_by_role("textbox").fill("7")
    return server


def reload_as_offered(page):
    offer = page.get_by_role("button", name="Sayfayı yenile").first
    expect(offer).to_be_visible()
    expect(page.locator("article")).not_to_contain_text("Bağlantınızı")
    with page.expect_navigation():
        offer.click()


@pytest.mark.parametrize("control", ["Düzenle", "Paylaş", "İndir", "Sunum"])
def test_a_script_that_has_gone_offers_a_reload(page, server, sites, control):
    server.site = sites[2]
    press(page, control)
    reload_as_offered(page)
    expect(page.locator("#cevre").get_by_role("textbox")).to_have_value("7")
    write(trace(page), "print(1)")
    expect(editor(trace(page))).to_have_text("print(1)")


@pytest.mark.parametrize("control", ["İndir", "Yeni sayılar", "Add"])
def test_course_code_that_has_gone_offers_a_reload(page, server, sites, control):
    page.get_by_label("Word").evaluate(
        "field => { field.value = 'cat'; field.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    server.site = sites[1]
    press(page, control)
    reload_as_offered(page)
    press(page, "Add")
    expect(page.locator("kodizi-app")).to_contain_text("Level 2: cat")


def test_a_program_that_could_not_be_graded_is_there_after_the_reload(page, server, sites):
    page.goto(server.url + "kod/")
    exercise = page.locator("#kat")
    expect(editor(exercise)).to_be_visible()
    server.site = sites[1]
    editor(exercise).fill("def kat(x):\n    return 2 * x")
    press(exercise, "Kontrol et")
    reload_as_offered(page)
    press(exercise, "Kontrol et")
    expect(exercise).to_have_attribute("data-solved", "")


def test_materials_new_style_sheet_comes_and_stays_below_the_themes(page, server, sites):
    server.site = sites[1]
    page.evaluate("window.isSameTab = true")
    page.get_by_role("link", name="Kod", exact=True).first.click()
    expect(page.locator(".admonition.bug")).to_have_css("border-left-color", "rgb(245, 0, 87)")
    expect(page.locator('link[href*="stylesheets/main."] ~ link[href*="kodizi-"]')).to_have_count(1)
    assert page.evaluate("window.isSameTab")


def test_without_the_server_the_connection_is_named(page, server):
    server.stop()
    press(page, "İndir")
    expect(trace(page).get_by_role("alert")).to_contain_text("Bağlantınızı")
