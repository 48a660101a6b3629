"""Stepping through the traces that the build recorded."""

import re

import pytest
from playwright.sync_api import expect

from browser.trace_pages import COURSE, PROGRAMS, TraceView, fence
from support.browser import PHONE, violations


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(COURSE))


@pytest.fixture
def show(url, page):
    def open_page(name, target=page):
        target.goto(f"{url}{name}/")
        return TraceView(target)

    return open_page


def test_forward_and_back_mark_the_line_that_just_ran(show):
    trace = show("sum")
    expect(trace.button("Geri")).to_be_disabled()
    trace.press("İleri", 2)
    expect(trace.line).to_have_text("toplam = 0")
    expect(trace.part("note")).to_have_text("4. satır çalıştı; toplam değişti.")
    trace.press("Geri")
    expect(trace.line).to_have_text("def iki_kat(x):")
    expect(trace.variable("toplam")).to_have_count(0)


def test_the_output_follows_first_last_and_the_scrubber(show):
    trace = show("sum")
    trace.press("Son adım")
    expect(trace.part("output")).to_have_text("0.5 1.5")
    expect(trace.button("İleri")).to_be_disabled()
    trace.go(7)
    expect(trace.part("output")).to_have_text("0.5")
    trace.press("İlk adım")
    expect(trace.part("output")).to_have_text("")


