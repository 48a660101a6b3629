import pytest
from playwright.sync_api import expect

from support.browser import violations

PAGE = """\
# Adımlar

```python exec="on" steps="on" title="Değişen"
from kodizi.kit.steps import step
from kodizi.kit.table import table
step("Birinci")
step(table([["hücre", 1]] * 4), "İkinci")
step("Üçüncü", "<input aria-label='Yanıt'>")
```

/// steps | Biriken
    mode: accumulate

1. Önce
2. Sonra
3. En son
///

Bitti.
"""


@pytest.fixture(scope="module")
def site(build_course):
    return build_course({"docs/index.md": PAGE})


@pytest.fixture
def replacing(page, serve, site):
    page.goto(serve(site))
    return page.get_by_role("group", name="Değişen")


def shown(widget):
    return widget.locator("[data-part=step]:visible")


def press(widget, name):
    widget.get_by_role("button", name=name).click()


def test_a_step_replaces_the_one_before(replacing):
    expect(replacing.get_by_role("button", name="Geri")).to_be_disabled()
    press(replacing, "İleri")
    expect(shown(replacing)).to_have_count(1)
    expect(shown(replacing)).to_contain_text("İkinci")
    expect(replacing.locator("[data-part=counter]")).to_have_text("Adım 2 / 3")
    press(replacing, "Geri")
    expect(shown(replacing)).to_have_text(["Birinci"])


def test_steps_accumulate(page, replacing):
    widget = page.get_by_role("group", name="Biriken")
    press(widget, "İleri")
    expect(shown(widget)).to_have_text(["Önce", "Sonra"])


def test_nothing_moves_when_the_script_arrives_or_a_step_changes(page, serve, site):
    def end_of_page():
        return page.get_by_text("Bitti.").evaluate("p => p.getBoundingClientRect().top + scrollY")

    page.add_init_script(
        """const define = customElements.define.bind(customElements);
        customElements.define = (name, made) => {
          if (name === "kodizi-steps") window.arrive = () => define(name, made);
          else define(name, made);
        };"""
    )
    page.goto(serve(site))
    page.wait_for_function("window.arrive !== undefined")
    before = end_of_page()
    page.evaluate("arrive()")
    for widget in page.locator("kodizi-steps").all():
        for _ in range(2):
            press(widget, "İleri")
            assert end_of_page() == pytest.approx(before, abs=0.5)


def test_keys_move_but_not_while_typing(page, replacing):
    counter = replacing.locator("[data-part=counter]")
    replacing.get_by_role("button", name="İleri").focus()
    for key, number in [("ArrowRight", 2), ("ArrowLeft", 1), ("End", 3), ("Home", 1), ("End", 3)]:
        page.keyboard.press(key)
        expect(counter).to_have_text(f"Adım {number} / 3")
    expect(replacing.get_by_role("button", name="İleri")).to_be_focused()
    replacing.get_by_label("Yanıt").press("ArrowLeft")
    expect(counter).to_have_text("Adım 3 / 3")


def test_a_screen_reader_hears_the_sentences_of_the_new_step(replacing):
    press(replacing, "İleri")
    expect(replacing.get_by_role("status")).to_have_text("Adım 2 / 3. İkinci")
    assert violations(replacing.page) == []


def test_advance_tells_when_it_is_at_an_end(replacing):
    moved = replacing.evaluate("steps => [-1, 1, 1, 1, -1].map(way => steps.advance(way))")
    assert moved == [False, True, True, False, True]


def test_reduced_motion_stills_the_progress_line(page, replacing):
    bar = replacing.locator(".kz-steps-bar")
    expect(bar).not_to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="reduce")
    expect(bar).to_have_css("transition-duration", "0s")


def assert_all_open(page):
    expect(shown(page)).to_have_count(6, timeout=2000)  # sooner than they open for a lost script
    tops = [step.bounding_box()["y"] for step in shown(page).all()]
    assert tops == sorted(set(tops))
    expect(page.get_by_role("button", name="İleri")).to_have_count(0)


def test_all_steps_lie_open_on_paper(page, replacing):
    expect(shown(replacing)).to_have_count(1)
    page.emulate_media(media="print")
    assert_all_open(page)


def test_all_steps_lie_open_without_javascript(new_page, serve, site):
    page = new_page(java_script_enabled=False)
    page.goto(serve(site))
    assert_all_open(page)


def test_all_steps_open_if_the_script_never_arrives(page, serve, site):
    page.add_init_script("customElements.define = () => {}")
    page.goto(serve(site))
    expect(shown(page)).to_have_count(6, timeout=30_000)
    assert_all_open(page)
