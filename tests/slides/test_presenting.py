"""What a speaker does with slides, on a small course."""

import json
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from support.browser import violations
from support.slides import CURRENT, measure, open_slides, position

ITEMS = "\n".join(f"1. Madde {number}" for number in range(1, 41))
ROWS = "\n".join(f"| Satır {number} | x |" for number in range(1, 31))
LECTURE = f"""\
# Ders

Kapak yazısı.

## Adımlar

/// steps
1. Birinci adım
2. İkinci adım
///

/// speaker-notes
Sınıfa **zürafayı** sorun.
///

Yalnız okuyana.
{{ .page-only }}

### Kod

```python exec="on" trace="on"
x = 1  #: İlk not
y = 2
print(x + y)  #: Son not

# Beklenen çıktı:
# 3
```

## Okuma {{ .page-only }}

### Dipnot

Slaytta yok.

## Kesik

Önce.

<!-- slide: Kendi başlığı -->

Sonra.

??? note "Neden?"

    Çünkü.

## Uzun

{ITEMS}

| Ad | Değer |
|---|---|
{ROWS}

## Son

Bitti.
"""
FILES = {
    "docs/index.md": "# Ana sayfa",
    "docs/b1/index.md": LECTURE,
    "docs/b1/m.md": "---\nslides: false\n---\n# Ödev\n\n## Soru",
    "docs/b1/n.md": "# İkinci ders\n\n## Tek",
    "docs/b2/index.md": "# Başka bölüm\n\n## Tek",
}


@pytest.fixture(scope="module")
def site(build_course):
    return build_course(FILES)


@pytest.fixture(scope="module")
def url(site, serve):
    return f"{serve(site)}b1/"


def title(page):
    return page.locator(f"{CURRENT} > :first-child")


def test_slides_are_loaded_only_when_asked_for(page, site, start_server):
    server = start_server(site)
    page.goto(f"{server.url}b1/")
    opener = page.get_by_role("button", name="Sunum")
    expect(opener).to_be_visible()
    assert not any("/show-" in path for path, _ in server.requests)
    opener.click()
    expect(page.locator(CURRENT)).to_contain_text("Kapak yazısı.")
    assert any("/show-" in path for path, _ in server.requests)
    assert violations(page) == []


def test_headings_and_breaks_make_slides_without_what_is_for_the_page(page, url):
    open_slides(page, url)
    titles = page.locator(".kz-slide > :first-child").all_text_contents()
    expected = ["Ders", "Adımlar", "Kod", "Kesik", "Kendi başlığı", "Uzun", "Son"]
    assert list(dict.fromkeys(titles)) == expected
    assert not re.search("okuyana|Slaytta yok|zürafa", page.locator(".kz-deck").text_content())


@pytest.mark.parametrize(
    ("on", "back"), [("ArrowRight", "ArrowLeft"), ("PageDown", "PageUp"), ("Space", "Shift+Space")]
)
def test_keys_go_through_steps_and_notes_before_turning(page, url, on, back):
    slide = open_slides(page, url, "adimlar")
    page.keyboard.press(on)
    expect(slide.get_by_text("İkinci adım", exact=True)).to_be_visible()
    for note in ("", "İlk not", "Son not"):
        page.keyboard.press(on)
        expect(slide.locator("[data-part=note]")).to_contain_text(note)
    for _ in range(4):
        page.keyboard.press(back)
    expect(slide.get_by_text("Birinci adım", exact=True)).to_be_visible()


def test_a_clicker_passes_over_no_step_whichever_way_it_comes(page, url):
    slide = open_slides(page, url, "kod")
    page.keyboard.press("PageUp")
    expect(slide).to_contain_text("Adım 2 / 2")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Adım 1 / 2")
    for key in ("ArrowDown", "ArrowDown", "PageUp"):
        page.keyboard.press(key)
    expect(slide.locator("[data-part=output]")).to_have_text("3")