def test_stepping_downloads_neither_python_nor_the_editor(show, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    trace = show("sum")
    trace.press("Son adım")
    expect(trace.part("output")).to_contain_text("1.5")
    assert [url for url in requested if re.search("pyodide|wasm|/editor-|/python", url)] == []


def test_play_moves_by_itself_until_paused(show, page):
    page.clock.install()
    trace = show("sum")
    page.clock.pause_at("2100-01-01")
    trace.press("Oynat")
    page.clock.run_for(1500)
    expect(trace.scrubber).to_have_value("3")
    trace.press("Duraklat")
    page.clock.run_for(60_000)
    expect(trace.scrubber).to_have_value("3")
    trace.press("Oynat")
    page.clock.run_for(60_000)
    expect(trace.button("İleri")).to_be_disabled()
    expect(trace.button("Oynat")).to_be_visible()


@pytest.mark.parametrize("start", [3, 4], ids=["before the call", "on entering it"])
def test_step_over_skips_a_call(show, start):
    trace = show("sum")
    trace.go(start)
    trace.press("Çağrıyı atla")
    expect(trace.part("note")).to_have_text("0,25 eklendi; toplam 0,50 oldu.")


def test_next_note_visits_each_note(show):
    assert show("sum").notes() == [
        "0,25 eklendi; toplam 0,50 oldu.",
        "0,5 eklendi; toplam 1,50 oldu.",
    ]


def test_the_keyboard_steps(show, page):
    trace = show("sum")
    trace.part("code").focus()
    last = trace.scrubber.get_attribute("max")
    moves = [
        ("ArrowRight", "1"),
        ("Shift+ArrowRight", "6"),
        ("ArrowLeft", "5"),
        ("o", "6"),
        ("End", last),
        ("Shift+ArrowLeft", "11"),
        ("Home", "0"),
    ]
    for key, step in moves:
        page.keyboard.press(key)
        expect(trace.scrubber).to_have_value(step)
    page.keyboard.press("Space")
    expect(trace.button("Duraklat")).to_be_visible()


def test_the_stack_shows_calls_changes_and_returned_values(show):
    trace = show("sum")
    trace.go(5)
    expect(trace.part("variables").locator("[data-current]")).to_contain_text("iki_kat")
    expect(trace.part("variables")).to_contain_text("6. satırda bekliyor")
    expect(trace.part("variables")).to_contain_text("dönen değer 0.5")
    trace.press("İleri")
    expect(trace.variable("x")).to_have_count(0)
    expect(trace.part("variables").locator("[data-changed] .kz-name")).to_have_text(["toplam"])


def test_yields_and_exceptions_are_shown(show):
    trace = show("events")
    seen = []
    while trace.button("İleri").is_enabled():
        trace.press("İleri")
        seen += trace.part("variables").locator("[data-outcome]").all_text_contents()
    assert seen[0] == "üretilen değer 1"
    assert seen[1].startswith("hata ZeroDivisionError")
    assert seen[2] == "üretilen değer 2"


def test_values_read_as_python_writes_them(show):
    trace = show("values")
    trace.press("Son adım")
    written = {
        "liste": "[1, [2, 3], 4]",
        "sozluk": "{'a': 1}",
        "kume": "{7}",
        "bos": "set()",
        "demet": "(1,)",
        "kesir": "1/3",
        "kisi": "Kisi(ad='Ayşe')",
        "metin": "'<b>kalın</b>'",
        "uzun": re.compile(r"^\[0, 1, 2, .*, … \d+ tane daha\]$"),
    }
    for name, text in written.items():
        expect(trace.value(name)).to_have_text(text)
    expect(trace.part("variables").locator("mark")).to_have_text(["4"])


def test_arrows_join_names_that_share_an_object_and_no_others(show):
    trace = show("alias")
    arrows = trace.part("variables").locator(".kz-arrows path")
    boxes = trace.part("variables").locator("[data-object] .kz-value")
    trace.go(2)
    trace.press("Metin: a")
    expect(arrows).to_have_count(0)
    trace.go(4)
    expect(arrows).to_have_count(2)
    expect(boxes).to_have_text(["[1, 2, 3]"])
    expect(trace.value("b")).to_have_text("[1, 2]")
    trace.go(5)
    expect(arrows).to_have_count(0)
    trace.go(6)
    expect(arrows).to_have_count(2)
    expect(boxes.get_by_role("img", name="1. nesne")).to_be_visible()


def test_a_deep_stack_counts_the_calls_left_out(show):
    trace = show("deep")
    trace.go(42)
    expect(trace.part("variables")).to_contain_text("… 35 çağrı daha")
    expect(trace.value("n")).to_have_text(["5", "4", "3", "2", "1", "0"])


def test_the_loop_table_holds_the_rounds_so_far(show):
    trace = show("bisection")
    rows = trace.part("history").locator("tbody tr")
    trace.go(0)
    while "[0,625; 0,75]" not in trace.part("note").inner_text():
        assert trace.button("Sonraki not").is_enabled()
        trace.press("Sonraki not")
    expect(trace.part("history").locator("thead th")).to_contain_text(["Tur", "lo", "hi", "orta"])
    expect(rows).to_have_count(4)
    expect(rows.last.locator("td")).to_have_text(["0.625", "0.75", "3", "0.625", "0.4375"])
    trace.press("Son adım")
    expect(rows.locator("th")).to_have_text(["önce", *"12345678"])


def test_the_loop_table_follows_a_drag_that_never_pauses(show):
    trace = show("long")
    trace.go(1)
    trace.scrubber.evaluate("""scrubber => {
        const drag = () => {
            scrubber.value = scrubber.value === "201" ? 202 : 201;
            scrubber.dispatchEvent(new Event("input"));
            requestAnimationFrame(drag);
        };
        drag();
    }""")
    expect(trace.part("history").locator("tbody th").last).to_have_text("101")


def test_a_step_looks_the_same_from_either_direction(show):
    trace = show("bisection")
    trace.go(19)
    trace.press("İleri")
    forward = trace.part("variables").inner_html()
    trace.press("Son adım")
    trace.go(20)
    assert trace.part("variables").inner_html() == forward


def test_a_long_program_says_so_and_ends_with_its_whole_output(show):
    trace = show("long")
    trace.go(200)
    expect(trace.part("output")).to_have_text(re.compile(r"^satır 0\s.*\ssatır 99\s*$", re.S))
    trace.press("Son adım")
    expect(trace.part("note")).to_contain_text("yalnızca ilk")
    expect(trace.part("output")).to_contain_text("satır 0\nsatır 1\n")
    assert trace.part("output").text_content() == "".join(f"satır {i}\n" for i in range(20000))


def test_a_long_trace_that_fails_to_load_can_be_retried(show, page):
    page.route("**/kodizi-course/**", lambda route: route.abort(), times=1)
    trace = show("long")
    trace.press("Yeniden dene")
    trace.press("İleri")
    expect(trace.value("i")).to_have_text("0")
    expect(trace.part("error")).to_have_count(0)


def test_errors_and_answers_stand_out_in_the_output(show):
    trace = show("input")
    trace.press("Son adım")
    expect(trace.part("output").locator('[data-stream="err"]')).to_have_text("uyarı")
    expect(trace.part("output").locator('[data-stream="in"]')).to_have_text(["Ayşe", "20"])


def test_a_declared_error_is_explained_on_the_last_step(show):
    trace = show("raises")
    expect(trace.part("error")).to_be_hidden()
    trace.press("Son adım")
    expect(trace.part("error")).to_be_visible()
    expect(trace.part("error")).to_contain_text("sıfıra bölündü")
    expect(trace.part("code").locator('[data-mark="error"]')).to_have_text("pay / 0")


def test_browser_off_steps_but_does_not_edit(show):
    trace = show("fixed")
    trace.press("İleri")
    expect(trace.part("output")).to_have_text("1")
    expect(trace.button("Düzenle")).to_have_count(0)
    expect(trace.button("Çalıştır")).to_have_count(0)


def test_advance_goes_by_notes_or_else_by_steps(show):
    walk = """(trace, direction) => {
        const steps = [];
        while (trace.advance(direction)) steps.push(trace.step);
        return steps;
    }"""
    trace = show("sum")
    assert trace.element.evaluate(walk, 1) == [6, 11, int(trace.scrubber.get_attribute("max"))]
    assert trace.element.evaluate(walk, -1) == [11, 6, 0]
    assert show("alias").element.evaluate(walk, 1) == [1, 2, 3, 4, 5, 6]


def test_without_javascript_the_listing_and_output_are_there(show, new_page):
    trace = show("sum", new_page(java_script_enabled=False))
    expect(trace.part("code")).to_contain_text("toplam += iki_kat(pay)")
    expect(trace.part("code")).not_to_contain_text("eklendi")
    expect(trace.part("output")).to_have_text("0.5 1.5", use_inner_text=True)
    expect(trace.element.get_by_role("button")).to_have_count(0)


def test_paper_gets_the_whole_output_at_any_step(show, page):
    trace = show("sum")
    expect(trace.button("İleri")).to_be_visible()
    page.emulate_media(media="print")
    expect(trace.element).to_contain_text("Çıktı 0.5 1.5", use_inner_text=True)
    expect(trace.element.get_by_role("button")).to_have_count(0)


def test_a_trace_works_after_instant_navigation(url, page):
    with page.expect_response("**/sitemap.xml"):
        page.goto(url)
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="Toplama git").click()
    trace = TraceView(page)
    trace.press("Son adım")
    expect(trace.part("output")).to_have_text("0.5 1.5")
    assert page.evaluate("window.stayed")
    trace.run("print(6 * 7)")
    expect(trace.part("output")).to_have_text("42")


