"""The chapter's game and labs, on real Pyodide."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from kodizi.kit.app_testing import Player
from oyun.uygulama import app as game_app
from support.browser import PHONE, violations
from support.student import SAMPLES

CODE = Path(__file__).parents[2] / "course_code"
LABS = ["esikler", "pasta", "strateji", "geri_besleme"]


@pytest.fixture(scope="module")
def url(build_course, serve):
    def page(name):
        return f'# Sayfa\n\n```python exec="on" app="on" file="{name}.py"\n```\n'

    files = {
        path.relative_to(CODE.parent).as_posix(): path.read_bytes()
        for path in [*CODE.rglob("*.py"), *CODE.rglob("*.css")]
    }
    pages = {f"docs/{lab}.md": page(f"laboratuvar/{lab}") for lab in LABS}
    return serve(build_course({**files, **pages, "docs/index.md": page("oyun/uygulama")}))


def part(page, name):
    return page.locator(f'kodizi-app [data-part="{name}"]')


def button(page, name):
    return page.locator("kodizi-app:defined").get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def check_page(page):
    page.wait_for_function("document.getAnimations().every((a) => a.playState !== 'running')")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_taking_favourites_by_touch_ends_8_to_10(new_page, url):
    page = new_page(**PHONE)
    page.goto(url)
    button(page, "Pasta").tap()
    button(page, "Kulaklık").tap()
    expect(part(page, "score")).to_have_text("Siz 8 Rakip Açgözlü 10")
    expect(part(page, "verdict").locator("span")).to_have_text(
        ["En iyi değil", "Kıskançsız", "EF1"]
    )


def test_the_book_first_by_keyboard_ends_9_to_9(page, url):
    page.goto(url)
    button(page, "Kitap").press("Enter")
    expect(part(page, "turn")).to_contain_text("Rakip, Kulaklık aldı.")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(part(page, "score")).to_have_text("Siz 9 Rakip Açgözlü 9")
    expect(part(page, "envy")).to_contain_text(
        "Kitap çıkarılınca 1 kalır ve kıskançlık biter (EF1)"
    )
    expect(button(page, "Pasta")).to_be_focused()


def test_a_link_made_by_cpython_deals_the_same_in_the_browser(page, url):
    player = Player(game_app)
    for label in ["Yeni oyun", "Rastgele 6 mal", "Rastgele", "Bilgisayarlar oynasın", "Başlat"]:
        player.press(label)
    page.goto(f"{url}#oyun.uygulama={player.link}")
    player.wait()
    expect(part(page, "turn")).to_have_text(player.part("turn"))
    expect(part(page, "score")).to_have_text(player.part("score"))


def test_a_damaged_link_leaves_the_game_in_progress(page, url):
    page.goto(url)
    press(page, "Pasta")
    expect(part(page, "turn")).to_contain_text("Pasta aldınız")
    page.goto(f"{url}#oyun.uygulama=1.bozuk")
    expect(part(page, "message")).to_contain_text("Bağlantı bozuk")
    press(page, "Kulaklık")
    expect(part(page, "turn")).to_contain_text("8–10")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_stage_is_accessible_on_a_phone(new_page, url, scheme):
    page = new_page(**PHONE, color_scheme=scheme, reduced_motion="reduce")
    page.goto(url)
    press(page, "İpucu")
    expect(part(page, "hint")).to_contain_text("Kitap alın")
    check_page(page)
    press(page, "Kitap", "Pasta")
    expect(part(page, "analysis")).to_be_visible()
    check_page(page)
    press(page, "Yeni oyun", "Kendi mallarım", "4")
    page.get_by_label("Kitap, Cem").fill("-1")
    press(page, "Başlat")
    expect(page.get_by_role("alert")).to_contain_text("negatif olamaz")
    check_page(page)
    page.get_by_label("Kitap, Cem").fill("1/2")
    page.keyboard.press("Enter")
    expect(part(page, "turn")).to_be_focused()
    check_page(page)


@pytest.mark.parametrize(
    ("lab", "slider", "value", "name", "text"),
    [
        ("esikler", "B: alt kura", "0.6", "matrix-B", "TPR %80,0"),
        ("pasta", "Çikolata", "10", "envy", "Bölüşüm orantılı."),
        ("strateji", "Eşik", "0.75", "counts", "Geçen nitelikli53"),
        ("geri_besleme", "İlk kayıt: bölge 1", "7", "counts", "Kayıt sayısı619"),
    ],
)
def test_a_lab_follows_its_slider(new_page, url, lab, slider, value, name, text):
    page = new_page(**PHONE)
    page.goto(f"{url}{lab}/")
    page.locator("kodizi-app:defined").get_by_role("slider", name=slider, exact=True).fill(value)
    if lab == "pasta":
        press(page, "Sona")
    expect(part(page, name)).to_contain_text(text)
    check_page(page)
    page.reload()
    expect(page.get_by_role("slider", name=slider, exact=True)).to_have_value(value)


def test_choosing_a_protocol_redraws_the_other_lists(page, url):
    page.goto(f"{url}pasta/")
    expect(button(page, "İleri")).to_be_visible()
    page.get_by_role("combobox", name="Başlayan").select_option(label="Cem")
    page.get_by_role("combobox", name="Protokol").select_option(label="Kes-ve-seç")
    expect(page.locator("kodizi-app option:checked")).to_have_text(["Kes-ve-seç", "2", "Ali"])


def test_a_reload_keeps_the_game_and_its_own_goods(page, url):
    page.goto(url)
    press(page, "Pasta")
    expect(part(page, "score")).to_have_text("Siz 5 Rakip Açgözlü 9")
    page.reload()
    expect(part(page, "score")).to_have_text("Siz 5 Rakip Açgözlü 9")
    press(page, "Yeni oyun", "Kendi mallarım")
    page.locator('kodizi-app input[value="Pasta"]').fill("Bisiklet")
    expect(page.get_by_label("Bisiklet, Rakip")).to_have_value("1")
    press(page, "Başlat")
    expect(button(page, "Bisiklet")).to_be_visible()
    page.reload()
    press(page, "Bisiklet", "Yeni oyun")
    expect(page.locator('kodizi-app input[value="Bisiklet"]')).to_be_visible()


def test_labels_follow_a_name_while_it_is_typed(page, url):
    page.goto(url)
    press(page, "Yeni oyun", "Kendi mallarım")
    page.get_by_label("Kitap, Rakip").fill("7")
    page.get_by_label("2. oyuncu", exact=True).fill("")
    page.keyboard.type("Deniz")
    expect(page.get_by_label("Kitap, Deniz")).to_have_value("7")


def test_a_link_that_is_pasted_over_a_game_can_be_undone(page, url):
    page.goto(url)
    press(page, "Pasta")
    expect(part(page, "score")).to_have_text("Siz 5 Rakip Açgözlü 9")
    page.goto(url + (SAMPLES / "game-link-1.txt").read_text().strip())
    expect(part(page, "turn")).to_contain_text("Kendi mallarım")
    press(page, "Öncekine dön")
    expect(part(page, "turn")).to_contain_text("Kitap aldı")


def test_a_game_link_of_format_1_opens_once(page, url):
    page.goto(url + (SAMPLES / "game-link-1.txt").read_text().strip())
    press(page, "Bisiklet")
    expect(part(page, "score")).to_have_text("Siz 5 Rakip Açgözlü 9")
    page.reload()
    expect(part(page, "score")).to_have_text("Siz 5 Rakip Açgözlü 9")
    assert page.url == url
