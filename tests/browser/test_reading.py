"""Formulas, search and glossary tooltips, as a reader meets them."""

import re

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
WIDE = "+".join("abcdefghijklmnopqrstuvwxyz")
FILES = {
    "docs/index.md": "# Giriş\n\nÖnce [bağlantı](pasta.md), sonra taban oranları.\n",
    "docs/pasta.md": "# Pasta\n\n## Kıskançsızlık\n\n"
    "Kimse kıskanmaz: `<img src=x>` & taban oranı.\n",
    "docs/olcut.md": "# Ölçütler\n\nDemografik eşitlik seçimlere bakar.\n",
    "docs/formul.md": f"# Formül\n\n$${WIDE}$$\n\nSatırda ${WIDE}$.\n\n"
    "| a |\n|---|\n| $P(A|B)$ |\n",
    "docs/gizli.md": "# Gizli\n\n## Eşik\n\nEşik eşik eşik.\n\n## Adımlar\n\n"
    "/// steps\n1. Bir\n2. Zürafa\n///\n\n??? note\n\n    Gergedan\n\n"
    "## Tablo\n\n| Kedi | Köpek |\n|---|---|\n| 40 | $\\frac{a+1}{2} = x^2$ |\n",
    "docs/ayrac.md": "# Ayraç\n\n" + " ".join(f"{'a' * n} ($Y = 1$)?" for n in range(1, 30)),
    "docs/bolum2/ders.md": "# Uzak ders",
    "docs/sozluk.md": "---\nglossary: true\n---\n\n# Sözlük\n\n"
    "Taban oranı\n:   Pozitiflerin payı, $p$.\n\nEşik\n:   Sınır.\n",
}


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(FILES))


def search(page, query):
    page.locator(".md-search__input").press_sequentially(query)
    page.keyboard.press("End")  # Material waits for a key, and Turkish letters arrive without one
    return page.locator(".md-search-result__item")


@pytest.mark.parametrize(
    ("query", "title", "marked"),
    [
        ("kiskancsizlik", "Pasta", "Kıskançsızlık"),
        ("EŞİTLİK", "Ölçütler", "eşitlik"),
        ("esitlik", "Ölçütler", "eşitlik"),
        ("eşitliğin", "Ölçütler", "eşitlik"),
        ("kiskançszlık", "Pasta", "Kıskançsızlık"),
        ("demorgafik", "Ölçütler", "Demografik"),
        ("demogra", "Ölçütler", "Demografik"),
    ],
)
def test_search_folds_turkish(page, url, query, title, marked):
    page.goto(url)
    results = search(page, query)
    expect(results.locator("h1")).to_have_text([title])
    expect(results.locator("mark")).to_have_text([marked])


def test_search_ranks_all_words_first_and_keeps_text_as_text(page, url):
    page.goto(url)
    results = search(page, "taban kıskanmaz")
    expect(results.first).to_contain_text("Kimse kıskanmaz: <img src=x> & taban oranı.")
    expect(results.locator("img")).to_have_count(0)


def test_a_result_leads_to_its_marked_words(page, url):
    page.goto(url)
    results = search(page, "eşitliğin")
    expect(results.locator("mark")).to_have_text(["eşitlik"])
    results.get_by_role("link").click()
    page.wait_for_function("`${[...(CSS.highlights.get('kodizi-search') ?? [])]}` === 'eşitlik'")


def test_a_definition_comes_first_and_leads_to_its_term(page, url):
    page.goto(url)
    first = search(page, "eşik").first
    expect(first).to_contain_text("Sınır.")
    expect(first.locator("a[href$='#esik']")).to_have_attribute("href", re.compile("sozluk/"))


@pytest.mark.parametrize("word", ["Zürafa", "Gergedan"])
def test_a_match_in_a_reveal_or_a_folded_box_is_opened(page, url, word):
    page.goto(url)
    search(page, word).locator("a", has_text=word).click()
    expect(page.locator(".md-content").get_by_text(word, exact=True)).to_be_visible()


def test_a_teaser_keeps_cells_apart_and_formulas_readable(page, url):
    page.goto(url)
    expect(search(page, "köpek")).to_contain_text("Kedi · Köpek 40 · (a + 1)/2 = x^2")


def test_the_sidebar_opens_only_the_current_chapter(page, url):
    link = page.locator(".md-sidebar--primary").get_by_role("link", name="Uzak ders")
    page.goto(url)
    expect(link).to_be_hidden()
    page.goto(f"{url}bolum2/ders/")
    expect(link).to_be_visible()


def test_the_index_and_the_font_load_only_when_needed(page, url):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(url, wait_until="networkidle")
    assert not [each for each in asked if re.search(r"search_index|engine|woff|sozluk", each)]
    expect(search(page, "pasta")).to_have_count(1)
    assert sum("search_index" in each for each in asked) == 1


def test_the_larger_font_is_fetched_only_for_a_sign_that_the_site_lacks(page, url):
    page.goto(url + "formul/")
    page.wait_for_function("document.documentElement.style.getPropertyValue('--kz-more-maths')")
    states = "document.body.offsetHeight && [...document.fonts].map((font) => font.status)"
    assert page.evaluate(states) == ["loaded", "unloaded"]
    page.locator("mi").first.evaluate("(variable) => (variable.textContent = 'ω')")
    page.wait_for_function("[...document.fonts].every((font) => font.status === 'loaded')")


def test_wide_formulas_scroll_and_the_page_does_not(new_page, url):
    page = new_page(**PHONE)
    page.goto(url + "formul/")
    page.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")
    expect(page.locator(".kz-maths[tabindex]")).to_have_count(2)
    expect(page.locator("td .kz-maths[tabindex]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".kz-maths").first.press("ArrowRight")
    page.wait_for_function("document.querySelector('.kz-maths').scrollLeft > 0")


def test_brackets_stay_on_their_formulas_line(new_page, url):
    page = new_page(**PHONE)
    page.goto(url + "ayrac/")
    wrappers = page.locator(".kz-unbroken")
    expect(wrappers).to_have_text([re.compile(r"^\(.*\)\?$", re.DOTALL)] * 29)
    assert wrappers.evaluate_all("all => all.every((each) => each.offsetHeight < 35)")


def test_a_tooltip_by_mouse_after_instant_navigation(page, url):
    page.goto(url)
    page.get_by_role("link", name="bağlantı").click()
    page.get_by_role("link", name="taban oranı", exact=True).hover()
    tooltip = page.get_by_role("tooltip")
    expect(tooltip).to_contain_text("Pozitiflerin payı")
    expect(tooltip).not_to_contain_text("Sınır")
    tooltip.get_by_role("link", name="Sözlükte aç").click()
    expect(page).to_have_url(url + "sozluk/#taban-orani")
    expect(tooltip).to_have_count(0)


def test_a_tooltip_by_keyboard(page, url):
    page.goto(url)
    page.get_by_role("link", name="bağlantı").press("Tab")
    term = page.get_by_role("link", name="taban oranları")
    expect(term).to_have_accessible_description(re.compile("Pozitiflerin payı"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page).to_have_url(url + "sozluk/#taban-orani")


def test_a_tooltip_by_touch(new_page, url):
    page = new_page(**PHONE)
    page.goto(url)
    page.get_by_role("link", name="taban oranları").tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(url)
    page.get_by_role("heading", name="Giriş").tap()
    expect(page.get_by_role("tooltip")).to_have_count(0)