@pytest.mark.parametrize("name", ["bisection", "raises", "long"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_nothing_moves_on_upgrade_or_while_stepping(show, new_page, name, device):
    waiting = new_page(**device)
    waiting.route("**/kodizi-*.js", lambda route: route.fulfill(content_type="text/javascript"))
    before = show(name, waiting).element.bounding_box()
    trace = show(name, new_page(**device))
    trace.go(0)
    heights = trace.element.evaluate("""(trace) => {
        const heights = new Set();
        for (const step of [...Array(100).keys(), Infinity]) {
            trace.step = step;
            heights.add(trace.getBoundingClientRect().height);
        }
        return [...heights];
    }""")
    assert heights == [pytest.approx(before["height"], abs=0.1)]


def test_a_phone_shows_line_controls_and_note_together(show, new_page):
    trace = show("bisection", new_page(**PHONE))
    trace.part("note").evaluate("note => note.scrollIntoView({block: 'end'})")
    trace.press("Son adım")
    for part in (
        trace.line,
        trace.button("İleri"),
        trace.button("Sonraki not"),
        trace.part("note"),
    ):
        expect(part).to_be_in_viewport(ratio=0.98)
    assert trace.page.evaluate("document.documentElement.scrollWidth") == 360
    trace.press("Döngü tablosu")
    expect(trace.part("history")).to_be_visible()


def test_an_english_site_has_an_english_stepper(open_course):
    config = "site_name: Course\ntheme:\n  name: kodizi\n  language: en\nplugins:\n  - kodizi\n"
    page = open_course({"mkdocs.yml": config, "docs/index.md": fence(PROGRAMS["sum"])})
    trace = TraceView(page)
    trace.press("Forward")
    expect(trace.part("note")).to_have_text("Line 1 ran and changed iki_kat.")
    trace.press("Next note")
    expect(trace.part("note")).to_have_text("0.25 eklendi; toplam 0.50 oldu.")
    expect(trace.button("Run")).to_be_visible()
    expect(page.get_by_title("Switch to the light theme")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_axe_finds_no_violation(show, new_page, scheme, device):
    page = new_page(color_scheme=scheme, reduced_motion="reduce", **device)
    for name, step in [("bisection", 31), ("alias", 4), ("raises", 2), ("input", 7)]:
        trace = show(name, page)
        trace.go(step)
        assert violations(page) == []
    trace.press("Düzenle")
    expect(trace.editor).to_be_visible()
    assert violations(page) == []
