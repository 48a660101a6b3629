"""Chapter 11, walked with a clicker on the two screens that lecture halls have."""

import re

import pytest
from playwright.sync_api import expect

from support.slides import CURRENT, measure, open_slides, position

LECTURES = ["", "olcutler/", "uyumsuzluk/", "odunlesim/", "pasta/", "mallar/", "etik/", "ozet/"]
SMALLEST_PX = {"prose": 24, "code": 18, "label": 16}


@pytest.fixture(params=[(1280, 720), (1024, 768)], ids=str)
def page(new_page, request):
    width, height = request.param
    return new_page(viewport={"width": width, "height": height})


def faults(page):
    seen = measure(page)
    small = [
        f"{text!r} is {size:.1f} px"
        for kind, (size, text) in seen["sizes"].items()
        if size < SMALLEST_PX[kind]
    ]
    return {f"{seen['title']}: {fault}" for fault in seen["overflow"] + small}


def faults_of_help(page):
    found = set()
    for name in ("Kontrol et", "İpucu", "Çözümü göster"):
        page.locator(CURRENT).get_by_role("button", name=name).click()
        found |= faults(page)
    return found


def test_every_step_of_every_slide_fits_and_can_be_read(page, own_url):
    open_slides(page, f"{own_url}bolum11/")
    found = set()
    for lecture in LECTURES:
        expect(page).to_have_url(re.compile(f"bolum11/{lecture}#slide:."))
        expect(page.locator("[data-part=slide-number]")).to_have_text(re.compile("^1 /"))
        while True:
            found |= faults(page)
            if page.locator(f"{CURRENT} kodizi-exercise").count():
                found |= faults_of_help(page)
            number, count = position(page)
            page.keyboard.press("PageDown")
            if number == count:
                break
    assert sorted(found) == []
    expect(page.locator(CURRENT)).to_contain_text("Sırada ne var?")


def test_chouldechovas_formula_stands_beside_what_is_said_of_it(page, own_url):
    slide = open_slides(page, f"{own_url}bolum11/uyumsuzluk/", "ozdeslik-ne-soyluyor")
    for _ in range(2):
        page.keyboard.press("PageDown")
    for said in ("Yine tutuyor", "eşit olamaz"):
        expect(slide.locator("[data-part=step]", has_text=said)).to_be_visible()
    expect(slide.locator("math[display=block]")).to_be_visible()


def test_only_the_lectures_offer_slides(new_page, own_site, own_url):
    page, offered = new_page(), set()
    for file in (own_site / "bolum11").glob("*/index.html"):
        page.goto(f"{own_url}bolum11/{file.parent.name}/")
        if page.get_by_role("button", name="Sunum").count():
            offered.add(f"{file.parent.name}/")
    assert offered == set(LECTURES[1:])


def test_the_game_is_played_to_its_end_on_a_slide(page, own_url):
    slide = open_slides(page, f"{own_url}bolum11/", "bir-oyunla-baslayalim")
    slide.get_by_role("button", name="İpucu").click()
    expect(slide.locator("[data-part=hint]")).to_be_visible()
    assert faults(page) == set()
    slide.get_by_role("button", name="Pasta").click()
    expect(slide.locator("[data-part=score]")).to_contain_text("9")
    assert faults(page) == set()
    slide.get_by_role("button", name="Kulaklık").click()
    expect(slide.locator("[data-part=result]")).to_be_visible()
    assert faults(page) == set()

    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("İki soru")
    page.keyboard.press("Escape")
    expect(page.locator("article [data-part=result]")).to_be_visible()


def test_the_cake_lab_fits_at_its_largest(page, own_url):
    slide = open_slides(page, f"{own_url}bolum11/pasta/", "laboratuvar-kendi-pastaniz")
    slide.get_by_role("combobox", name="Kişi").select_option("4")
    expect(slide.get_by_role("rowheader")).to_have_count(4)
    step = slide.locator("[data-part=step]")
    for number in range(1, int(re.search(r"/ (\d+)", step.inner_text())[1]) + 1):
        slide.get_by_role("button", name="İleri").click()
        expect(step).to_contain_text(f"Adım {number} /")
        assert faults(page) == set()


def test_the_threshold_lab_fits_with_the_other_data(page, own_url):
    slide = open_slides(page, f"{own_url}bolum11/odunlesim/", "laboratuvar-esikler-sizde")
    slide.get_by_role("button", name="COMPAS").click()
    expect(slide.get_by_role("slider", name="Siyah").first).to_be_visible()
    assert faults(page) == set()
