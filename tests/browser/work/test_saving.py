import json
from shutil import copytree

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations
from support.student import (
    COURSE,
    NUMBER,
    SAMPLES,
    downloaded,
    editor,
    fence,
    press,
    solve,
    trace,
    write,
)

BLOCKED = """Object.defineProperty(window, "localStorage", {get() {
    if (new Error().stack.includes("assets/kodizi/")) throw new DOMException("", "SecurityError");
    return {getItem: () => null, setItem() {}};
}})"""
FILL = """for (let size = 2 ** 22, n = 0; size >= 1; n++)
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }"""


def test_edits_and_answers_survive_a_reload_and_show_on_the_progress_page(page, url):
    page.goto(url)
    write(trace(page), "print('benim')")
    solve(page)
    page.get_by_role("radio", name="Armut").check()
    page.reload()
    expect(editor(trace(page))).to_have_text("print('benim')")
    expect(page.locator("#carpim").get_by_role("textbox")).to_have_value("42")
    expect(page.locator("#carpim")).to_have_attribute("data-solved", "")
    expect(page.get_by_role("radio", name="Armut")).to_be_checked()
    page.locator(".md-nav--primary").get_by_role("link", name="İkinci").click()
    expect(page.locator("h1")).to_contain_text("İkinci")
    expect(editor(trace(page))).to_have_text("print('benim')")
    page.locator(".md-nav--primary").get_by_role("link", name="İlerleme").click()
    expect(page.locator('[data-part="count"]')).to_have_text("1 / 2 alıştırma çözüldü")
    expect(page.locator('li[data-key="id:secim"]')).to_contain_text("Başlandı")
    expect(page.locator('[data-part="orphans"]')).to_be_hidden()
    page.locator('li[data-key="id:carpim"] a').click()
    expect(page.locator("#carpim")).to_have_attribute("data-solved", "")


def test_two_tabs_keep_each_others_work(page, url):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(url)
    write(trace(page), "print('bir')")
    write(trace(other, "Kişiler"), "print('iki')")
    expect(editor(trace(other))).to_have_text("print('bir')")
    write(trace(other), "print('üç')")
    expect(editor(trace(page))).to_have_text("print('üç')")
    page.goto(url + "ilerleme/")
    for text in ("bir", "iki", "üç"):
        expect(page.locator('[data-part="entries"]')).to_contain_text(f"print('{text}')")


def test_a_reset_can_be_undone_after_a_reload_and_after_further_edits(page, url):
    page.goto(url)
    write(trace(page), "print('benim')")
    press(trace(page), "Sıfırla")
    page.reload()
    press(trace(page), "Kodumu getir")
    expect(editor(trace(page))).to_have_text("print('benim')")
    press(trace(page), "Sıfırla")
    write(trace(page), "print('sonra')")
    page.goto(url + "ilerleme/")
    page.locator("summary", has_text="Toplam").click()
    press(page, "Bu sürüme dön")
    page.goto(url)
    expect(editor(trace(page))).to_have_text("print('benim')")


def test_clearing_the_editor_does_not_lose_what_was_typed(page, url):
    page.goto(url)
    write(trace(page), "print('benim')")
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    page.goto(url + "ilerleme/")
    page.locator("summary", has_text="Toplam").click()
    expect(page.locator("kodizi-progress")).to_contain_text("print('benim')")


def test_a_changed_example_offers_both_versions(page, server, republish, changed_site):
    page.goto(server.url)
    for title in ("Toplam", "Kişiler"):
        write(trace(page, title), f"print('{title}')")
    republish(changed_site)
    expect(trace(page).locator('[data-part="code"]')).to_contain_text("[5, 6]")
    press(trace(page), "Yeni örneği kullan")
    press(trace(page, "Kişiler"), "Kodumla devam et")
    page.reload()
    expect(editor(trace(page, "Kişiler"))).to_have_text("print('Kişiler')")
    expect(page.locator('[data-notice="changed"]')).to_have_count(0)
    press(trace(page), "Kodumu getir")
    expect(editor(trace(page))).to_have_text("print('Toplam')")


