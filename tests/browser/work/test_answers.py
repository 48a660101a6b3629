"""What becomes of answers: passing versions, empty checks, marks, and the key that judges them."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.student import (
    CODE,
    COURSE,
    NUMBER,
    SAMPLES,
    dealt,
    downloaded,
    editor,
    load_backup,
    press,
    solve,
    stored,
)

OPEN = """
/// exercise | Neden
    id: neden

Açıklayın.

@open
@point: Birinci nokta
@point: İkinci nokta
@solution: Böyle.
///
"""


def course(exercise):
    page = "# Ders\n\n" + exercise + NUMBER.format("6 * 7") + OPEN + CODE
    return {"docs/index.md": page, "docs/ilerleme.md": COURSE["docs/ilerleme.md"]}


@pytest.fixture(scope="module")
def wrong_key(build_course):
    return build_course(course(dealt("a * a")))


@pytest.fixture(scope="module")
def right_key(build_course):
    return build_course(course(dealt("4 * a")))


@pytest.fixture
def server(wrong_key, start_server):
    return start_server(wrong_key)


def side(page):
    return int(page.locator('#cevre [data-value="a"]').inner_text())


def answer(page, number, tone):
    exercise = page.locator("#cevre")
    exercise.get_by_role("textbox").fill(str(number))
    exercise.get_by_role("textbox").press("Enter")
    expect(exercise.locator('[data-part="feedback"]')).to_have_attribute("data-tone", tone)


def deal(page):
    press(page, "Yeni sayılar")
    expect(page.locator("#cevre")).to_contain_text("Yeni sayılar geldi")


@pytest.mark.parametrize("deals", [False, True])
def test_a_saved_deal_is_marked_by_the_current_key(page, server, republish, right_key, deals):
    page.goto(server.url)
    if deals:
        deal(page)
    a = side(page)
    answer(page, 4 * a, "wrong")
    republish(right_key)
    expect(page.locator("#cevre")).to_contain_text("yeniden kontrol edin")
    assert side(page) == a
    answer(page, a * a, "wrong")
    answer(page, 4 * a, "right")
    expect(page.locator('#cevre [data-value="@answer 0"]')).to_have_text(str(4 * a))


def test_a_deal_that_the_first_release_saved_gets_the_current_key(page, server, right_key):
    server.site = right_key
    page.goto(server.url)
    items = json.loads((SAMPLES / "storage-1-dealt.json").read_bytes())
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    expect(page.locator("#cevre").get_by_role("textbox")).to_have_value("96")
    press(page.locator("#cevre"), "Kontrol et")
    expect(page.locator("#cevre")).to_have_attribute("data-solved", "")
    assert side(page) == 24


def test_numbers_that_can_no_longer_be_dealt_give_way_to_new_ones(page, server):
    page.goto(server.url)
    text = (SAMPLES / "storage-1-dealt.json").read_text("utf-8")
    items = json.loads(re.sub(r'(base\\": \\")', r"\1old", text).replace('"24', '"99'))
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    press(page.locator("#cevre"), "Kontrol et")
    expect(page.locator("#cevre")).to_contain_text("yeni sayılar verildi")
    assert side(page) <= 30
    assert "Çevre: 96" in str(stored(page))


def test_an_unchanged_deal_is_checked_without_python(page, server):
    page.goto(server.url)
    deal(page)
    page.reload()
    answer(page, side(page) ** 2, "right")
    assert all("search" in worker.url for worker in page.workers)


def test_an_empty_answer_never_stands_in_front_of_a_backup(new_page, server):
    here, there = new_page(), new_page()
    here.goto(server.url)
    solve(here)
    here.goto(server.url + "ilerleme/")
    backup = downloaded(here, here, "Yedeği indir").path().read_bytes()
    there.goto(server.url)
    press(there.locator("#carpim"), "Kontrol et")
    assert stored(there) == {}
    for text in ("1", " "):
        there.locator("#carpim").get_by_role("textbox").fill(text)
    there.goto(server.url + "ilerleme/")
    load_backup(there, backup)
    expect(there.locator('[data-notice="imported"]')).to_contain_text("1 çalışma eklendi")
    there.goto(server.url)
    expect(there.locator("#carpim").get_by_role("textbox")).to_have_value("42")


def test_a_passing_program_is_kept_as_a_version(page, server):
    page.goto(server.url)
    exercise = page.locator("#kat")
    editor(exercise).fill("def kat(x):\n    return 2 * x")
    press(exercise, "Kontrol et")
    expect(exercise).to_have_attribute("data-solved", "")
    editor(exercise).fill("def kat(x):\n    return 2 * x + 1")
    page.goto(server.url + "ilerleme/")
    expect(page.locator('[data-part="current"] pre')).to_contain_text("+ 1")
    expect(page.locator('[data-part="earlier"] pre')).to_have_text("def kat(x): return 2 * x")
    expect(page.locator('[data-part="earlier"]')).to_contain_text("Doğru yanıt")


def test_deleting_what_was_written_leaves_the_mark(page, server):
    page.goto(server.url)
    solve(page)
    page.goto(server.url + "ilerleme/")
    page.locator("summary", has_text="Çarpım").click()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Sil")
    expect(page.locator('[data-part="entries"]')).to_be_hidden()
    expect(page.locator('[data-part="count"]')).to_contain_text("1 / 4")
    assert "42" not in [entry["current"]["text"] for entry in stored(page).values()]


def test_an_open_question_is_solved_only_while_every_point_is_ticked(page, server):
    page.goto(server.url)
    exercise = page.locator("#neden")
    exercise.get_by_role("textbox").fill("Çünkü")
    press(exercise, "Kontrol et")
    for tick in exercise.get_by_role("checkbox").all():
        tick.check()
    expect(exercise).to_have_attribute("data-solved", "")
    exercise.get_by_role("checkbox").first.uncheck()
    expect(exercise).not_to_have_attribute("data-solved", "")
    page.goto(server.url + "ilerleme/")
    expect(page.locator('li[data-key="id:neden"]')).to_contain_text("Başlandı")
