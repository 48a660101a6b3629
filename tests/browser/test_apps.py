"""The app block in a browser, on a small app that can misbehave."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.folder import HOSTED_CONFIG

PROBE = """
import os
from kodizi.kit.app import Action, App
from kodizi.kit.controls import after, button, field, form, share, slider
from kodizi.kit.html import tag

def update(state, action):
    match action:
        case Action("add"):
            state["count"] += 1
        case Action("double"):
            state["count"] *= 2
        case Action("level", level):
            state["level"] = level
            state["moves"] += 1
        case Action("set"):
            state["count"] = action.number("amount")
        case Action("raise"):
            state["count"] = 99
            raise KeyError("missing")
        case Action("loop"):
            while True:
                pass
        case Action("die"):
            os._exit(1)
    return state

def view(state):
    return (
        [tag.p(value, data_part=name) for name, value in state.items()],
        [tag.p("more")] * int(state["level"] // 10),
        [button(name, name) for name in ["add", "raise", "loop", "die"]],
        button("double", "double", str(state["count"])),
        slider("level", "level", state["level"], 0, 100),
        form(field("amount", "amount"), button("set", "set", look="primary")),
        share("share", "a&b=ç #<"),
        state["count"] == 0 and after(60, "add"),
    )

start = {"count": 0, "level": 0, "moves": 0, "link": ""}
app = App(start, update, view, open_link=lambda state, text: state | {"link": text})
"""
FENCE = '```python exec="on" app="on" file="probe.py"\n```\n\n'
CONFIG = HOSTED_CONFIG + "extra: {kodizi: {limits: {seconds: 6}}}\n"
INLINE = f'```python exec="on" app="on"\n{PROBE}```\n'


@pytest.fixture(scope="module")
def site(build_course):
    return build_course(
        {
            "mkdocs.yml": CONFIG,
            "course_code/probe.py": PROBE,
            "docs/index.md": f"# Bir\n\n[Öteki sayfa](iki.md)\n\n{FENCE}",
            "docs/iki.md": f"# İki\n\n{FENCE}{FENCE}{INLINE}",
        }
    )


@pytest.fixture(scope="module")
def url(site, serve):
    return serve(site)


@pytest.fixture
def app(page, url):
    page.goto(url)
    return page.locator("kodizi-app:defined")


def part(app, name):
    return app.locator(f'[data-part="{name}"]')


def press(app, name):
    app.get_by_role("button", name=name, exact=True).click()


def press_at_once(app, *names):
    """All within one task of the page, so that Python cannot have answered in between."""
    app.evaluate(
        """(app, names) => names.forEach((name) =>
            [...app.querySelectorAll("button")].find((b) => b.textContent === name).click())""",
        names,
    )


def test_python_loads_only_when_a_control_is_used(page, url):
    page.goto(url, wait_until="networkidle")
    app = page.locator("kodizi-app:defined")
    app.get_by_role("button", name="add").hover()
    assert all("search" in worker.url for worker in page.workers)
    with page.expect_worker(lambda worker: "search" not in worker.url):
        press(app, "add")
    expect(part(app, "count")).to_have_text("1")


def test_early_clicks_are_all_kept(app):
    press_at_once(app, "add", "add", "add")
    expect(part(app, "count")).to_have_text("3")


def test_a_click_is_not_applied_to_a_view_that_was_never_seen(app):
    press_at_once(app, "add", "double")
    expect(part(app, "message")).to_contain_text("son seçiminiz uygulanmadı")
    expect(part(app, "count")).to_have_text("1")


def test_slider_positions_coalesce(app):
    app.get_by_role("slider").evaluate(
        """(slider) => { for (let value = 1; value <= 50; value++) {
            slider.value = value;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        } }"""
    )
    expect(part(app, "level")).to_have_text("50")
    expect(part(app, "moves")).to_have_text("2")


def test_a_drag_and_typed_text_survive_redraws(app, page):
    app.get_by_label("amount").fill("12")
    slider = app.get_by_role("slider")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    expect(part(app, "level")).to_have_text("50")
    page.mouse.move(box["x"] + box["width"] + 5, box["y"], steps=5)
    expect(part(app, "level")).to_have_text("100")
    expect(slider).to_be_focused()
    expect(app.get_by_label("amount")).to_have_value("12")


def test_a_bad_number_is_explained_beside_its_field(app):
    amount = app.get_by_label("amount")
    amount.fill("beş")
    press(app, "set")
    expect(amount).to_have_accessible_description(
        "“beş” bir sayı değil. 3 ya da 0,5 ya da 1/2 gibi yazın."
    )
    expect(amount).to_have_value("beş")
    expect(amount).to_be_focused()
    amount.fill("0,5")
    amount.press("Enter")
    expect(part(app, "count")).to_have_text("1/2")
    expect(amount).to_have_value("")
    expect(app.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("action", "message"), [("raise", "bir hata"), ("loop", "çok uzun"), ("die", "bir hata")]
)
def test_a_failed_action_leaves_the_last_good_state(app, action, message):
    press(app, "add")
    press(app, action)
    expect(part(app, "message")).to_contain_text(message)
    expect(part(app, "count")).to_have_text("1")
    press(app, "double")
    expect(part(app, "count")).to_have_text("2")
    expect(part(app, "message")).to_be_empty()


def test_a_click_outlasts_a_failure_to_load_python(site, start_server, page):
    server = start_server(site)
    page.goto(server.url, wait_until="networkidle")
    app = page.locator("kodizi-app:defined")
    server.stop()
    press(app, "add")
    retry = app.get_by_role("button", name="Yeniden dene")
    expect(retry).to_be_visible()
    start_server(site, urlsplit(server.url).port)
    retry.click()
    expect(part(app, "count")).to_have_text("1")


def test_an_app_has_one_state_across_pages_and_its_second_copy_another(app, page):
    press(app, "add")
    expect(part(app, "count")).to_have_text("1")
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="Öteki sayfa").click()
    expect(app).to_have_count(3)
    expect(part(app, "count")).to_have_text(["1", "0", "0"])
    press_at_once(app.nth(1), "add", "add")
    press(app.nth(2), "add")
    expect(part(app, "count")).to_have_text(["1", "2", "1"])
    assert page.evaluate("window.sameDocument")
    ids = app.locator("[id]").evaluate_all("(all) => all.map((each) => each.id)")
    assert len(set(ids)) == len(ids)


def test_an_app_is_as_it_was_left_when_the_reader_comes_back(app, page):
    press(app, "add")
    page.get_by_role("link", name="Öteki sayfa").click()
    expect(app).to_have_count(3)
    page.go_back()
    expect(app).to_have_count(1)
    press(app, "add")
    expect(part(app, "count")).to_have_text("2")


def test_keys_stay_inside_the_app(app, page):
    page.evaluate("window.keys = []; addEventListener('keydown', (e) => keys.push(e.key))")
    for key in ["n", "s", "ArrowRight", "Enter"]:
        app.get_by_role("button", name="add").press(key)
    expect(part(app, "count")).to_have_text("1")
    expect(app.get_by_role("button", name="add")).to_be_focused()
    assert page.evaluate("keys") == []


def test_a_link_carries_its_text_as_text(app, page, url, new_page):
    press(app, "share")
    other = new_page()
    other.goto(app.get_by_label("Bağlantı").input_value())
    expect(part(other, "link")).to_have_text("a&b=ç #<")
    other.goto(f"{url}#probe=%3Cb%3Ex%3C/b%3E%E0%A4")
    expect(part(other, "link")).to_have_text("<b>x</b>\ufffd")


def test_the_first_view_needs_no_javascript(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(url)
    expect(part(page, "count")).to_have_text("0")