def test_a_changed_exercise_keeps_the_answer_but_not_the_mark(
    page, server, republish, changed_site
):
    page.goto(server.url)
    solve(page)
    page.get_by_role("radio", name="Elma").check()
    republish(changed_site)
    expect(page.locator("#carpim")).to_contain_text("yeniden kontrol edin")
    expect(page.locator("#carpim").get_by_role("textbox")).to_have_value("42")
    expect(page.locator("#carpim")).not_to_have_attribute("data-solved", "")
    expect(page.locator("#secim .kz-notice")).to_contain_text("Elma")
    expect(page.get_by_role("radio", name="Armut")).not_to_be_checked()
    page.goto(server.url + "ilerleme/")
    expect(page.locator('li[data-key="id:carpim"]')).to_contain_text("Soru değişti")


def test_work_follows_a_moved_block_and_outlives_a_removed_one(
    page, server, republish, build_course
):
    page.goto(server.url)
    write(trace(page, "Kişiler"), "print('<b>benim</b>')")
    solve(page)
    moved = "# Başka\n\n" + fence("print(0)") + NUMBER.format("6 * 7").replace("Kaç", "Ne")
    republish(build_course({**COURSE, "docs/index.md": "# Boş", "docs/baska.md": moved}))
    page.goto(server.url + "baska/")
    expect(page.locator("#carpim")).to_have_attribute("data-solved", "")
    expect(page.locator(".kz-notice")).to_have_count(0)
    page.goto(server.url + "ilerleme/")
    expect(page.locator('[data-part="orphans"] pre')).to_have_text("print('<b>benim</b>')")


def test_two_courses_do_not_mix(page, start_server, build_course, site, tmp_path):
    config = (site.parent / "mkdocs.yml").read_text().replace("site_name: Ders", "site_name: Öteki")
    copytree(site, tmp_path / "a")
    copytree(site, tmp_path / "b")
    server = start_server(tmp_path)
    page.goto(server.url + "a/")
    solve(page)
    page.goto(server.url + "b/ilerleme/")
    expect(page.locator('[data-part="count"]')).to_contain_text("0 / 2")
    copytree(build_course({**COURSE, "mkdocs.yml": config}), tmp_path / "a", dirs_exist_ok=True)
    page.goto(server.url + "a/ilerleme/")
    expect(page.locator('[data-part="count"]')).to_contain_text("0 / 2")
    press(page, "Buraya al")  # it may be the same course under a new name
    expect(page.locator('[data-part="count"]')).to_contain_text("1 / 2")


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_without_storage_the_page_says_so_and_works(page, url, fault):
    if fault == "blocked":
        page.add_init_script(BLOCKED)
    page.goto(url)
    if fault == "full":
        page.evaluate(FILL)
    solve(page)
    expect(page.locator("#carpim").get_by_role("alert")).to_contain_text("kaydedilemedi")
    if fault == "full":
        page.reload()  # as after a publish
    backup = json.loads(downloaded(page, page, "Yedeği indir").path().read_bytes())
    assert "42" in backup["entries"][0]["current"]["text"]


def test_stored_work_of_format_1_is_read(page, url):
    page.goto(url)
    items = json.loads((SAMPLES / "storage-1.json").read_bytes())
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    expect(editor(trace(page))).to_have_text("print('örnek')")
    expect(page.locator("#carpim").get_by_role("textbox")).to_have_value("42")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_notices_and_the_progress_page_are_accessible_on_a_phone(
    new_page, server, changed_site, scheme
):
    page = new_page(**PHONE, color_scheme=scheme, reduced_motion="reduce")
    page.goto(server.url)
    write(trace(page, "Kişiler"), "print('benim')")
    write(trace(page), "print('benim')")
    solve(page)
    server.site = changed_site
    for path, last in (("?yeni", "Yanıtımla devam et"), ("ilerleme/", "Dersi bu cihaza kaydet")):
        page.goto(server.url + path)
        expect(page.get_by_role("button", name=last)).to_be_visible()
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