def test_a_clicker_opens_a_folded_box(page, url):
    slide = open_slides(page, url, "kesik/2")
    expect(slide.get_by_text("Çünkü.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.get_by_text("Çünkü.")).to_be_visible()


def test_long_lists_and_tables_are_cut_and_put_together_again(page, url):
    page.goto(url)
    whole = page.locator("article > ol, article table:not([class])").all_inner_texts()
    slide = open_slides(page, url, "uzun")
    seen = []
    while title(page).inner_text() == "Uzun":
        assert measure(page)["overflow"] == []
        seen += slide.locator("li, td:first-child").all_inner_texts()
        if slide.locator("ol").count():
            start = slide.locator("ol").evaluate("list => list.start")
            expect(slide.locator("li").first).to_have_text(f"Madde {start}")
        page.keyboard.press("ArrowRight")
    assert seen == [f"Madde {n}" for n in range(1, 41)] + [f"Satır {n}" for n in range(1, 31)]
    page.keyboard.press("Escape")
    assert page.locator("article > ol, article table:not([class])").all_inner_texts() == whole


def test_code_is_edited_and_run_and_typing_moves_nothing(page, url):
    slide = open_slides(page, url, "kod")
    slide.get_by_role("button", name="Düzenle").click()
    slide.get_by_role("textbox").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("fosbn = 6 * 7; print(fosbn)")
    for key in ("ArrowLeft", "ArrowRight", "ArrowDown", "PageDown", "Home", "End"):
        page.keyboard.press(key)
    slide.get_by_role("button", name="Çalıştır").click()
    expect(slide.locator("[data-part=output]")).to_have_text("42")
    expect(title(page)).to_have_text("Kod")
    assert measure(page)["overflow"] == []
    page.get_by_role("button", name="Sayfaya dön").click()
    expect(page.locator("article [data-part=output]")).to_have_text("42")


def test_a_reveal_keeps_its_step_on_entering_resizing_and_leaving(page, url):
    page.goto(url)
    page.locator("kodizi-steps").get_by_role("button", name="İleri").click()
    page.get_by_role("button", name="Sunum").click()
    expect(title(page)).to_have_text("Ders")
    page.keyboard.press("ArrowDown")
    before = position(page)
    page.set_viewport_size({"width": 800, "height": 1200})
    expect(page.locator("[data-part=slide-number]")).not_to_have_text(f"2 / {before[1]}")
    expect(page.locator(CURRENT)).to_contain_text("Adım 2 / 2")
    page.keyboard.press("Escape")
    expect(page.locator("article kodizi-steps")).to_contain_text("Adım 2 / 2")


def test_escape_returns_to_the_slides_heading(page, url):
    open_slides(page, url, "uzun/1")
    page.keyboard.press("Escape")
    expect(page.locator("#uzun")).to_be_in_viewport()
    expect(page).to_have_url(f"{url}#uzun")


def test_the_address_leads_to_the_same_slide(page, new_page, url):
    open_slides(page, url, "kesik")
    page.keyboard.press("ArrowRight")
    other = new_page(viewport={"width": 1024, "height": 768})
    other.goto(page.url)
    expect(title(other)).to_have_text("Kendi başlığı")


def test_an_unknown_address_opens_the_first_slide(page, url):
    open_slides(page, url, "silinmis-%C3/9")
    expect(title(page)).to_have_text("Ders")


def test_the_overview_goes_to_a_slide_by_keys_or_a_click(page, url):
    open_slides(page, url)
    for key in ("o", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(title(page)).to_have_text("Kod")
    page.get_by_role("button", name="Genel bakış").click()
    page.locator(".kz-slide", has_text="Önce.").click(force=True)
    expect(title(page)).to_have_text("Kesik")


def test_full_screen(page, url):
    open_slides(page, url)
    page.keyboard.press("f")
    expect(page.locator("html:fullscreen")).to_have_count(1)
    page.get_by_role("button", name="Sayfaya dön").click()
    expect(page.locator("html:fullscreen")).to_have_count(0)


def test_the_speakers_window_shows_notes_and_drives_the_slides(page, url):
    open_slides(page, url, "adimlar")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator("[data-part=notes]")
    expect(notes).to_have_text("Sınıfa zürafayı sorun. Yalnız okuyana.", use_inner_text=True)
    expect(speaker.locator(".kz-preview")).to_contain_text("print(x + y)")
    speaker.keyboard.press("PageDown")
    speaker.get_by_role("button", name="Sonraki", exact=True).click()
    expect(title(page)).to_have_text("Kod")
    expect(notes).to_have_text("Bu slayt için not yok.")


def test_notes_are_not_on_the_page_or_in_search(page, url, site):
    page.goto(url)
    expect(page.get_by_text("Yalnız okuyana.")).to_be_visible()
    expect(page.get_by_text("zürafayı")).to_be_hidden()
    index = str(json.loads((site / "search/search_index.json").read_text("utf-8")))
    assert "okuyana" in index
    assert "zürafa" not in index


def test_the_end_leads_to_the_chapters_next_lecture_and_no_further(page, url):
    open_slides(page, url, "son")
    expect(page.get_by_role("link", name="Sıradaki: İkinci ders")).to_be_visible()
    page.keyboard.press("f")
    page.keyboard.press("ArrowRight")
    expect(title(page)).to_have_text("İkinci ders")
    expect(page.locator("html:fullscreen")).to_have_count(1)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Sayfaya dön").click()
    expect(page).to_have_url(f"{url}n/#tek")


def test_slides_work_on_the_zensical_build(page, write_course, serve):
    root = write_course(FILES)
    subprocess.run([sys.executable, "-m", "zensical", "build"], cwd=root, check=True, timeout=600)
    slide = open_slides(page, f"{serve(root / 'site')}b1/", "adimlar")
    page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("Adım 2 / 2")
    expect(slide).not_to_contain_text("zürafa")
    assert position(page)[0] == 2
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    expect(title(page)).to_have_text("İkinci ders")


def test_page_up_on_a_first_slide_goes_to_the_previous_lectures_last(page, url):
    open_slides(page, f"{url}n/")
    page.keyboard.press("PageUp")
    expect(title(page)).to_have_text("Son")


def test_a_trace_that_was_edited_and_run_is_stepped_again(page, url):
    slide = open_slides(page, url, "kod")
    slide.get_by_role("button", name="Düzenle").click()
    slide.get_by_role("textbox").fill("x = 5\nprint(x * 9)")
    slide.get_by_role("button", name="Çalıştır").click()
    output = page.locator("kodizi-trace [data-part=output]")
    expect(output).to_contain_text("45")
    expect(slide.get_by_role("button", name="Çalıştır")).to_be_visible()  # output comes sooner
    page.locator(".kz-deck").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    expect(output).not_to_contain_text("45")
    page.keyboard.press("PageDown")
    expect(title(page)).to_have_text("Kod")


def test_a_reload_keeps_the_step(page, url):
    slide = open_slides(page, url, "adimlar")
    page.keyboard.press("PageDown")
    expect(slide.locator("[data-state=current]")).to_have_text("İkinci adım")
    page.reload()
    expect(slide.locator("[data-state=current]")).to_have_text("İkinci adım")


def test_the_black_screen_covers_the_toolbar(page, url):
    open_slides(page, url)
    page.keyboard.press("b")
    expect(page.locator(".kz-deck-bar")).to_have_css("opacity", "0")
    expect(page.locator(".kz-deck")).to_have_css("background-color", "rgb(0, 0, 0)")
    page.keyboard.press("b")
    expect(page.locator(".kz-deck-bar")).to_have_css("opacity", "1")


FORM = """\
from kodizi.kit.app import App
from kodizi.kit.controls import button

def view(is_open):
    return button("Kapat", "kapat", aria_keyshortcuts="Escape") if is_open else "Form kapalı"

app = App(True, lambda state, action: False, view)
"""


@pytest.fixture(scope="module")
def other_url(build_course, serve):
    lecture = (
        "# Ders\n\n## Önce\n\nBoş.\n\n/// speaker-notes\n[Bağlantı](sozluk.md)\n///\n\n"
        '## Sonra\n\nEşik burada.\n\n## Form\n\n```python exec="on" app="on" file="form.py"\n```'
        '\n\n## Uzun\n\n```python exec="on" trace="on"\n'
        + "# Dolgu\n" * 40
        + "for i in range(900):\n    x = i  #: Tur {i}.\n```"
    )
    glossary = "---\nglossary: true\n---\n\n# Sözlük\n\nEşik\n:   Sınır."
    files = {"docs/index.md": lecture, "docs/sozluk.md": glossary, "course_code/form.py": FORM}
    return serve(build_course(files))


def test_a_trace_that_arrives_late_is_not_passed_over(page, other_url):
    def delay(route):
        time.sleep(1)
        route.continue_()

    page.route("**/*.bin", delay)
    slide = open_slides(page, other_url, "uzun")
    page.keyboard.press("PageDown")
    expect(slide.locator("[data-part=note]")).to_have_text("Tur 0.")
    page.reload()
    expect(slide.locator("[data-part=note]")).to_have_text("Tur 0.")


def test_a_mouse_at_rest_opens_no_tooltip(page, other_url):
    term = open_slides(page, other_url, "sonra").locator(".kz-term").bounding_box()
    page.keyboard.press("PageUp")
    page.mouse.move(term["x"] + 5, term["y"] + 5)
    page.keyboard.press("PageDown")
    page.wait_for_function("document.querySelector('.kz-term:hover')")
    page.wait_for_timeout(800)  # three times a tooltip's delay
    expect(page.locator("#kz-tooltip")).to_have_count(0)
    page.mouse.move(term["x"] + 9, term["y"] + 9)
    expect(page.locator("#kz-tooltip")).to_contain_text("Sınır.")


def test_the_speaker_sees_this_slide_and_a_link_leaves_the_window(page, other_url):
    open_slides(page, other_url, "once")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    expect(speaker.locator(".kz-current")).to_contain_text("Boş.")
    with speaker.expect_popup() as followed:
        speaker.get_by_role("link", name="Bağlantı").click()
    expect(followed.value.locator("h1")).to_have_text("Sözlük")
    expect(speaker.locator(".kz-current")).to_be_visible()


def test_the_speaker_sees_a_traces_current_line(page, other_url):
    open_slides(page, other_url, "uzun")
    page.keyboard.press("PageDown")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    code = opened.value.locator(".kz-current [data-part=code]")
    expect(code.get_by_text("Dolgu").first).not_to_be_in_viewport()
    expect(code.get_by_text("range")).to_be_in_viewport()


def test_escape_closes_an_apps_form_before_it_ends_the_show(page, other_url):
    slide = open_slides(page, other_url, "form")
    page.keyboard.press("Escape")
    expect(slide).to_contain_text("Form kapalı")
    page.keyboard.press("Escape")
    expect(page.locator(".kz-deck")).to_have_count(0)
